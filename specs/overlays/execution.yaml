# SPDX-License-Identifier: Apache-2.0

overlay: 1.0.0
info: {title: Corrections to the Execution API, version: '1'}
actions:
  # What the server does and the spec leaves out.
  - description: The export has no base path.
    target: $
    update: {servers: [{url: /execution}]}
  - description: Any reply can carry a new token, and the one to `run` always does.
    target: $.paths.*[?@.security].responses.*
    update:
      headers:
        Refreshed-API-Token:
          description: A new token, to be used from now on.
          schema: {type: string}
  - description: A bad token gives 403.
    target: $.paths.*[?@.security && !@.responses['403']].responses
    update:
      '403': {description: 'The token is invalid, has expired or has the wrong scope.'}
  - target: $.paths.*[?@.operationId=='set_xcom'].responses
    update:
      '410': {description: The try has been archived.}
  - description: Errors have a JSON body, though most declare none.
    target: $.paths.*.*.responses['400','401','403','404','409','410']
    update:
      content: {application/json: {schema: {$ref: '#/components/schemas/HTTPExceptionResponse'}}}
  - description: When a request fails validation, `detail` is a list.
    target: $.components.schemas.HTTPExceptionResponse.properties.detail.oneOf
    update: {type: array, items: {$ref: '#/components/schemas/ValidationError'}}
  - description: The count is in a header.
    target: $.paths.*[?@.operationId=='head_xcom'].responses['200']
    update:
      headers:
        Content-Range:
          description: '`map_indexes N`, where N is 0 for a missing key.'
          schema: {type: string}
  - description: Both must be sent. The empty string stands for none.
    target: $.paths.*[?@.operationId=='get_asset_event_by_asset_name_uri'].parameters[?@.name=='name' || @.name=='uri'].schema.oneOf[?@.type=='null']
    remove: true
  - target: $.components.schemas.TriggerDAGRunPayload.properties.reset_dag_run
    update: {deprecated: true, description: The server ignores this. Clear the run instead.}
  - target: $.paths.*[?@.operationId=='get_variable_keys']
    update: {x-sdkloom-pagination: {style: offset, items: keys, total: total_entries}}
  - description: A Connection's `extra` often holds keys, so printing one leaves it out.
    target: $.components.schemas['ConnectionResponse','ConnectionTestConnectionResponse'].properties.extra
    update: {format: password}

  # Writes that are safe to repeat. A state update is not: a second `up_for_retry` gives 410.
  - target: $.paths.*[?@.operationId=='ti_run']
    update: {x-sdkloom-idempotent: true}
  - target: $.paths.*[?@.operationId=='update_dag_run_note']
    update: {x-sdkloom-idempotent: true}
  - target: $.paths.*[?@.operationId=='ti_patch_rendered_map_index']
    update: {x-sdkloom-idempotent: true}
  - target: $.paths.*[?@.operationId=='set_xcom']
    update: {x-sdkloom-idempotent: true}

  # Names.
  - target: $.paths.*[?@.tags[0]=='XComs']
    update: {x-sdkloom-group: xcoms}
  - {target: "$.paths.*[?@.operationId=='health']", update: {x-sdkloom-name: check}}
  - {target: "$.paths.*[?@.operationId=='get_asset_by_name']", update: {x-sdkloom-name: get_by_name}}
  - {target: "$.paths.*[?@.operationId=='get_asset_by_uri']", update: {x-sdkloom-name: get_by_uri}}
  - {target: "$.paths.*[?@.operationId=='get_assets_by_alias']", update: {x-sdkloom-name: list_by_alias}}
  - {target: "$.paths.*[?@.operationId=='get_asset_event_by_asset_name_uri']", update: {x-sdkloom-name: list_by_asset}}
  - {target: "$.paths.*[?@.operationId=='get_asset_event_by_asset_alias']", update: {x-sdkloom-name: list_by_alias}}
  - {target: "$.paths.*[?@.operationId=='get_connection_test_connection']", update: {x-sdkloom-name: get_connection}}
  - {target: "$.paths.*[?@.operationId=='patch_connection_test']", update: {x-sdkloom-name: report}}
  - {target: "$.paths.*[?@.operationId=='get_connection']", update: {x-sdkloom-name: get}}
  - {target: "$.paths.*[?@.operationId=='run_callback']", update: {x-sdkloom-name: run}}
  - {target: "$.paths.*[?@.operationId=='get_dag_run']", update: {x-sdkloom-name: get}}
  - {target: "$.paths.*[?@.operationId=='trigger_dag_run']", update: {x-sdkloom-name: trigger}}
  - {target: "$.paths.*[?@.operationId=='clear_dag_run']", update: {x-sdkloom-name: clear}}
  - {target: "$.paths.*[?@.operationId=='get_dagrun_state']", update: {x-sdkloom-name: get_state}}
  - {target: "$.paths.*[?@.operationId=='get_dr_count']", update: {x-sdkloom-name: count}}
  - {target: "$.paths.*[?@.operationId=='get_previous_dagrun']", update: {x-sdkloom-name: get_previous}}
  - {target: "$.paths.*[?@.operationId=='get_dag']", update: {x-sdkloom-name: get}}
  - {target: "$.paths.*[?@.operationId=='get_task_instance_count']", update: {x-sdkloom-name: count}}
  - {target: "$.paths.*[?@.operationId=='get_previous_task_instance']", update: {x-sdkloom-name: get_previous}}
  - {target: "$.paths.*[?@.operationId=='get_task_instance_states']", update: {x-sdkloom-name: get_states}}
  - {target: "$.paths.*[?@.operationId=='get_task_instance_breadcrumbs']", update: {x-sdkloom-name: get_breadcrumbs}}
  - {target: "$.paths.*[?@.operationId=='ti_run']", update: {x-sdkloom-name: run}}
  - {target: "$.paths.*[?@.operationId=='ti_update_state']", update: {x-sdkloom-name: update_state}}
  - {target: "$.paths.*[?@.operationId=='ti_skip_downstream']", update: {x-sdkloom-name: skip_downstream}}
  - {target: "$.paths.*[?@.operationId=='ti_heartbeat']", update: {x-sdkloom-name: heartbeat}}
  - {target: "$.paths.*[?@.operationId=='put_rtif']", update: {x-sdkloom-name: set_rendered_fields}}
  - {target: "$.paths.*[?@.operationId=='ti_patch_rendered_map_index']", update: {x-sdkloom-name: set_rendered_map_index}}
  - {target: "$.paths.*[?@.operationId=='get_previous_successful_dagrun']", update: {x-sdkloom-name: get_previous_successful_dag_run}}
  - {target: "$.paths.*[?@.operationId=='get_variable_keys']", update: {x-sdkloom-name: list_keys}}
  - {target: "$.paths.*[?@.operationId=='get_variable']", update: {x-sdkloom-name: get}}
  - {target: "$.paths.*[?@.operationId=='put_variable']", update: {x-sdkloom-name: set}}
  - {target: "$.paths.*[?@.operationId=='delete_variable']", update: {x-sdkloom-name: delete}}
  - {target: "$.paths.*[?@.operationId=='get_mapped_xcom_by_index']", update: {x-sdkloom-name: get_item}}
  - {target: "$.paths.*[?@.operationId=='get_mapped_xcom_by_slice']", update: {x-sdkloom-name: get_slice}}
  - {target: "$.paths.*[?@.operationId=='head_xcom']", update: {x-sdkloom-name: head}}
  - {target: "$.paths.*[?@.operationId=='get_xcom']", update: {x-sdkloom-name: get}}
  - {target: "$.paths.*[?@.operationId=='set_xcom']", update: {x-sdkloom-name: set}}
  - {target: "$.paths.*[?@.operationId=='delete_xcom']", update: {x-sdkloom-name: delete}}
  - {target: "$.paths.*[?@.operationId=='upsert_hitl_detail']", update: {x-sdkloom-name: upsert}}
  - {target: "$.paths.*[?@.operationId=='update_hitl_detail']", update: {x-sdkloom-name: update}}
  - {target: "$.paths.*[?@.operationId=='get_hitl_detail']", update: {x-sdkloom-name: get}}
  - {target: "$.paths.*[?@.operationId=='get_task_state_store']", update: {x-sdkloom-name: get}}
  - {target: "$.paths.*[?@.operationId=='set_task_state_store']", update: {x-sdkloom-name: set}}
  - {target: "$.paths.*[?@.operationId=='delete_task_state_store']", update: {x-sdkloom-name: delete}}
  - {target: "$.paths.*[?@.operationId=='clear_task_state_store']", update: {x-sdkloom-name: clear}}
  - {target: "$.paths.*[?@.operationId=='get_asset_state_store_by_name']", update: {x-sdkloom-name: get_by_name}}
  - {target: "$.paths.*[?@.operationId=='set_asset_state_store_by_name']", update: {x-sdkloom-name: set_by_name}}
  - {target: "$.paths.*[?@.operationId=='delete_asset_state_store_by_name']", update: {x-sdkloom-name: delete_by_name}}
  - {target: "$.paths.*[?@.operationId=='clear_asset_state_store_by_name']", update: {x-sdkloom-name: clear_by_name}}
  - {target: "$.paths.*[?@.operationId=='get_asset_state_store_by_uri']", update: {x-sdkloom-name: get_by_uri}}
  - {target: "$.paths.*[?@.operationId=='set_asset_state_store_by_uri']", update: {x-sdkloom-name: set_by_uri}}
  - {target: "$.paths.*[?@.operationId=='delete_asset_state_store_by_uri']", update: {x-sdkloom-name: delete_by_uri}}
  - {target: "$.paths.*[?@.operationId=='clear_asset_state_store_by_uri']", update: {x-sdkloom-name: clear_by_uri}}
