"""Processes for the work on pictures and PDFs.

A decoder that crashes or never returns then costs one request, and not the server. PDFium and
ReportLab, which are not safe in threads, each get a process to themselves.
"""

import multiprocessing
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from ..engine.errors import LimitError, PuzzleLensError, UnreadableInputError

MOST_WORKERS = 4
Result = TypeVar("Result")


class Workers:
    """Started as they are needed. The one last used is used next, since it is warm."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._turns = CapacityLimiter(MOST_WORKERS)
        self._idle: list[_Worker] = []
        self._all: set[_Worker] = set()
        self._closed = False

    def warm_up(self) -> None:
        self._idle.append(self._started())

    async def run(self, task: Callable[..., Result], *arguments: object) -> Result:
        return await to_thread.run_sync(self._run, task, arguments, limiter=self._turns)

    def close(self) -> None:
        self._closed = True
        for worker in list(self._all):
            worker.process.kill()

    def _run(self, task: Callable[..., Result], arguments: tuple[object, ...]) -> Result:
        worker = self._taken()
        try:
            _send(worker.line, task, arguments)
            if not worker.line.poll(self._patience):
                self._retire(worker)
                raise LimitError(f"the work was past the limit of {self._patience:.0f} seconds")
            result = worker.line.recv()
        except (EOFError, OSError):
            self._retire(worker)
            raise UnreadableInputError(
                "the work stopped short: the file may be damaged, or too large for the memory"
            ) from None
        self._idle.append(worker)
        if isinstance(result, Exception):
            raise result
        return result

    def _taken(self) -> "_Worker":
        if self._closed:
            raise PuzzleLensError("the server is stopping")
        with suppress(IndexError):
            while not (worker := self._idle.pop()).process.is_alive():
                self._retire(worker)
            return worker
        return self._started()

    def _started(self) -> "_Worker":
        worker = _Worker()
        self._all.add(worker)
        return worker

    def _retire(self, worker: "_Worker") -> None:
        self._all.discard(worker)
        worker.process.kill()
        worker.process.join()
        worker.line.close()


class _Worker:
    def __init__(self) -> None:
        # A fork would copy the locks of the server's threads.
        context = multiprocessing.get_context("spawn")
        self.line, far_end = context.Pipe()
        self.process = context.Process(target=_work, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()


def _send(line: Connection, task: Callable[..., object], arguments: tuple[object, ...]) -> None:
    """Files go as they are: the allocator would keep a pickled copy's room for every thread."""
    files = [each for each in arguments if isinstance(each, bytes)]
    line.send((task, [... if isinstance(each, bytes) else each for each in arguments]))
    for file in files:
        line.send_bytes(file)


def _received(line: Connection) -> tuple[Callable[..., object], list[object]]:
    task, arguments = line.recv()
    return task, [line.recv_bytes() if each is ... else each for each in arguments]


def _work(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer.
    import_module("..jobs.interactive.uploads", __package__)  # Before the first photo comes.
    with suppress(EOFError, OSError):  # The server has gone.
        while True:
            line.send(_outcome(*_received(line)))


def _outcome(task: Callable[..., object], arguments: list[object]) -> object:
    try:
        return task(*arguments)
    except PuzzleLensError as error:
        return type(error)(str(error))
    except Exception:
        return RuntimeError(traceback.format_exc())
