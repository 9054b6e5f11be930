# SPDX-License-Identifier: Apache-2.0

"""The `[sdk]` settings that send a queue's tasks to one of Airflow's coordinators."""
