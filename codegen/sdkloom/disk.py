# SPDX-License-Identifier: Apache-2.0

"""Writing files so that neither a kill nor a second run can damage them."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SCRATCH = ".sdkloom-tmp"


def write_atomically(path: Path, data: bytes, scratch_name: str = "") -> None:
    """Replace the file in one step, keeping its mode. Under a lock, pass `SCRATCH` as the name."""
    scratch = path.with_name(scratch_name or f"{SCRATCH}-{os.getpid()}")
    try:
        with scratch.open("xb") as file:
            with suppress(FileNotFoundError):
                scratch.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
        scratch.replace(path)
    except BaseException as error:
        with suppress(OSError):
            scratch.unlink()
        if isinstance(error, OSError):
            error.filename = str(path)
        raise


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for other runs in `folder`. The lock puts no file there, and ends with the process."""
    if sys.platform == "win32":
        import hashlib
        import tempfile

        from filelock import FileLock

        name = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()
        with FileLock(Path(tempfile.gettempdir(), f"sdkloom-{name}.lock")):
            yield
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)
