"""The routes that only the page's own scripts use. They may change with any release."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from ..drawing import svg
from ..drawing.pdf import LAYOUTS
from ..drawing.theme import DARK, PRINT
from ..engine import all_kinds
from ..engine.kinds.sudoku import is_classic
from ..engine.tutor.grading import LABELS
from ..jobs.interactive import exporting, making, photos, playing, showing
from .bodies import File, OneGame, Records, unchecked_records
from .replies import json_reply
from .room import LARGEST_UPLOAD
from .service import Shared

# A verdict follows every stroke, so one that takes longer than this is no longer live.
LIVE_SECONDS = 3.0

router = APIRouter(prefix="/page")


@router.get("/setup")
async def setup(service: Shared) -> Response:
    """The engine's kinds and limits, so that the scripts repeat none of them."""
    return json_reply(
        {
            "kinds": {kind.name: showing.abilities(kind) for kind in all_kinds()},
            "grades": LABELS,
            "largestUpload": LARGEST_UPLOAD,
            "mostPrinted": exporting.MOST_PRINTED,
            "layouts": {count: layout[:2] for count, layout in LAYOUTS.items()},
            "hasCollection": service.collection is not None,
        }
    )


@router.get("/marks.css")
async def marks_style() -> Response:
    """The look of a scene: on light paper, on dark, and in the preview of a printed sheet."""
    dark, printed = svg.style(DARK, ".board "), svg.style(PRINT, ".sheet .board ")
    style = f"{svg.style()}@media(prefers-color-scheme:dark){{{dark}}}{printed}"
    return Response(style, media_type="text/css")


@router.post("/scenes")
def scenes(body: Records) -> Response:
    records = unchecked_records(body, exporting.MOST_PRINTED)
    return json_reply({"scenes": [showing.empty_scene(record) for record in records]})


@router.post("/verdict")
def verdict(service: Shared, game: OneGame) -> Response:
    return json_reply(playing.verdict(game.puzzle, min(service.timeout, LIVE_SECONDS)))


@router.post("/position")
def position(game: OneGame) -> Response:
    return json_reply(playing.position_facts(game))


@router.post("/hint")
def hint(service: Shared, game: OneGame, options: bool = False) -> Response:
    """With `options` on show, it goes on from those."""
    seen = playing.as_shown(game, service.timeout) if options else game
    return json_reply(playing.hint_record(seen, service.timeout, drawn=True))


@router.post("/grade")
def grade(service: Shared, game: OneGame) -> Response:
    return json_reply(
        {"grade": making.grade_label(game.puzzle, min(service.timeout, LIVE_SECONDS))}
    )


@router.post("/generate")
async def generate(service: Shared, kind: str, side: int, grade: str | None = None) -> Response:
    return json_reply(
        await service.in_worker(making.new_puzzle, kind, side, grade, service.timeout)
    )


@router.post("/formats")
def formats(game: OneGame) -> Response:
    choices = exporting.format_choices(game.puzzle)
    return json_reply({"formats": choices, "hasBands": is_classic(game.puzzle)})


@router.post("/preview")
async def preview(service: Shared, data: File, page: Annotated[int, Query(ge=1)] = 1) -> Response:
    return json_reply(await service.in_worker(photos.preview, data, page))
