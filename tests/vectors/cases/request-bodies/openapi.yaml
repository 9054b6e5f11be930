openapi: 3.1.0
info: {title: request-bodies, version: '1'}
paths:
  /form:
    post:
      operationId: form
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {type: object, required: [to], properties: {to: {type: string}, tags: {type: array, items: {type: string}}, on: {type: boolean}}, additionalProperties: {type: integer}}
      responses: {'204': {description: Done}}
  /parts:
    post:
      operationId: parts
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema: {type: object, properties: {image: {type: string, contentMediaType: image/png}, meta: {$ref: '#/components/schemas/Meta'}, tags: {type: array, items: {type: string}}}}
            encoding: {image: {contentType: image/png}}
      responses: {'204': {description: Done}}
  /wildcard:
    post:
      operationId: wildcard
      requestBody: {content: {'application/*+json': {schema: {$ref: '#/components/schemas/Meta'}}}}
      responses: {'204': {description: Done}}
    put:
      operationId: unnamed
      requestBody: {content: {'': {schema: {$ref: '#/components/schemas/Meta'}}}}
      responses: {'204': {description: Done}}
    patch:
      operationId: events
      requestBody: {content: {text/event-stream: {schema: {type: string}}}}
      responses: {'204': {description: Done}}
  /text:
    post:
      operationId: text
      requestBody:
        required: true
        content:
          text/plain:
            schema: {type: string}
      responses: {'204': {description: Done}}
  /bytes:
    post:
      operationId: bytes
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: {type: string, format: binary}
      responses: {'204': {description: Done}}
  /patch:
    post:
      operationId: patch
      requestBody:
        required: false
        content:
          application/merge-patch+json:
            schema: {$ref: '#/components/schemas/Meta'}
      responses: {'204': {description: Done}}
  /anything:
    post:
      operationId: anything
      requestBody:
        required: false
        content:
          application/json:
            schema: {}
      responses: {'204': {description: Done}}
components:
  schemas:
    Meta: {type: object, properties: {size: {type: integer}}}
