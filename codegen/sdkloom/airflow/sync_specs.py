# SPDX-License-Identifier: Apache-2.0

"""`python -m sdkloom.airflow.sync_specs`: refresh specs/ from the pinned Airflow."""

import os
import secrets
import subprocess
import tempfile
from pathlib import Path

from sdkloom.airflow.environment import airflow_python


def sync(specs: Path, tools: Path) -> None:
    exporter = Path(__file__).with_name("export_specs.py")
    with tempfile.TemporaryDirectory() as home:
        settings = {
            "AIRFLOW_HOME": home,
            "AIRFLOW__API_AUTH__JWT_SECRET": secrets.token_hex(32),
            "AIRFLOW__LOGGING__LOGGING_LEVEL": "ERROR",
        }
        inherited = {
            key: value for key, value in os.environ.items() if not key.startswith("AIRFLOW")
        }
        # -I keeps this folder's modules from shadowing anything that Airflow imports.
        subprocess.run(
            [airflow_python(tools), "-I", exporter, specs], env=inherited | settings, check=True
        )


if __name__ == "__main__":
    sync(Path("specs"), Path("build/tools").resolve())
