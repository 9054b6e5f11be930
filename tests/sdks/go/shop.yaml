# SPDX-License-Identifier: Apache-2.0

openapi: 3.1.0
info: {title: Shop, version: '1'}
security: [{key: []}, {oauth: []}]
paths:
  /orders/{id}:
    get:
      operationId: get_order
      parameters: [{name: id, in: path, required: true, schema: {}}]
      responses:
        '200': {description: ok, content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}}
  /files:
    put:
      operationId: upload
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses: {'204': {description: ok}}
  /numbers:
    get:
      operationId: list_numbers
      x-sdkloom-pagination: {style: offset}
      parameters:
        - {name: offset, in: query, schema: {type: integer}}
        - {name: password, in: query, schema: {type: string}}
      responses:
        '200': {description: ok, content: {application/json: {schema: {type: array, items: {type: integer}}}}}
  /names/{type}/{ctx}/{string}/{new}/{c}:
    get:
      operationId: read_byte
      parameters:
        - {name: type, in: path, required: true, schema: {type: string}}
        - {name: ctx, in: path, required: true, schema: {type: string}}
        - {name: string, in: path, required: true, schema: {type: string}}
        - {name: new, in: path, required: true, schema: {type: string}}
        - {name: c, in: path, required: true, schema: {type: string}}
        - {name: 'a`"b', in: query, schema: {type: string}}
      responses:
        '200': {description: ok, content: {application/json: {schema: {type: string}}}}
        '404': {description: 'no', content: {application/json: {schema: {type: string}}}}
components:
  securitySchemes:
    key: {type: apiKey, in: query, name: key}
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {}}}}
  schemas:
    Order:
      required: [id, tags, note]
      properties:
        id: {type: integer}
        tags: {type: array, items: {type: string}}
        note: {type: [string, 'null']}
        weight: {type: number}
        coupon: {type: [string, 'null']}
        parent: {$ref: '#/components/schemas/Order'}
        account: {$ref: '#/components/schemas/Account'}
        data: {}
    Account:
      properties: {user: {type: string}, password: {type: string}}
    Either:
      oneOf: [{$ref: '#/components/schemas/Left'}, {$ref: '#/components/schemas/Right'}]
    Left:
      properties: {inner: {$ref: '#/components/schemas/Either'}, side: {type: integer}}
    Right:
      properties: {inner: {$ref: '#/components/schemas/Either'}, side: {type: string}}
    # What Go itself puts in a package or on a struct.
    Client:
      properties:
        marshal_json: {type: string}
        additional_properties: {type: string}
        go_string: {type: string}
        string: {type: string}
        token: {type: string}
        '-': {type: string}
        '': {type: string}
        'a`"b c': {type: string}
    NewClient: {type: string, enum: [a]}
    NewClientA: {type: boolean}
    ApiVersion: {type: integer, enum: [1, 18446744073709551615]}
    ReadByteParams: {properties: {a: {type: string}}}
    Formatted: {properties: {string: {type: string}, format: {type: string}, token: {type: string}}}
    Endless: {required: [next], properties: {next: {$ref: '#/components/schemas/Endless'}}}
