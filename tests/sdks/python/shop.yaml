# SPDX-License-Identifier: Apache-2.0

openapi: 3.1.0
info: {title: Shop, version: '1'}
security: [{oauth: []}]
paths:
  /orders/{id}:
    put:
      operationId: save
      tags: [orders]
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}
      responses:
        '200':
          description: Saved.
          content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}
  /orders:
    get:
      operationId: list
      tags: [orders]
      responses:
        '200':
          description: All.
          content:
            application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Order'}}}
  /stock:
    get:
      operationId: stock
      tags: [orders]
      security: [{key: []}]
      responses: {'204': {description: In stock.}}
  /scan:
    put:
      operationId: scan
      tags: [files]
      requestBody:
        required: true
        content: {application/pdf: {schema: {type: string, format: binary}}}
      responses: {'204': {description: Stored.}}
  /form:
    put:
      operationId: attach
      tags: [files]
      requestBody:
        content:
          multipart/form-data:
            schema: {type: object, properties: {file: {type: string, format: binary}}}
      responses: {'204': {description: Stored.}}
components:
  securitySchemes:
    key: {type: apiKey, in: query, name: key}
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {}}}}
  schemas:
    Order:
      type: object
      required: [orderId]
      properties:
        orderId: {type: integer}
        note: {type: [string, 'null']}
        placed: {type: string, format: date-time}
        key: {type: string, format: uuid}
        price: {type: number}
        edition: {const: 1, default: 1}
        password: {type: string}
        card: {$ref: '#/components/schemas/Card'}
        payment: {$ref: '#/components/schemas/Payment'}
        parts: {$ref: '#/components/schemas/Part'}
    Payment:
      oneOf: [{$ref: '#/components/schemas/Card'}, {$ref: '#/components/schemas/Cash'}]
    Card:
      type: object
      required: [kind]
      properties: {kind: {const: card}, expires: {type: string, format: date}}
    Cash:
      type: object
      required: [kind]
      properties: {kind: {const: cash}}
    Chain:
      type: array
      prefixItems: [{type: integer}, {anyOf: [{$ref: '#/components/schemas/Chain'}, {type: 'null'}]}]
      items: false
    Link:
      oneOf: [{type: string}, {$ref: '#/components/schemas/Chain'}]
    Part:
      oneOf: [{type: integer}, {type: array, items: {$ref: '#/components/schemas/Part'}}]
