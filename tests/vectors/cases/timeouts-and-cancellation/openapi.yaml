openapi: 3.1.0
info: {title: timeouts-and-cancellation, version: '1'}
paths:
  /thing:
    get:
      operationId: read
      responses:
        '200': {description: Found, content: {application/json: {schema: {type: string}}}}
