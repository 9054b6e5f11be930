# SPDX-License-Identifier: Apache-2.0

"""The only part of the toolkit that knows Airflow."""
