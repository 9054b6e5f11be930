openapi: 3.1.0
info: {title: server-variables, version: '1'}
servers:
  - url: http://127.0.0.1:{port}/{stage}
    variables: {port: {default: '8080'}, stage: {default: live}}
paths:
  /thing?beta=true:
    get: {operationId: read, parameters: [{name: q, in: query, schema: {type: string}}], responses: {'204': {description: Done}}}
