openapi: 3.1.0
info: {title: retries, version: '1'}
paths:
  /thing:
    get: {operationId: read, responses: {'204': {description: Done}}}
    post: {operationId: create, responses: {'204': {description: Done}}}
    patch:
      operationId: touch
      x-sdkloom-idempotent: true
      requestBody: {required: true, content: {application/json: {schema: {type: string}}}}
      responses: {'204': {description: Done}}
    delete: {operationId: pop, x-sdkloom-idempotent: false, responses: {'204': {description: Done}}}
