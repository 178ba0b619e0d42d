"""How much of the requests' bodies the server holds in memory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio

MEGABYTE = 10**6
LARGEST_UPLOAD = 100 * MEGABYTE
LARGEST_RECORDS = 10 * MEGABYTE


class Room:
    """For two of the largest bodies, with some to spare for everyday ones.

    A body that does not fit stays unread in its sender's hands, and smaller ones go past it.
    """

    def __init__(self, largest: int) -> None:
        self._free = largest * 5 // 2
        self._waiting: list[anyio.Event] = []

    @asynccontextmanager
    async def held(self, size: int) -> AsyncIterator[None]:
        while size > self._free:
            self._waiting.append(freed := anyio.Event())
            await freed.wait()
        self._free -= size
        try:
            yield
        finally:
            self._free += size
            while self._waiting:
                self._waiting.pop(0).set()
