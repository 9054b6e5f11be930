# SPDX-License-Identifier: Apache-2.0

overlay: 1.0.0
info: {title: Corrections to the Dag serialization schema, version: '1'}
actions:
  - description: The schema has no name or version of its own. Airflow keeps the version in Python.
    target: $
    update: {title: SerializedDag, version: '3'}
  - description: A task is an operator, though the schema only asks for its id.
    target: $.definitions.tasks.items.properties.__var['type','required','properties']
    remove: true
  - target: $.definitions.tasks.items.properties.__var
    update: {$ref: '#/definitions/operator'}
  - description: Params are a list of name and param pairs, not one pair.
    target: $.definitions.params['prefixItems','unevaluatedItems']
    remove: true
  - target: $.definitions.params
    update:
      items: {type: array, prefixItems: [{type: string}, {$ref: '#/definitions/param'}], items: false}
  - description: Counts are whole numbers.
    target: $.definitions['dag','operator'].properties['retries','pool_slots','priority_weight','max_active_tasks','max_active_runs','max_consecutive_failed_dag_runs']
    update: {type: integer}
  - target: $.definitions.dag.properties.tags
    update: {items: {type: string}}
  - description: Links are an object of XCom keys by name, not a list.
    target: $.definitions.operator.properties._operator_extra_links['$ref']
    remove: true
  - target: $.definitions.operator.properties._operator_extra_links
    update: {type: object, additionalProperties: {type: string}}
