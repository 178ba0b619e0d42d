"""The page's routes for the collection of `serve DIR`."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from ..engine.errors import UsageError
from ..jobs.collection import Collection
from ..jobs.interactive import reviewing
from .bodies import OneGame
from .replies import json_reply
from .service import Shared

router = APIRouter(prefix="/page/collection")


async def _collection(service: Shared) -> Collection:
    if service.collection is None:
        raise UsageError("there is no collection to review: start with `puzzlelens serve DIR`")
    return service.collection


Served = Annotated[Collection, Depends(_collection)]


@router.get("")
def listing(collection: Served) -> Response:
    return json_reply(reviewing.listing(collection))


@router.get("/{id}")
def entry(collection: Served, id: str) -> Response:
    return json_reply(reviewing.shown(collection, id))


@router.get("/{id}/crop")
def crop(collection: Served, id: str) -> Response:
    return Response(collection.crop(id), media_type="image/jpeg")


# Saving draws the page's solved picture again, which is work for a worker.
@router.post("/{id}")
async def correct(
    service: Shared, collection: Served, id: str, game: OneGame, version: str | None = None
) -> Response:
    arguments = collection, id, game.puzzle, version
    return json_reply(await service.in_worker(reviewing.corrected, *arguments))


@router.post("/{id}/dismiss")
async def dismiss(
    service: Shared, collection: Served, id: str, version: str | None = None
) -> Response:
    return json_reply(await service.in_worker(reviewing.corrected, collection, id, None, version))
