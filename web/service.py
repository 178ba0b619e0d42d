"""What the routes share."""

from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from ..jobs.collection.review import Collection
from ..jobs.common.reading import make_settings
from .room import LARGEST_RECORDS, LARGEST_UPLOAD, Room
from .workers import Workers

# A task may search several times, and decode 200 megapixels besides.
PATIENCE_TIMEOUTS, PATIENCE_SECONDS = 12, 120
LONGEST_PATIENCE = 86_400


class Service:
    def __init__(self, folder: Path | None, timeout: float) -> None:
        self.timeout = make_settings(timeout=timeout).timeout
        self.collection = Collection(folder, timeout) if folder else None
        patience = min(PATIENCE_SECONDS + PATIENCE_TIMEOUTS * timeout, LONGEST_PATIENCE)
        self.workers = Workers(patience)
        # Apart, so that a move in a game never waits for someone's book.
        self.file_room, self.record_room = Room(LARGEST_UPLOAD), Room(LARGEST_RECORDS)

    def close(self) -> None:
        self.workers.close()


async def _service(request: Request) -> Service:
    return request.app.state.service


Shared = Annotated[Service, Depends(_service)]
