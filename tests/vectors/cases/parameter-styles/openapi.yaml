openapi: 3.1.0
info: {title: parameter-styles, version: '1'}
paths:
  /simple/{list}/{map}:
    get:
      operationId: simple
      parameters:
        - {name: list, in: path, required: true, style: simple, explode: false, schema: {type: array, items: {type: string}}}
        - {name: map, in: path, required: true, style: simple, explode: false, schema: {$ref: '#/components/schemas/Colour'}}
      responses: {'204': {description: Done}}
  /simpleExploded/{list}/{map}:
    get:
      operationId: simpleExploded
      parameters:
        - {name: list, in: path, required: true, style: simple, explode: true, schema: {type: array, items: {type: string}}}
        - {name: map, in: path, required: true, style: simple, explode: true, schema: {$ref: '#/components/schemas/Colour'}}
      responses: {'204': {description: Done}}
  /label/{list}/{map}:
    get:
      operationId: label
      parameters:
        - {name: list, in: path, required: true, style: label, explode: false, schema: {type: array, items: {type: string}}}
        - {name: map, in: path, required: true, style: label, explode: false, schema: {$ref: '#/components/schemas/Colour'}}
      responses: {'204': {description: Done}}
  /labelExploded/{list}/{map}:
    get:
      operationId: labelExploded
      parameters:
        - {name: list, in: path, required: true, style: label, explode: true, schema: {type: array, items: {type: string}}}
        - {name: map, in: path, required: true, style: label, explode: true, schema: {$ref: '#/components/schemas/Colour'}}
      responses: {'204': {description: Done}}
  /matrix/{list}/{map}:
    get:
      operationId: matrix
      parameters:
        - {name: list, in: path, required: true, style: matrix, explode: false, schema: {type: array, items: {type: string}}}
        - {name: map, in: path, required: true, style: matrix, explode: false, schema: {$ref: '#/components/schemas/Colour'}}
      responses: {'204': {description: Done}}
  /matrixExploded/{list}/{map}:
    get:
      operationId: matrixExploded
      parameters:
        - {name: list, in: path, required: true, style: matrix, explode: true, schema: {type: array, items: {type: string}}}
        - {name: map, in: path, required: true, style: matrix, explode: true, schema: {$ref: '#/components/schemas/Colour'}}
      responses: {'204': {description: Done}}
  /find:
    get:
      operationId: find
      parameters:
        - {name: spread, in: query, schema: {$ref: '#/components/schemas/Colour'}}
        - {name: joined, in: query, explode: false, schema: {$ref: '#/components/schemas/Colour'}}
        - {name: deep, in: query, style: deepObject, schema: {type: object}}
        - {name: filter, in: query, content: {application/json: {schema: {type: array, items: {type: integer}}}}}
        - {name: path, in: query, allowReserved: true, schema: {type: string}}
        - {name: either, in: query, schema: {oneOf: [{type: integer}, {type: array, items: {type: string}}]}}
        - {name: ratio, in: query, schema: {type: number}}
        - {name: X-List, in: header, schema: {type: array, items: {type: string}}}
        - {name: X-Map, in: header, explode: true, schema: {$ref: '#/components/schemas/Colour'}}
        - {name: theme, in: cookie, schema: {type: string}}
        - {name: ratio, in: cookie, schema: {type: integer}}
      responses: {'204': {description: Done}}
components:
  schemas:
    Colour: {type: object, properties: {r: {type: integer}, g: {type: integer}}}
