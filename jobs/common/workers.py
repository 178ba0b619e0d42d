"""The processes that do the work of `digitize` and of the server.

One that dies or hangs takes only its own task with it. PDFium and ReportLab, which are not safe in
threads, each get a process to themselves.
"""

import math
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from ...engine.errors import LimitError, PuzzleLensError

Result = TypeVar("Result")
Task = TypeVar("Task", bound=Callable[[], Any])

# The workers share the cores, so libraries that start threads of their own only get in the way.
THREAD_LIMITS = {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}
# Seconds. A wait counts for no more than this, so a suspended run does not take its tasks for hung.
TICK = 1.0


class CrashError(PuzzleLensError):
    """The process that was reading the input died."""

    code = "crashed"


class FaultError(CrashError):
    """The task met a fault of ours. Its note holds the traceback."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """They start as they are needed, and the one last used is used next, since it is warm.

    A task is given up after `patience` seconds. Each worker imports the module `preload` first.
    """

    def __init__(self, patience: float = math.inf, preload: str = __name__) -> None:
        self._patience, self._preload = patience, preload
        self._all: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._closed = False

    def warm_up(self) -> None:
        self._idle.append(self._started())

    def call(self, task: Callable[..., Result], *arguments: object) -> Result:
        """For someone who waits, so it may use the idle cores. Threads may call at once."""
        worker = self._free_worker()
        busy = max(1, len(self._all) - len(self._idle))
        worker.begin(task, arguments, max(1, core_count() // busy), self._patience)
        while not (ended := self._wait([worker])):
            pass
        if isinstance(result := ended[worker], PuzzleLensError):
            raise result
        return result

    def results(self, tasks: Iterable[Task], at_once: int) -> Iterator[tuple[Task, Any]]:
        """Each task with its result or its `PuzzleLensError`, in the order that they end."""
        waiting, busy = iter(tasks), dict[_Worker, Task]()
        ended: list[tuple[Task, Any]] = []
        while True:
            while len(busy) < at_once and (task := next(waiting, None)):
                busy[worker := self._free_worker()] = task
                worker.begin(task, (), 1, self._patience)
            # Only now, so that the workers go on while the caller is saving these.
            yield from ended
            if not busy:
                return
            ended = [(busy.pop(each), result) for each, result in self._wait(list(busy)).items()]

    def close(self) -> None:
        """Safe in a signal handler. Calls that are under way end in `CrashError`."""
        self._closed = True
        for worker in list(self._all):
            worker.process.kill()

    def _wait(self, busy: Sequence["_Worker"]) -> dict["_Worker", Any]:
        """Those that end or run out of time within a tick, each with its result."""
        start, tick = time.monotonic(), min(TICK, self._patience)
        ready = wait([worker.pipe for worker in busy], tick)
        waited, ended = min(time.monotonic() - start, tick), {}
        for worker in busy:
            worker.time_left -= waited
            if worker.pipe in ready:
                ended[worker] = self._result(worker)
            elif worker.time_left <= 0:
                self._end(worker)
                limit = f"{self._patience:.0f} seconds, which a larger --timeout raises"
                ended[worker] = LimitError(f"the work was stopped at the limit of {limit}")
        return ended

    def _result(self, worker: "_Worker") -> object:
        try:
            result = worker.pipe.recv()
        except (EOFError, OSError):
            code = self._end(worker)
            cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
            return CrashError(f"the process that was reading it died ({str(cause).lower()})")
        self._idle.append(worker)
        return result

    def _free_worker(self) -> "_Worker":
        if self._closed:
            raise PuzzleLensError("PuzzleLens is stopping")
        with suppress(IndexError):  # Another thread may take the last one.
            while not (worker := self._idle.pop()).process.is_alive():
                self._end(worker)
            return worker
        return self._started()

    def _started(self) -> "_Worker":
        self._all.add(worker := _Worker(self._preload))
        return worker

    def _end(self, worker: "_Worker") -> int:
        self._all.discard(worker)
        worker.process.kill()
        worker.process.join()
        worker.pipe.close()
        return worker.process.exitcode or 0


class _Worker:
    def __init__(self, preload: str) -> None:
        # A fork would copy the locks of the server's threads.
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, preload), daemon=True)
        self.time_left = math.inf
        with _ignoring_ctrl_c():
            self.process.start()
        far_end.close()

    def begin(
        self, task: Callable[..., object], arguments: Sequence[object], threads: int, seconds: float
    ) -> None:
        """Files go as they are: the allocator would keep a pickled copy's room for every thread."""
        self.time_left = seconds
        others = [... if isinstance(each, bytes) else each for each in arguments]
        with suppress(OSError):  # Its death shows when its result is awaited.
            self.pipe.send((task, others, threads))
            for file in (each for each in arguments if isinstance(each, bytes)):
                self.pipe.send_bytes(file)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A new worker inherits this, and so starts up undisturbed. Only the main thread may ask."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(pipe: Connection, preload: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends it.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ.update(THREAD_LIMITS)
    import cv2  # Only now: NumPy reads the limits as it loads.

    import_module(preload)
    most_threads = cv2.getNumThreads()
    with suppress(EOFError, OSError):  # The parent has gone.
        while True:
            task, arguments, threads = pipe.recv()
            cv2.setNumThreads(min(threads, most_threads))
            files = (pipe.recv_bytes() if each is ... else each for each in arguments)
            pipe.send(attempt(task, *files))


def _end_with_parent() -> None:
    """Or a hung task would run for ever after the parent is killed."""
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(1)


def attempt(task: Callable[..., Result], *arguments: object) -> Result | PuzzleLensError:
    try:
        return task(*arguments)
    except PuzzleLensError as error:
        return error
    except Exception as error:  # One odd page must not end a run of thousands.
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        fault = FaultError(f"reading it met a fault in PuzzleLens ({cause})")
        fault.add_note(traceback.format_exc())
        return fault
