openapi: 3.1.0
info: {title: several-successes, version: '1'}
paths:
  /job:
    post:
      operationId: start
      responses:
        '200': {description: Found, content: {application/json: {schema: {$ref: '#/components/schemas/Finished'}}}}
        '202': {description: Found, content: {application/json: {schema: {$ref: '#/components/schemas/Queued'}}}}
        '204': {description: Nothing to do}
    head:
      operationId: exists
      responses:
        '200': {description: Found, content: {application/json: {schema: {}}}}
    get:
      operationId: read
      responses:
        default: {description: Found, content: {application/json: {schema: {$ref: '#/components/schemas/Queued'}}}}
components:
  schemas:
    Finished: {type: object, required: [id], properties: {id: {type: string}}}
    Queued: {type: object, required: [id], properties: {id: {type: string}}}
