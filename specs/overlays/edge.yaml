# SPDX-License-Identifier: Apache-2.0

overlay: 1.0.0
info: {title: Corrections to the Edge API, version: '1'}
actions:
  # What the server does and the spec leaves out.
  - target: $.paths.*[?@.operationId=='set_state' || @.operationId=='update_queues'].responses
    update:
      '404':
        description: The worker is not registered.
        content: {application/json: {schema: {$ref: '#/components/schemas/HTTPExceptionResponse'}}}
  - target: $.paths.*[?@.tags[0]=='Logs'].responses
    update:
      '500': {description: The task is unknown. The body is plain text.}
  - description: The body is always `null`.
    target: $.paths.*[?@.operationId=='state' || @.operationId=='push_logs' || @.operationId=='update_queues'].responses['200'].content
    remove: true
  - description: Without `task_instance_id` the server answers 200 and does nothing.
    target: $.paths.*[?@.operationId=='state'].requestBody
    update: {required: true}
  - description: Any other value gives 409 as soon as a job is waiting.
    target: $.components.schemas.WorkerQueuesBody
    update:
      required: [supports_task_instance_uuid]
      properties: {supports_task_instance_uuid: {const: true, default: true}}
  - description: The server accepts booleans too.
    target: $.components.schemas['Worker','WorkerStateBody'].properties.sysinfo.additionalProperties.anyOf
    update: {type: boolean}

  # Writes that are safe to repeat. An acknowledgement is not: a late one closes a resumed job.
  - target: $.paths.*[?@.operationId=='set_state']
    update: {x-sdkloom-idempotent: true}

  # Names. The UI's routes take a user's token, not a worker's, and are not stable.
  - target: $.paths.*[?@.tags[0]=='UI']
    update: {x-sdkloom-group: ui}
  - target: $.paths.*[?@.tags[0]=='Worker']
    update: {x-sdkloom-group: workers}
  - {target: "$.paths.*[?@.operationId=='state']", update: {x-sdkloom-name: set_state}}
  - {target: "$.paths.*[?@.operationId=='logfile_path']", update: {x-sdkloom-name: get_path}}
  - {target: "$.paths.*[?@.operationId=='push_logs']", update: {x-sdkloom-name: push}}
  - {target: "$.paths.*[?@.operationId=='set_state']", update: {x-sdkloom-name: heartbeat}}
  - {target: "$.paths.*[?@.operationId=='worker']", update: {x-sdkloom-name: list_workers}}
  - {target: "$.paths.*[?@.operationId=='jobs']", update: {x-sdkloom-name: list_jobs}}
