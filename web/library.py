"""The page's routes for browsing the collection of `serve DIR`, and for books made from it."""

import json
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Depends, Query, Response

from ..engine.errors import UsageError
from ..jobs.common.choice import Choice
from ..jobs.common.printing import Design
from ..jobs.interactive import browsing
from .bodies import Records
from .replies import file_reply, json_reply
from .review import Served
from .service import Shared

LONGEST_PAGE = 200  # Items.

router = APIRouter(prefix="/page/library")


def _choice(
    select: str = "",
    only: str = "",
    grade: str = "",
    search: str = "",
    distinct: bool = False,
    sound: bool = False,
    sort: str = "",
) -> Choice:
    """A field that is left empty chooses nothing."""
    texts = (text.strip() or None for text in (select, only, grade, search))
    try:
        return Choice.parse(*texts, distinct=distinct, sound=sound, sort=sort.strip() or None)
    except UsageError as error:
        raise UsageError(str(error).removeprefix("--")) from None


def _ids(body: Records) -> list[str] | None:
    if not body.strip():
        return None
    try:
        ids = json.loads(body)
    except (ValueError, RecursionError):
        ids = None
    if not isinstance(ids, list) or not all(isinstance(id, str) for id in ids):
        raise UsageError("the request should be empty, or hold a JSON list of ids")
    return ids


Chosen = Annotated[Choice, Depends(_choice)]
Ids = Annotated[list[str] | None, Depends(_ids)]


@router.get("")
def shelf(
    collection: Served,
    choice: Chosen,
    show: browsing.Show = "puzzles",
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=0, le=LONGEST_PAGE)] = 48,
) -> Response:
    return json_reply(browsing.shelf(collection, choice, show, offset, limit))


@router.get("/{id}")
def item(collection: Served, id: str) -> Response:
    return json_reply(browsing.item(collection, id))


@router.post("/plan")
def plan(collection: Served, choice: Chosen, ids: Ids) -> Response:
    return json_reply(browsing.plan(collection, choice, ids))


@router.post("/book")
async def book(
    service: Shared,
    collection: Served,
    choice: Chosen,
    ids: Ids,
    title: str,
    per_page: int | None = None,
    paper: str = "a4",
    grades: bool = True,
    binding: float = 0,
) -> Response:
    design = Design(per_page, paper, True, grades, binding, title)
    puzzles = await to_thread.run_sync(browsing.book_puzzles, collection, choice, ids, design)
    pdf, count = await service.in_worker(
        browsing.book_pdf, puzzles, choice, design, service.timeout
    )
    reply = file_reply("book", ".pdf", pdf)
    reply.headers["PuzzleLens-Count"] = str(count)
    return reply
