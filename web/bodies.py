"""Request bodies: taken in when there is room, and refused as soon as they pass their limit."""

import io
import json
from collections.abc import AsyncIterator, Iterator
from typing import Annotated, Any

import anyio
from fastapi import Depends, HTTPException, Request

from ..engine.errors import InvalidPuzzleError, LimitError, UnreadableInputError
from ..formats.native import parse_records
from ..formats.saved_game import Game, record_game
from .room import LARGEST_RECORDS, LARGEST_UPLOAD, MEGABYTE
from .service import Shared

# An upload is dropped when it brings less than this many bytes in this many seconds.
LEAST_PROGRESS, PATIENCE = 100_000, 20


async def _file(request: Request, service: Shared) -> AsyncIterator[bytes]:
    async with service.file_room.held(_length(request, LARGEST_UPLOAD)):
        yield await _body(request, LARGEST_UPLOAD)


async def _records(request: Request, service: Shared) -> AsyncIterator[bytes]:
    async with service.record_room.held(_length(request, LARGEST_RECORDS)):
        yield await _body(request, LARGEST_RECORDS)


async def _record_and_file(request: Request, service: Shared) -> AsyncIterator[tuple[bytes, bytes]]:
    limit = LARGEST_RECORDS + LARGEST_UPLOAD
    async with service.file_room.held(_length(request, limit)):
        line, _, file = (await _body(request, limit)).partition(b"\n")
        _check(len(line), LARGEST_RECORDS)
        _check(len(file), LARGEST_UPLOAD)
        yield line, file


def _length(request: Request, limit: int) -> int:
    """The most that the body can come to. Sent in chunks, it may outgrow a stated length."""
    length = int(request.headers.get("content-length", 0))
    _check(length, limit)
    return limit if "transfer-encoding" in request.headers else length


async def _body(request: Request, limit: int) -> bytes:
    body, mark = io.BytesIO(), 0
    with anyio.move_on_after(PATIENCE) as wait:
        async for chunk in request.stream():
            body.write(chunk)
            _check(body.tell(), limit)
            if body.tell() >= mark + LEAST_PROGRESS:
                mark, wait.deadline = body.tell(), anyio.current_time() + PATIENCE
        return body.getvalue()
    raise HTTPException(408, f"the upload stalled for {PATIENCE} seconds")


def _check(size: int, limit: int) -> None:
    if size > limit:
        raise LimitError(f"the upload is past the limit of {limit // MEGABYTE} MB")


# A body has its room until the route returns, so a client that is slow to read holds none.
File = Annotated[bytes, Depends(_file, scope="function")]
Records = Annotated[bytes, Depends(_records, scope="function")]
RecordAndFile = Annotated[tuple[bytes, bytes], Depends(_record_and_file, scope="function")]


def games_in(body: bytes) -> Iterator[Game]:
    lines = enumerate(body.decode("utf-8-sig", "replace").split("\n"), 1)
    return parse_records(lines, record_game)


def one_record(body: bytes) -> tuple[Game, dict[str, Any]]:
    return _with_game(_parsed(body))


def some_records(body: bytes, most: int) -> list[tuple[Game, dict[str, Any]]]:
    return [_with_game(record) for record in unchecked_records(body, most)]


def unchecked_records(body: bytes, most: int) -> list[Any]:
    """One, or a list of them."""
    records = parsed if isinstance(parsed := _parsed(body), list) else [parsed]
    if not records:
        raise InvalidPuzzleError("the request holds no puzzle")
    if len(records) > most:
        raise LimitError(f"this is past the limit of {most} puzzles at once")
    return records


def _parsed(body: bytes) -> Any:  # noqa: ANN401
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise UnreadableInputError("the request should hold one JSON record") from None


def _with_game(record: Any) -> tuple[Game, dict[str, Any]]:  # noqa: ANN401
    game = record_game(record)
    if game is None:
        raise InvalidPuzzleError("the record holds an error and no puzzle")
    return game, record


def _game(body: Records) -> Game:
    return one_record(body)[0]


OneGame = Annotated[Game, Depends(_game)]
