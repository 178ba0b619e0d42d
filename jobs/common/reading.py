"""Reading and solving everything in one input."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from time import monotonic
from typing import Literal, get_args

from ...engine import Outcome, Puzzle, all_kinds, kind_named, solve
from ...engine.errors import NoGridError, PuzzleLensError, UsageError
from ...vision.debug import Observer
from ...vision.evidence import Rereader
from ...vision.grid.mesh import Mesh
from ...vision.picture import Picture, memory_limit
from ...vision.read import read_picture
from ...vision.reading import Reading
from ...vision.settings import Corrections, Settings
from .record import with_recorded_doubts
from .wording import describe

Ocr = Literal["builtin", "tesseract", "both"]


@dataclass(frozen=True)
class InputPage:
    """One picture or page with its grids, or one typed puzzle; or a page that failed."""

    picture: Picture | None
    readings: list[Reading]
    error: PuzzleLensError | None = None
    meshes: tuple[Mesh, ...] = ()
    """Of all its grids, also those that were not asked for."""


def make_settings(
    kind: str | None = None,
    size: tuple[int, int] | None = None,
    ocr: Ocr = "builtin",
    timeout: float = 10.0,
    corrections: Corrections | None = None,
) -> Settings:
    kind = None if kind is None else kind_named(kind).name
    if size:
        kinds = [kind_named(kind)] if kind else all_kinds()
        if all(faults := [each.size_fault(*size) for each in kinds]):
            raise UsageError(faults[0])
    if not timeout > 0:
        raise UsageError("the timeout must be more than 0 seconds")
    return Settings(kind, size, _rereader(ocr), timeout, corrections or Corrections())


def _rereader(ocr: Ocr) -> Rereader | None:
    if ocr not in get_args(Ocr):
        raise UsageError(f"the reader must be one of {', '.join(get_args(Ocr))}")
    if ocr == "builtin":
        return None
    from ...vision.evidence import tesseract_reader

    tesseract_reader.require_program()
    return tesseract_reader.second_opinion if ocr == "both" else tesseract_reader.reread


def read_pages(
    contents: Iterable[Picture | Puzzle],
    settings: Settings,
    observe: Callable[[Picture], Observer | None] = lambda _: None,
    solve_typed: bool = True,
) -> Iterator[InputPage]:
    """A page without a puzzle is passed over, unless no page has one."""
    refusals: list[NoGridError] = []
    found = False
    for content in contents:
        if isinstance(content, Puzzle):
            if settings.corrections:
                raise UsageError(
                    "corrections are for pictures: instead of --set, --entry, --clue, --wall or "
                    "--no-wall, edit a typed puzzle"
                )
            if fault := disagreement(content, settings, "--"):
                yield InputPage(None, [], UsageError(fault))
                continue
            yield InputPage(None, [read_typed(content, settings.timeout if solve_typed else None)])
            continue
        try:
            with memory_limit():
                readings = read_picture(content, settings, observe(content))
            page = InputPage(content, readings, None, tuple(r.mesh for r in readings if r.mesh))
        except NoGridError as refusal:
            # Without its traceback, which would keep every page's pixels.
            refusals.append(NoGridError(str(refusal)))
            continue
        except PuzzleLensError as error:
            if content.page is None or isinstance(error, UsageError):
                raise
            page = InputPage(content, [], error)
        found = True
        yield page
    if refusals and not found:
        several = NoGridError(f"no puzzle grid found on any of its {len(refusals)} pages")
        raise refusals[0] if len(refusals) == 1 else several


def disagreement(puzzle: Puzzle, settings: Settings, dashes: str = "") -> str | None:
    """A typed puzzle states its own kind and size. `dashes` go before an option's name."""
    kind, size = settings.kind, settings.size
    if kind not in (None, puzzle.kind):
        cause = f"{dashes}kind {kind} does not fit this {describe(puzzle)}"
        wanted = kind_named(kind)
        is_typed_alike = wanted.blocks == puzzle.definition.blocks and not wanted.clue_keys
        advice = f"; if it is one, type `{kind}` on a line above it"
        return cause + advice * (is_typed_alike and not puzzle.clues)
    if size and sorted(size) != sorted((puzzle.rows, puzzle.cols)):
        return f"{dashes}size {size[0]}x{size[1]} does not fit this {describe(puzzle)}"
    return None


def read_typed(puzzle: Puzzle, timeout: float | None) -> Reading:
    """With no timeout the puzzle is not solved, and its status is unknown."""
    role, start = "answer" if puzzle.is_filled_by(puzzle.givens) else "puzzle", monotonic()
    outcome = Outcome("unknown") if timeout is None else solve(puzzle, timeout)
    reading = Reading(puzzle, outcome, role, search_time=monotonic() - start)
    return with_recorded_doubts(reading) if puzzle.record else reading
