"""A collection as the page's library shows it, and PDFs of what is chosen there."""

import io
from collections import Counter
from collections.abc import Collection as Some
from dataclasses import replace
from typing import Literal

from ...drawing import svg
from ...drawing.scene import scene
from ...engine.errors import LimitError, NoGridError, PuzzleLensError
from ...formats.native import record_puzzle
from ..collection import Collection, UnknownReadingError
from ..collection.library import Library
from ..common.choice import Choice, Row
from ..common.listing import Listed
from ..common.printing import Design, for_a_book, write_book
from ..common.record import Record

Show = Literal["puzzles", "review", "answers"]

MOST_IN_A_BOOK = 1000
THUMBNAIL_MARGIN = 0.1  # In cells.


def shelf(collection: Collection, choice: Choice, show: Show, offset: int, limit: int) -> Record:
    """The counts of kinds and grades are those of the whole collection's puzzles."""
    library = collection.library()
    grids, rows = _shown(library, choice, show)
    every = [each.row for each in library.puzzles]
    return {
        "total": len(rows),
        "offset": offset,
        "items": [_item(library, grids[row.number - 1]) for row in rows[offset : offset + limit]],
        "counts": {
            "puzzles": len(every),
            "review": sum(bool(row.fault) for row in every),
            "answers": len(library.answers),
            "kinds": Counter(row.kind for row in every),
            "grades": Counter(row.grade for row in every if row.grade),
        },
    }


def item(collection: Collection, id: str) -> Record:
    library = collection.library()
    if id not in library.by_id:
        raise UnknownReadingError("the collection has no such reading")
    return _item(library, library.by_id[id]) | {"record": library.by_id[id].record()}


def plan(collection: Collection, choice: Choice, ids: Some[str] | None) -> Record:
    """What a book of them would hold, by what the records say; and the ids that are `gone`."""
    library = collection.library()
    chosen = None if ids is None else frozenset(ids)
    rows = [each.row for each in library.puzzles]
    kept, left_out = for_a_book(replace(choice, ids=chosen), Design()).among(rows)
    return {
        "count": len(kept),
        "most": MOST_IN_A_BOOK,
        "gone": [id for id in ids or () if id not in library.by_id],
        "leftOut": [
            {"number": number, "id": rows[number - 1].id, "title": rows[number - 1].title}
            | {"reason": reason}
            for number, reason in sorted(left_out.items())
        ],
    }


def book_puzzles(
    collection: Collection, choice: Choice, ids: Some[str] | None, design: Design
) -> list[Listed]:
    library = collection.library()
    choice = for_a_book(replace(choice, ids=_known(library, ids)), design)
    kept, _ = choice.among([each.row for each in library.puzzles])
    if not kept:
        raise NoGridError("none of the chosen puzzles is fit for a book")
    if len(kept) > MOST_IN_A_BOOK:
        raise LimitError(
            f"{len(kept):,} puzzles are past the limit of {MOST_IN_A_BOOK:,} in one book here: "
            "choose fewer, or use `puzzlelens print --book`"
        )
    return [library.puzzles[row.number - 1] for row in kept]


def book_pdf(
    puzzles: list[Listed], choice: Choice, design: Design, timeout: float
) -> tuple[bytes, int]:
    """The file, and how many puzzles it holds."""
    book = write_book(file := io.BytesIO(), puzzles, choice.order, design, timeout)
    return file.getvalue(), len(book.printed)


def _known(library: Library, ids: Some[str] | None) -> frozenset[str] | None:
    if ids is not None and (gone := sum(id not in library.by_id for id in ids)):
        raise UnknownReadingError(f"the collection no longer has {gone} of the chosen puzzles")
    return None if ids is None else frozenset(ids)


def _shown(library: Library, choice: Choice, show: Show) -> tuple[list[Listed], list[Row]]:
    grids = library.answers if show == "answers" else library.puzzles
    rows, _ = choice.among([each.row for each in grids])
    return grids, [row for row in rows if show != "review" or row.fault]


def _item(library: Library, listed: Listed) -> Record:
    row, record = listed.row, listed.record()
    is_answer = record["role"] == "answer"
    repeat = None if is_answer else library.repeats.get(row.number)
    return {
        "id": row.id,
        "number": None if is_answer else row.number,
        "role": record["role"],
        "title": row.title,
        "kind": row.kind,
        "size": row.size,
        "grade": row.grade,
        "level": row.level,
        "runningHead": row.running_head,
        "source": row.source,
        "page": row.page,
        "state": "answer grid" if is_answer else row.state(repeat),
        "isSound": not is_answer and not row.fault,
        "needsReview": row.review,
        "isDuplicate": bool(repeat),
        "isCorrected": "corrected" in record,
        "hasCrop": "corners" in record["source"],
        "thumbnail": _thumbnail(record),
    }


def _thumbnail(record: Record) -> str:
    """Without the entries, which may give the solution away."""
    try:
        puzzle = record_puzzle(record)
    except PuzzleLensError:
        return ""
    assert puzzle
    edge = THUMBNAIL_MARGIN
    view = -edge, -edge, puzzle.cols + edge, puzzle.rows + edge
    drawn = scene(puzzle, written=puzzle.givens)._replace(view=view)
    return svg.figure(drawn, f"{puzzle.rows}×{puzzle.cols} {puzzle.definition.title}")
