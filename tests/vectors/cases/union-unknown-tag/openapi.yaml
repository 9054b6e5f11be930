openapi: 3.1.0
info: {title: union-unknown-tag, version: '1'}
paths:
  /state:
    get:
      operationId: read
      responses:
        '200': {description: Found, content: {application/json: {schema: {$ref: '#/components/schemas/Log'}}}}
components:
  schemas:
    Log:
      type: object
      properties:
        states: {type: array, items: {$ref: '#/components/schemas/State'}}
        command: {$ref: '#/components/schemas/Command'}
    State:
      oneOf: [{$ref: '#/components/schemas/Ended'}, {$ref: '#/components/schemas/Target'}, {$ref: '#/components/schemas/Deferred'}]
    Ended:
      type: object
      required: [state, at]
      properties: {state: {type: string, enum: [failed, skipped]}, at: {type: integer}}
    Target:
      type: object
      required: [state]
      properties: {state: {type: string, enum: [queued, deferred]}}
    Deferred:
      type: object
      required: [state, trigger]
      properties: {state: {type: string, enum: [deferred]}, trigger: {type: string}}
    Command:
      oneOf: [{$ref: '#/components/schemas/Run'}, {$ref: '#/components/schemas/Stop'}]
      discriminator: {propertyName: type}
    Run:
      type: object
      required: [task]
      properties: {type: {const: Run, default: Run}, task: {type: string}}
    Stop:
      type: object
      required: [type]
      properties: {type: {type: string}}
