"""`report.html`: each crop beside its reading. It needs no network, and only links its pictures."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from html import escape
from urllib.parse import quote

from ...drawing import svg
from ...drawing.marks import Caption
from ...drawing.scene import scene
from ...formats.text import write_text
from ...vision.grid.crops import MARGIN
from ...vision.overlay.annotate import marks_for
from ...vision.reading import Reading
from ..common.record import Record, printed_fields, stored_reading
from ..common.wording import STATUSES, caveats, confidence, label, printable
from .catalogue import Blank, Catalogue, Entry
from .corrections import NOT_A_PUZZLE
from .folder import CORRECTIONS, CROPS, REPORT_TITLE, SOLVED
from .report_style import SCRIPT, STYLE
from .summary import Summary

HEADINGS = {
    "review": "To review",
    "puzzles": "Puzzles",
    "answers": "Answer grids",
    "dismissed": "Not puzzles",
}
HOW_TO_CORRECT = (
    "Compare each picture with its reading. Under “Correct or confirm”, mend the text or leave it "
    f"as it is, or replace it with <code>{NOT_A_PUZZLE}</code>. Save it into "
    f"<code>{CORRECTIONS}/</code> and run <code>digitize</code> again. "
    "Or do it all by clicking, with <code>puzzlelens serve</code> and this folder."
)


def report_page(name: str, catalogue: Catalogue, summary: Summary) -> Iterator[str]:
    script_hash = base64.b64encode(hashlib.sha256(SCRIPT.encode()).digest()).decode()
    yield f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src 'self' file:;
 style-src 'unsafe-inline'; script-src 'sha256-{script_hash}'">
<title>{_text(name)}: {REPORT_TITLE}</title>
<style>{STYLE}{svg.style()}</style>
<header><h1>{_text(name)}</h1>{_list(summary.figures())}</header>
<nav><input type="search" placeholder="Filter by title, file, kind or grade" aria-label="Filter">
"""
    counts = {key: summary.sections[key] for key in HEADINGS}
    sections = {key: _counted(HEADINGS[key], count) for key, count in counts.items() if count}
    blanks = {"blank": _counted("Pages without a puzzle", summary.blanks)} if summary.blanks else {}
    yield from (f'<a href="#{key}">{words}</a>' for key, words in (sections | blanks).items())
    yield '</nav>\n<main>\n<p id="none" role="status" hidden>Nothing matches the filter.</p>\n'
    if summary.failures:
        yield f'<section class="failed"><h2>Failed</h2>{_list(summary.faults())}</section>\n'
    if summary.unread:
        yield f"<section><h2>Seen but not read</h2>{_list(summary.unread)}</section>\n"
    for key, heading in sections.items():
        yield f'<section id="{key}"><h2>{heading}</h2>'
        yield f"<p>{HOW_TO_CORRECT}</p>" * (key == "review") + '<div class="cards">\n'
        yield from (_card(entry) for entry in catalogue.entries() if entry.section == key)
        yield "</div></section>\n"
    if blanks:
        pages = [item for item in catalogue if isinstance(item, Blank)]
        pages.sort(key=lambda page: not page.has_lattice)
        lines = (f"{_place(page.source)}: {page.note}" for page in pages)
        yield f'<section id="blank"><h2>{blanks["blank"]}</h2>{_list(lines)}</section>\n'
    yield f"</main>\n<script>{SCRIPT}</script>\n</html>\n"


def _counted(heading: str, count: int) -> str:
    """The filter puts its own count in the empty element."""
    return f"{heading} (<span></span>{count})"


def _card(entry: Entry) -> str:
    record, reading = entry.record, stored_reading(entry.record)
    puzzle, place, link = reading.puzzle, _text(_place(record["source"])), ""
    if entry.solved:
        address = quote(f"{SOLVED}/{entry.solved}", errors="surrogateescape")
        link = f'<a class="solved" href="{address}">Show the page with its solutions</a>'
    kind = f"{puzzle.rows}×{puzzle.cols} {puzzle.definition.title}"
    heading = f"<bdi>{_text(puzzle.title)}</bdi> <small>{kind}</small>" if puzzle.title else kind
    notes = [] if entry.dismissed else [*caveats(reading), *_relations(record)]
    if entry.doubtful and not notes:
        notes = ["The reader is unsure of the grid as a whole."]
    return (
        f'<article class="{"doubtful" * entry.doubtful}"><h3>{heading}</h3>'
        f"<p>{place} · {_text(' · '.join(_facts(entry)))}</p>"
        f'<div class="pair">{_crop(entry)}{_drawing(reading)}</div>{_list(notes)}'
        "<details><summary>Correct or confirm</summary>"
        f'<textarea spellcheck="false" aria-label="The puzzle">'
        f"{escape(write_text(puzzle, printed_fields(record)))}</textarea>"
        f'<button value="{entry.id}.txt">Save</button> as '
        f"<code>{CORRECTIONS}/{entry.id}.txt</code></details>{link}</article>\n"
    )


def _facts(entry: Entry) -> Iterator[str]:
    record = entry.record
    if entry.dismissed:
        yield NOT_A_PUZZLE
        return
    if record["role"] == "answer":
        yield "answer grid"
    elif "grade" in record:
        yield f"{record['grade']['label']} ({record['grade']['score']:g})"
    else:
        yield STATUSES[record["status"]]
    if "level" in record:
        yield f"printed as {record['level']}"
    if "confidence" in record:
        yield confidence(record["confidence"])
    if "running_head" in record:
        yield record["running_head"]
    if "corrected" in record:
        yield "reviewed by hand"


def _relations(record: Record) -> Iterator[str]:
    if "duplicate_of" in record:
        yield f"A duplicate of a puzzle in {_place(record['duplicate_of'])}."
    if likely := record.get("likely_duplicate_of"):
        yield f"Likely the same puzzle as one in {_place(likely['source'])}."
    if answer := record.get("answer"):
        verdict = "agrees" if answer["agrees"] else "does not agree"
        yield f"The answer in {_place(answer['source'])} {verdict}."
    if "answer_to" in record:
        yield f"The answer to a puzzle in {_place(record['answer_to'])}."


def _crop(entry: Entry) -> str:
    if not entry.crop_size:
        return ""
    height, width = (round(4 * (side + 2 * MARGIN)) for side in entry.crop_size)
    return (
        f'<img loading="lazy" src="{CROPS}/{entry.id}.jpg" width="{width}" height="{height}" '
        'alt="The grid as printed">'
    )


def _drawing(reading: Reading) -> str:
    """In the frame of the crop, so that their rows lie level."""
    puzzle = reading.puzzle
    marks = [mark for mark in marks_for(reading, "doubts") if not isinstance(mark, Caption)]
    view = -MARGIN, -MARGIN, puzzle.cols + MARGIN, puzzle.rows + MARGIN
    return svg.figure(scene(puzzle, marks)._replace(view=view), "The grid as read")


def _place(source: Record) -> str:
    return label(source["file"], source.get("page"))


def _list(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{_text(line)}" for line in lines)
    return items and f"<ul>{items}</ul>"


def _text(words: str) -> str:
    return escape(printable(words))
