"""What the routes share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, Request

from ..engine.errors import UnreadableInputError
from ..jobs.collection import Collection
from ..jobs.common.reading import make_settings
from ..jobs.common.workers import CrashError, FaultError, Workers
from ..jobs.interactive import uploads
from .room import LARGEST_RECORDS, LARGEST_UPLOAD, Room

# A task may search several times, and decode 200 megapixels besides.
PATIENCE_TIMEOUTS, PATIENCE_SECONDS = 12, 120
LONGEST_PATIENCE = 86_400
MOST_WORKERS = 4

Result = TypeVar("Result")


class Service:
    def __init__(self, folder: Path | None, timeout: float) -> None:
        self.timeout = make_settings(timeout=timeout).timeout
        self.collection = Collection(folder, timeout) if folder else None
        patience = min(PATIENCE_SECONDS + PATIENCE_TIMEOUTS * timeout, LONGEST_PATIENCE)
        self.workers = Workers(patience, preload=uploads.__name__)
        self._turns = CapacityLimiter(MOST_WORKERS)
        # Apart, so that a move in a game never waits for someone's book.
        self.file_room, self.record_room = Room(LARGEST_UPLOAD), Room(LARGEST_RECORDS)

    async def in_worker(self, task: Callable[..., Result], *arguments: object) -> Result:
        """For pictures and PDFs, so that a decoder's crash costs one request and not the server."""
        try:
            return await to_thread.run_sync(
                self.workers.call, task, *arguments, limiter=self._turns
            )
        except FaultError as fault:
            raise RuntimeError("a worker failed") from fault
        except CrashError:
            raise UnreadableInputError(
                "the work stopped short: the file may be damaged, or too large for the memory"
            ) from None

    def close(self) -> None:
        self.workers.close()


async def _service(request: Request) -> Service:
    return request.app.state.service


Shared = Annotated[Service, Depends(_service)]
