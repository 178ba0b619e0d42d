"""Request bodies: held in memory only, and refused as soon as they pass their limit."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import Depends, Request

from ..engine.errors import InvalidPuzzleError, LimitError, UnreadableInputError
from ..formats.native import parse_records
from ..formats.saved_game import Game, record_game

MEGABYTE = 10**6
LARGEST_UPLOAD = 100 * MEGABYTE
LARGEST_RECORDS = 10 * MEGABYTE


async def _body(request: Request, limit: int) -> bytes:
    refusal = f"the upload is past the limit of {limit // MEGABYTE} MB"
    if int(request.headers.get("content-length", 0)) > limit:
        raise LimitError(refusal)
    chunks, size = [], 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > limit:
            raise LimitError(refusal)
        chunks.append(chunk)
    return b"".join(chunks)


async def _file(request: Request) -> bytes:
    return await _body(request, LARGEST_UPLOAD)


async def _records(request: Request) -> bytes:
    return await _body(request, LARGEST_RECORDS)


async def _record_and_file(request: Request) -> tuple[bytes, bytes]:
    line, _, file = (await _body(request, LARGEST_RECORDS + LARGEST_UPLOAD)).partition(b"\n")
    if len(line) > LARGEST_RECORDS or len(file) > LARGEST_UPLOAD:
        raise LimitError(f"the upload is past the limit of {LARGEST_UPLOAD // MEGABYTE} MB")
    return line, file


File = Annotated[bytes, Depends(_file)]
Records = Annotated[bytes, Depends(_records)]
RecordAndFile = Annotated[tuple[bytes, bytes], Depends(_record_and_file)]


def games_in(body: bytes) -> Iterator[Game]:
    lines = enumerate(body.decode("utf-8-sig", "replace").split("\n"), 1)
    return parse_records(lines, record_game)


def one_record(body: bytes) -> tuple[Game, dict[str, Any]]:
    try:
        record = json.loads(body)
    except (ValueError, RecursionError):
        raise UnreadableInputError("the request should hold one JSON record") from None
    game = record_game(record)
    if game is None:
        raise InvalidPuzzleError("the record holds an error and no puzzle")
    return game, record


def _game(body: Records) -> Game:
    return one_record(body)[0]


OneGame = Annotated[Game, Depends(_game)]
