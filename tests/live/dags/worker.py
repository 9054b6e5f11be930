# SPDX-License-Identifier: Apache-2.0

from airflow.sdk import DAG, task

TASKS = {
    "drain": ["gated"],
    "faults": ["throws", "unknown"],
    "restart": ["gated"],
    "deferral": ["defers"],
    "clear": ["abortable"],
    "maintenance": ["quick"],
    "hundred": [f"short_{index}" for index in range(100)],
}


def stub(): ...


for name, tasks in TASKS.items():
    with DAG(f"worker_{name}", max_active_tasks=100):
        for task_id in tasks:
            task.stub(stub, task_id=task_id, queue=f"worker_{name}")()
