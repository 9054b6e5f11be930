openapi: 3.1.0
info: {title: union-nested-trials, version: '1'}
paths: {}
components:
  schemas:
    Step:
      anyOf: [{$ref: '#/components/schemas/Counted'}, {$ref: '#/components/schemas/Named'}]
    Counted:
      type: object
      required: [value]
      properties: {next: {$ref: '#/components/schemas/Step'}, value: {type: integer}}
    Named:
      type: object
      required: [value]
      properties: {next: {$ref: '#/components/schemas/Step'}, value: {type: string}}
