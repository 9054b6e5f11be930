openapi: 3.1.0
info: {title: path-traversal, version: '1'}
servers: [{url: /v1}]
paths:
  /files/{name}/meta:
    delete:
      operationId: remove
      parameters: [{name: name, in: path, required: true, schema: {type: string}}]
      responses: {'204': {description: Done}}
