openapi: 3.1.0
info: {title: streams, version: '1'}
paths:
  /ticks:
    get:
      operationId: ticks
      responses:
        '200':
          description: One or many
          content:
            application/json: {schema: {$ref: '#/components/schemas/Tick'}}
            text/event-stream: {schema: {$ref: '#/components/schemas/Tick'}}
  /lines:
    get:
      operationId: lines
      responses: {'200': {description: Text, content: {text/event-stream: {}}}}
  /file:
    get:
      operationId: download
      responses: {'200': {description: Bytes, content: {application/zip: {}}}}
components:
  schemas:
    Tick: {type: object, required: [n], properties: {n: {type: integer}}}
