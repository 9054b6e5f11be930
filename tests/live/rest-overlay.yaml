# SPDX-License-Identifier: Apache-2.0

overlay: 1.0.0
info: {title: Pagination for Airflow's public REST API, version: '1'}
actions:
  - target: $.paths['/api/v2/dags'].get
    update:
      x-sdkloom-group: dags
      x-sdkloom-name: list
      x-sdkloom-pagination: {style: offset, items: dags, total: total_entries}
  - target: $.paths['/api/v2/dags/{dag_id}/dagRuns'].post
    update: {x-sdkloom-group: dag_runs, x-sdkloom-name: trigger}
