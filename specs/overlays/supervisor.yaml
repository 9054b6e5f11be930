# SPDX-License-Identifier: Apache-2.0

overlay: 1.0.0
info: {title: Corrections to the supervisor schema, version: '1'}
actions:
  - description: A Connection's `extra` often holds keys, so printing one leaves it out.
    target: $['$defs']['ConnectionResponse','ConnectionResult'].properties.extra
    update: {format: password}
  - description: The supervisor sends null for these where the server left them out.
    target: $['$defs'].TaskInstance.properties['region_id','region_index']
    update: {nullable: true}
  - target: $['$defs'].LoopContext.properties['forked_from_region_id','resumes_from_index']
    update: {nullable: true}
  - target: $['$defs'].TIRunContext.properties['expanded_ti_count','variables','connections','xcom_keys_to_clear']
    update: {nullable: true}
