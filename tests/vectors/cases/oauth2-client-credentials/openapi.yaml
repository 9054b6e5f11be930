openapi: 3.1.0
info: {title: oauth2-client-credentials, version: '1'}
security: [{oauth: []}]
paths:
  /thing:
    get: {operationId: read, responses: {'204': {description: Done}}}
components:
  securitySchemes:
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /oauth/token, scopes: {}}}}
