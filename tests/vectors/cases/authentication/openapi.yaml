openapi: 3.1.0
info: {title: authentication, version: '1'}
security: [{bearer: []}]
paths:
  /bearer:
    get: {operationId: withBearer, responses: {'204': {description: Done}}}
  /open:
    get: {operationId: open, security: [], responses: {'204': {description: Done}}}
  /either:
    get: {operationId: either, security: [{}, {basic: []}, {header: []}], responses: {'204': {description: Done}}}
  /both:
    get: {operationId: both, security: [{query: [], header: []}], responses: {'204': {description: Done}}}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    basic: {type: http, scheme: Basic}
    header: {type: apiKey, in: header, name: X-Key}
    query: {type: apiKey, in: query, name: key}
