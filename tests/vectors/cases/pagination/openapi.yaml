openapi: 3.1.0
info: {title: pagination, version: '1'}
paths:
  /offset:
    get:
      operationId: by_offset
      parameters:
        - {name: offset, in: query, schema: {type: integer}}
        - {name: q, in: query, schema: {type: string}}
      responses:
        '200': {description: Found, content: {application/json: {schema: {$ref: '#/components/schemas/Page'}}}}
  /page:
    get:
      operationId: by_page
      parameters:
        - {name: page, in: query, schema: {type: integer}}
        - {name: q, in: query, schema: {type: string}}
      responses:
        '200': {description: Found, content: {application/json: {schema: {$ref: '#/components/schemas/Page'}}}}
  /cursor:
    get:
      operationId: by_cursor
      parameters:
        - {name: cursor, in: query, schema: {type: string}}
        - {name: q, in: query, schema: {type: string}}
      responses:
        '200': {description: Found, content: {application/json: {schema: {$ref: '#/components/schemas/Page'}}}}
components:
  schemas:
    Item: {type: object, required: [id], properties: {id: {type: integer}}}
    Page:
      type: object
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Item'}}
        total: {type: integer}
        more: {type: boolean}
        meta: {type: object, properties: {next: {type: [string, 'null']}}}
