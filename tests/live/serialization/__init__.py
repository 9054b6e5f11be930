# SPDX-License-Identifier: Apache-2.0

"""
For each language, a bundle that declares the Dags of dags.json with that SDK's public API.

`<language>.py` has `build(folder)`, which builds the bundle in that empty folder and returns its
command. The bundle finds the file at $SERIALIZATION_DAGS, and answers the Dag processor.

    A Dag     dag_id; schedule; queue and retries, for tasks that set none; options; tasks
    A task    task_id; after, the ids of earlier tasks; options; trigger, for a trigger task

`options` are members of `dag` or `operator` in specs/dag.json, spelt as they are there.
`trigger` has the options of the conformance example's `trigger` handler.
"""
