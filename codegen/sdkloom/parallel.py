# SPDX-License-Identifier: Apache-2.0

"""A map over forked processes, which inherit the caller's memory, so only results are pickled."""

import os
import pickle
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from typing import BinaryIO, NoReturn, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Outcomes = dict[int, Result | Exception]

_MAX_PROCESSES = 8
_MAX_TICKETS = 256  # A ticket is one byte, so that reading one is atomic.


def process_count() -> int:
    """`SDKLOOM_PROCESSES`, or else the number of cores that we may use."""
    if not hasattr(os, "fork"):
        return 1
    if (asked := os.environ.get("SDKLOOM_PROCESSES", "")).isdecimal():
        return max(int(asked), 1)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MAX_PROCESSES)


def parallel_map(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Results in the order of `items`, or the first item's exception.

    Items start in order, so put long ones first. The first always runs in the calling process.
    """
    work = list(items)
    tickets = min(len(work), _MAX_TICKETS)
    processes = min(process_count(), tickets)
    if processes < 2:
        return list(map(function, work))

    def serve(taken: Iterable[int]) -> Outcomes[Result]:
        outcomes: Outcomes[Result] = {}
        for ticket in taken:
            for index in range(ticket, len(work), tickets):
                try:
                    outcomes[index] = function(work[index])
                except Exception as error:
                    outcomes[index] = error
        return outcomes

    with ExitStack() as stack:
        queue, filling = os.pipe()
        stack.callback(os.close, queue)
        os.write(filling, bytes(range(1, tickets)))
        os.close(filling)
        replies = [_fork(lambda: serve(_take(queue)), stack) for _ in range(processes - 1)]
        outcomes = serve(chain([0], _take(queue)))
        for reply in replies:
            try:
                outcomes |= pickle.load(reply)
            except (EOFError, pickle.UnpicklingError):
                raise OSError("a worker process died, perhaps for lack of memory") from None
    return [_unwrap(outcomes[index]) for index in range(len(work))]


def _take(queue: int) -> Iterator[int]:
    while ticket := os.read(queue, 1):
        yield ticket[0]


def _unwrap(outcome: Result | Exception) -> Result:
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _fork(work: Callable[[], Outcomes[Result]], stack: ExitStack) -> BinaryIO:
    """Start a process that lives no longer than `stack`. Returns the pipe for its result."""
    reading, writing = os.pipe()
    if not (pid := os.fork()):
        os.close(reading)
        _reply(work, writing)
    os.close(writing)
    stack.callback(os.waitpid, pid, 0)
    stack.callback(os.kill, pid, signal.SIGKILL)
    return stack.enter_context(open(reading, "rb"))


def _reply(work: Callable[[], Outcomes[Result]], pipe: int) -> NoReturn:
    try:
        outcomes = work()
        for index, outcome in outcomes.items():
            if isinstance(outcome, Exception):
                outcomes[index] = _portable(outcome)
        with open(pipe, "wb") as file:
            file.write(pickle.dumps(outcomes, pickle.HIGHEST_PROTOCOL))
    finally:
        os._exit(0)  # The exit handlers and buffers are the parent's.


def _portable(error: Exception) -> Exception:
    """The exception in a form that survives pickling, with its traceback as a note."""
    import traceback

    trace = "".join(traceback.format_exception(error))
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(repr(error))
    copy.add_note(f"In a worker process:\n{trace}")
    return copy
