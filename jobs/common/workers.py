"""Processes that do tasks. One that dies or hangs takes only its own task with it.

They write nothing and hand everything back, so one that outlives a killed run can do no harm.
"""

import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from ...engine.errors import LimitError, PuzzleLensError

Task = TypeVar("Task", bound=Callable[[], Any])

# Each core has a worker, so libraries that start threads of their own only get in the way.
THREAD_LIMITS = ("OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")
# Seconds. A wait counts for no more than this, so a suspended run does not take its tasks for hung.
TICK = 1.0


class CrashError(PuzzleLensError):
    """The process that was reading the input died, or met a fault of ours."""

    code = "crashed"


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """They start as they are needed. A task is given up after `patience` seconds."""

    def __init__(self, most: int, patience: float = math.inf) -> None:
        self._most, self._patience = most, patience
        self._waited = 0.0
        self._deadlines: dict[Connection, float] = {}
        self._processes: dict[Connection, BaseProcess] = {}
        self._idle: list[Connection] = []

    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Any]]:
        """Each task with its result or its `PuzzleLensError`, in the order that they end."""
        waiting, busy = iter(tasks), dict[Connection, Task]()
        ended: list[tuple[Task, Any]] = []
        while True:
            while len(busy) < self._most and (task := next(waiting, None)):
                pipe = self._free_worker()
                busy[pipe], self._deadlines[pipe] = task, self._waited + self._patience
                with suppress(OSError):  # Its death shows below.
                    pipe.send(task)
            # Only now, so that the workers go on while the caller is saving these.
            yield from ended
            if not busy:
                return
            ended = [(busy.pop(pipe), result) for pipe, result in self._wait(list(busy))]

    def close(self) -> None:
        for pipe in list(self._processes):
            self._end(pipe)

    def _wait(self, busy: list[Connection]) -> Iterator[tuple[Connection, Any]]:
        """Those that end or run out of time within a tick, each with its result."""
        start = time.monotonic()
        ready = wait(busy, TICK)
        self._waited += min(time.monotonic() - start, TICK)
        for pipe in busy:
            if pipe in ready:
                yield pipe, self._result(pipe)
            elif self._waited >= self._deadlines[pipe]:
                self._end(pipe)
                limit = f"{self._patience:.0f} seconds, which a larger --timeout raises"
                yield pipe, LimitError(f"reading it was stopped at the limit of {limit}")

    def _free_worker(self) -> Connection:
        while self._idle:
            pipe = self._idle.pop()
            if self._processes[pipe].is_alive():
                return pipe
            self._end(pipe)
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=[theirs], daemon=True)
        # A worker inherits these. Ctrl-C is for the parent, which then ends it.
        environment, handler = dict(os.environ), signal.signal(signal.SIGINT, signal.SIG_IGN)
        os.environ.update(dict.fromkeys(THREAD_LIMITS, "1"))
        try:
            process.start()
        finally:
            os.environ.clear()
            os.environ.update(environment)
            signal.signal(signal.SIGINT, handler)
        theirs.close()
        self._processes[ours] = process
        return ours

    def _result(self, pipe: Connection) -> Any:  # noqa: ANN401
        try:
            result = pipe.recv()
        except (EOFError, OSError):
            code = self._end(pipe)
            cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
            return CrashError(f"the process that was reading it died ({str(cause).lower()})")
        self._idle.append(pipe)
        return result

    def _end(self, pipe: Connection) -> int:
        process = self._processes.pop(pipe)
        self._deadlines.pop(pipe, None)
        process.kill()
        process.join()
        pipe.close()
        return process.exitcode or 0


def _serve(pipe: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # The parent has gone.
        while True:
            pipe.send(_attempt(pipe.recv()))


def _end_with_parent() -> None:
    """Or a hung task would run for ever after the parent is killed."""
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(1)


def _attempt(task: Callable[[], Any]) -> Any:  # noqa: ANN401
    try:
        return task()
    except PuzzleLensError as error:
        return error
    except Exception as error:  # One odd page must not end a run of thousands.
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return CrashError(f"reading it met a fault in PuzzleLens ({cause})")
