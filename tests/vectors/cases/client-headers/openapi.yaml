openapi: 3.1.0
info: {title: client-headers, version: 2030-01-02}
paths:
  /thing:
    get:
      operationId: read
      parameters:
        - {name: Api-Version, in: header, schema: {type: string, format: date, default: 2030-01-02}}
        - {name: authorization, in: header, required: true, schema: {type: string}}
        - {name: X-Note, in: header, schema: {type: string}}
      responses: {'204': {description: Done}}
