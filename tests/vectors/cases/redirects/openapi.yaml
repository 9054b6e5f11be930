openapi: 3.1.0
info: {title: redirects, version: '1'}
security: [{bearer: [], key: [], session: []}]
paths:
  /thing:
    get: {operationId: read, responses: {'204': {description: Done}}}
    post:
      operationId: write
      requestBody: {required: true, content: {application/json: {schema: {type: string}}}}
      responses: {'204': {description: Done}}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    key: {type: apiKey, in: header, name: X-Key}
    session: {type: apiKey, in: cookie, name: sid}
