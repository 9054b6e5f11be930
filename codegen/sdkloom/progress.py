# SPDX-License-Identifier: Apache-2.0

"""A progress bar for long runs on a terminal.

A process of its own draws it, so it keeps moving while ours is busy, and forked workers can tick it.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_PATIENCE_SECONDS = 0.5


@contextmanager
def with_progress(
    function: Callable[Arguments, Result], calls: int, label: str
) -> Iterator[Callable[Arguments, Result]]:
    """`function`, made to advance a bar that is full after so many `calls`."""
    if calls < 2 or not sys.stderr.isatty():
        yield function
        return

    import subprocess

    reading, writing = os.pipe()

    def ticking(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        result = function(*arguments, **options)
        with suppress(BrokenPipeError):
            os.write(writing, b".")
        return result

    with subprocess.Popen([sys.executable, "-P", "-m", __name__, label, str(calls)], stdin=reading):
        os.close(reading)
        try:
            yield ticking
        finally:
            os.close(writing)


def _draw(label: str, total: int) -> None:
    """Each byte of standard input is a step. A short run ends before anything is shown."""
    import threading

    steps: list[bytes] = []
    reader = threading.Thread(target=steps.extend, args=[iter(lambda: os.read(0, 1), b"")])
    reader.start()
    reader.join(_PATIENCE_SECONDS)
    if not reader.is_alive():
        return

    from tqdm import tqdm

    shape = "{desc} {bar} {n}/{total} {elapsed}"
    with tqdm(desc=label, total=total, leave=False, bar_format=shape) as bar:
        while reader.is_alive():
            bar.n = len(steps)
            bar.refresh()
            reader.join(0.1)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _draw(sys.argv[1], int(sys.argv[2]))
