openapi: 3.1.0
info: {title: union-shapes, version: '1'}
paths: {}
components:
  schemas:
    Shape:
      type: object
      required: [id]
      properties: {id: {type: integer}}
      oneOf:
        - {title: circle, required: [radius], properties: {radius: {type: number}}}
        - {title: square, required: [side], properties: {side: {type: number}}}
    Contact:
      type: object
      properties: {mail: {type: string}, phone: {type: string}}
      anyOf: [{required: [mail]}, {required: [phone]}]
    Verdict:
      oneOf:
        - {title: passed, required: [ok], properties: {ok: {type: boolean, enum: [true]}}}
        - {title: failed, required: [ok], properties: {ok: {type: boolean, enum: [false]}}}
    Facets: {items: {type: integer}, oneOf: [{type: array}, {type: string}]}
    Owner: {properties: {id: {type: integer}}, oneOf: [{type: object}, {type: string}]}
    Amount: {anyOf: [{type: number}, {type: integer}]}
    Nested: {anyOf: [{$ref: '#/components/schemas/Amount'}, {type: 'null'}, {oneOf: [{type: array, items: {type: string}}, {type: array, items: {type: integer}}]}]}
    Model: {anyOf: [{type: string}, {type: string, enum: [small, large]}]}
    Loose: {anyOf: [{type: object, additionalProperties: {type: integer}}, {$ref: '#/components/schemas/Contact'}]}
    Json: {oneOf: [{type: string}, {type: number}, {type: integer}, {type: object}, {type: array}, {type: boolean}, {type: 'null'}]}
    Nest: {type: array, items: {$ref: '#/components/schemas/Nest'}}
    Pick: {oneOf: [{type: string}, {type: array, prefixItems: [{type: string}, {type: [integer, 'null']}], minItems: 2, maxItems: 2}]}
    Sizes:
      type: object
      properties:
        small: {type: integer, format: int32}
        huge: {type: integer, format: uint64}
        id: {type: string, format: uuid}
        free: {$ref: '#/components/schemas/Json'}
        __proto__: {type: string}
