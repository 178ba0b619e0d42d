"""The documented routes. Those that are not `async` run in threads, and so hold up no other."""

from itertools import islice
from typing import Annotated, Literal

from anyio import to_thread
from fastapi import APIRouter, Query, Response

from ..engine import Puzzle
from ..engine.errors import InvalidPuzzleError, UsageError
from ..jobs.common.outputs import View
from ..jobs.common.printing import Design
from ..jobs.explain import Form
from ..jobs.interactive import drawing, exporting, playing, uploads
from .bodies import File, OneGame, RecordAndFile, Records, games_in, one_record, some_records
from .replies import drawn_reply, file_reply, json_reply
from .service import Shared

LAST_START = 10**9

router = APIRouter(prefix="/api")


@router.post("/read")
async def read(
    service: Shared,
    data: File,
    name: str = "upload",
    first: Annotated[int, Query(alias="from", ge=1, le=LAST_START)] = 1,
    kind: str | None = None,
    rows: int | None = None,
    cols: int | None = None,
    corners: str | None = None,
) -> Response:
    if (rows is None) != (cols is None):
        raise UsageError("rows and cols go together")
    size = None if rows is None or cols is None else (rows, cols)
    outline = None if corners is None else _corners(corners)
    upload = uploads.Upload(name, service.timeout, first, kind, size, outline)
    return json_reply(await service.in_worker(uploads.read_upload, data, upload))


@router.post("/solve")
def solve(service: Shared, game: OneGame) -> Response:
    return json_reply(playing.solved(game.puzzle, service.timeout))


@router.post("/hint")
def hint(service: Shared, game: OneGame) -> Response:
    return json_reply(playing.hint_record(game, service.timeout))


@router.post("/draw")
async def draw(
    service: Shared,
    body: RecordAndFile,
    show: drawing.Show = "solution",
    crop: bool = False,
    clean: bool = False,
    step: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    wish = drawing.Wish(show, _view(crop, clean), step)
    seen = await to_thread.run_sync(some_records, body[0], drawing.MOST_GRIDS)
    drawn = await service.in_worker(drawing.drawn, body[1], seen, wish, service.timeout)
    return drawn_reply(show, drawn)


@router.post("/lesson")
async def lesson(
    service: Shared,
    body: RecordAndFile,
    to: Literal["html", "pdf", "gif"] = "html",
    from_entries: bool = False,
    crop: bool = False,
    clean: bool = False,
    paper: Literal["a4", "a5", "letter"] | None = None,
) -> Response:
    if paper and to != "pdf":
        raise UsageError("paper goes with to=pdf")
    form = Form(to, _view(crop, clean), paper=paper or "a4")
    seen = await to_thread.run_sync(one_record, body[0])
    arguments = body[1], seen, form, from_entries, service.timeout
    return drawn_reply("lesson", await service.in_worker(drawing.lesson, *arguments))


@router.post("/convert")
async def convert(service: Shared, game: OneGame, to: str) -> Response:
    if to == "json":  # Saving a game must not wait for a free worker.
        return file_reply("puzzle", *await to_thread.run_sync(exporting.exported, game, to))
    return file_reply("puzzle", *await service.in_worker(exporting.exported, game, to))


@router.post("/print")
async def print_(
    service: Shared,
    body: Records,
    per_page: int | None = None,
    paper: str = "a4",
    answers: bool = False,
    grades: bool = True,
    binding: float = 0,
    worksheet: str | None = None,
) -> Response:
    design = Design(per_page, paper, answers, grades, binding, worksheet=worksheet)
    puzzles = await to_thread.run_sync(_puzzles_to_print, body)
    exporting.check_printing(len(puzzles))
    pdf = await service.in_worker(exporting.sheets_pdf, puzzles, design, service.timeout)
    return file_reply("puzzles", ".pdf", pdf)


def _view(crop: bool, clean: bool) -> View:
    if crop and clean:
        raise UsageError("crop and clean cannot be used together")
    return "crop" if crop else "clean" if clean else "photo"


def _puzzles_to_print(body: bytes) -> list[Puzzle]:
    puzzles = [game.puzzle for game in islice(games_in(body), exporting.MOST_PRINTED + 1)]
    if not puzzles:
        raise InvalidPuzzleError("the request holds no puzzle")
    return puzzles


def _corners(text: str) -> tuple[float, ...]:
    fault = UsageError("corners must be eight numbers: the x and y of each, with commas between")
    try:
        numbers = tuple(map(float, text.split(",")))
    except ValueError:
        raise fault from None
    if len(numbers) != 8:
        raise fault
    return numbers
