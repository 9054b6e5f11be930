# SPDX-License-Identifier: Apache-2.0

"""A progress bar for long runs on a terminal."""

import sys
import time
from collections.abc import Iterable, Iterator
from itertools import chain

_PATIENCE_SECONDS = 0.5


def progress(positions: Iterable[int], total: int, label: str) -> Iterator[int]:
    """Pass on rising positions out of `total`. A short run never imports tqdm."""
    positions = iter(positions)
    if not label or not sys.stderr.isatty():
        yield from positions
        return
    deadline = time.monotonic() + _PATIENCE_SECONDS
    for first in positions:
        if time.monotonic() > deadline:
            break
        yield first
    else:
        return

    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would make forking unsafe.
    shape = "{desc} {percentage:3.0f}% {bar}"
    with tqdm(desc=label, total=total, initial=first, leave=False, bar_format=shape) as bar:
        for position in chain([first], positions):
            bar.update(position - bar.n)
            yield position
