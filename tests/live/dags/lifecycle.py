# SPDX-License-Identifier: Apache-2.0

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, task

for language in ("python", "go", "typescript", "java"):
    with DAG(f"lifecycle_{language}"):

        @task.stub(queue=f"lifecycle_{language}")
        def work(): ...

        work()

with DAG("lifecycle_target"):
    EmptyOperator(task_id="nothing")
