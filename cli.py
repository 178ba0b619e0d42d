"""The command line: arguments, printing and exit codes.

Each command imports its job late, so that --help and generate do not wait for OpenCV.
"""

import atexit
import codecs
import errno
import gc
import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from functools import wraps
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click

from . import __version__
from .drawing.terminal import grid_text, plain_signs
from .engine import KINDS, find_kind
from .engine.errors import OutputError, PuzzleLensError, UsageError
from .engine.phrases import listed
from .formats import WRITERS

if TYPE_CHECKING:
    from .jobs.common.batch import Event
    from .jobs.common.choice import Choice
    from .jobs.common.reading import Ocr
    from .jobs.common.request import Request

Item = TypeVar("Item")
Option = Any  # Click has checked its value, and the job's `run` gives its type.


class _KindChoice(click.Choice[str]):
    """Takes a kind's other names too."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        kind = find_kind(value)
        return kind.name if kind else super().convert(value, param, ctx)


def _size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*(\d{1,6})\s*(?:[xX×*]\s*(\d{1,6})\s*)?", text)
    if not match:
        raise UsageError(f"--size should be rows and columns, such as 9x9, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def _file_names(_: click.Context, __: click.Parameter, start: str) -> list[Any]:
    """Has the shell complete a file's name, which Click does only for paths that it checks."""
    from click.shell_completion import CompletionItem

    return [CompletionItem(start, "file")]


FILE: dict[str, Any] = {"shell_complete": _file_names}
INTERRUPTED = 130  # The exit code that shells give to Ctrl-C.
MOST_SOLUTIONS = 1000
QUIET_SECONDS = 0.5  # A search that ends sooner shows no progress.
KIND = _KindChoice(KINDS)
OCR = click.Choice(["builtin", "tesseract", "both"], case_sensitive=False)
FORMAT = click.Choice([*WRITERS, "svg", "png"], case_sensitive=False)
FRAMES = click.Choice(["png", "svg"], case_sensitive=False)
PAPER = click.Choice(["a4", "letter", "a5"], case_sensitive=False)
KINDS_HELP = f"A KIND is {listed(KINDS, 'or')}, or another name for one of these."
INPUTS_HELP = (
    "An INPUT is a picture, PDF, puzzle file, collection's folder, link, pasted Sudoku line, or - "
    f"for standard input.\n\n{KINDS_HELP}"
)

JSON = click.option("--json", "as_json", is_flag=True, help="Print one JSON record a line.")
SIZE = click.option("--size", metavar="RxC", callback=_size, help="Rows and columns, such as 9x9.")
CROP = click.option("--crop", is_flag=True, help="Draw on the straightened, upright grid alone.")
CLEAN = click.option("--clean", is_flag=True, help="Draw on a clean grid instead of the photo.")
DRAWING_OPTIONS = (
    click.option("-o", "--output", metavar="PATH", **FILE, help="The picture's file or folder."),
    click.option("--no-picture", is_flag=True, help="Write no picture."),
    CROP,
    CLEAN,
)
READING_OPTIONS = (
    click.argument("inputs", nargs=-1, required=True, metavar="INPUT...", **FILE),
    JSON,
    click.option("--timeout", default=10.0, help="Seconds of search for each puzzle (10)."),
    click.option("--pages", metavar="LIST", help="Which pages of a PDF or TIFF, such as 1,4-6,9-."),
    click.option("--kind", type=KIND, metavar="KIND", help="The kind of puzzle in the picture."),
    SIZE,
    click.option("--ocr", type=OCR, default="builtin", help="What reads the digits."),
)
REQUEST_OPTIONS = (
    *READING_OPTIONS,
    click.option(
        "--debug", type=Path, metavar="DIR", **FILE, help="Write a picture of each stage here."
    ),
    *(
        click.option(flag, name, multiple=True, metavar=example, help=f"Correct a reading: {text}.")
        for flag, name, example, text in (
            ("--set", "givens", "C4=3", "set a given; C4=. clears the cell"),
            ("--entry", "entries", "C4=3", "set what the player wrote"),
            ("--wall", "walls", "C4-C5", "put a wall, or a cage's outline, between two cells"),
            ("--no-wall", "openings", "C4-C5", "take a wall away"),
            ("--clue", "clues", "CLUE", 'set a target r1c1=12+, sums r1c2=16/23 or "r1c1<r1c2"'),
        )
    ),
    click.option(
        "--grid", type=click.IntRange(1), metavar="N", help="Only this grid, or the one to correct."
    ),
)
CHOICE_OPTIONS = {
    "select": ("LIST", "Only these numbers of an unfiltered list, such as 3,7-9."),
    "only": ("KIND", "Only this kind, or several with commas."),
    "grade": ("LABELS", "Only these grades, such as easy,medium."),
    "search": ("TEXT", "Only those with these words in the title, level, running head or source."),
    "distinct": (None, "Leave out duplicates."),
    "sound": (None, "Only those with one solution that need no review."),
    "sort": ("KEY", "Order by columns of the list, such as kind,-grade; a minus reverses."),
}


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=KINDS_HELP,
)
@click.version_option(__version__, message="puzzlelens %(version)s")
def app() -> None:
    """Read a number puzzle from a picture or a file, solve it and draw the solution."""


def _choosing(command: Callable[..., Iterator["Event"]]) -> Callable[..., Iterator["Event"]]:
    """Gives a command the options that choose and order puzzles, as one `Choice`."""

    @wraps(command)
    def run(request: "Request", **values: Option) -> Iterator["Event"]:
        from .jobs.common.choice import Choice

        choice = Choice.parse(**{name: values.pop(name) for name in CHOICE_OPTIONS})
        return command(request, choice, **values)

    for name, (metavar, text) in reversed(CHOICE_OPTIONS.items()):
        click.option(f"--{name}", metavar=metavar, is_flag=None if metavar else True, help=text)(
            run
        )
    return run


def _drawing(command: Callable[..., Iterator["Event"]]) -> Callable[..., Iterator["Event"]]:
    """Gives a command the options that say where to draw and on what, as one `Drawing`."""

    @wraps(command)
    def run(request: "Request", **values: Option) -> Iterator["Event"]:
        from .jobs.common.request import Drawing

        drawing = Drawing(**{field.name: values.pop(field.name) for field in fields(Drawing)})
        return command(request, drawing=drawing, **values)

    for option in reversed(DRAWING_OPTIONS):
        option(run)
    return run


def _reading_command(command: Callable[..., Iterator["Event"]]) -> None:
    """Adds a command that takes a `Request`'s options besides its own, and shows its events."""

    @wraps(command)
    def run(**values: Any) -> NoReturn:  # noqa: ANN401
        from .jobs.common.request import Request

        if values.get("output") == "":
            raise UsageError("-o is empty: it should name a file or a folder")
        request = Request(**{field.name: values.pop(field.name) for field in fields(Request)})
        sys.exit(_show_events(command(request, **values), request.as_json))

    added = app.command(command.__name__.rstrip("_"), epilog=INPUTS_HELP)(run)
    for option in REQUEST_OPTIONS:
        option(added)


@_reading_command
@_drawing
@click.option(
    "--all",
    "most",
    type=click.IntRange(1, MOST_SOLUTIONS),
    metavar="N",
    help="List up to N solutions. With -o, a typed puzzle gets a picture for each.",
)
def solve(request: "Request", **options: Option) -> Iterator["Event"]:
    """Print the solution, and draw it on a picture as NAME.solved.EXT."""
    from .jobs.solve import run

    return run(request, **options)


@_reading_command
@_drawing
def read(request: "Request", **options: Option) -> Iterator["Event"]:
    """Print the puzzle as read, without its solution."""
    from .jobs.read import run

    return run(request, **options)


@_reading_command
@_drawing
@click.option("--why", is_flag=True, help="Name the rule that each wrong entry breaks.")
def check(request: "Request", **options: Option) -> Iterator["Event"]:
    """Say which entries are wrong, and ring them in NAME.checked.EXT."""
    from .jobs.check import run

    return run(request, **options)


@_reading_command
@click.option("--gentle", is_flag=True, help="Say only where to look.")
@_drawing
@click.option("--step", type=click.IntRange(1), metavar="N", help="Draw only this step.")
@click.option("--trust", is_flag=True, help="Give a hint although the reading needs review.")
def hint(request: "Request", **options: Option) -> Iterator["Event"]:
    """Give the easiest next step and its reason. With -o, draw it."""
    from .jobs.hint import run

    return run(request, **options)


@_reading_command
@click.option(
    "-o", "--output", metavar="PATH", **FILE, help="An .html, .pdf or .gif file, or a folder."
)
@click.option("--frames", type=FRAMES, help="Write a numbered picture for each step to -o DIR/.")
@CROP
@CLEAN
@click.option("--paper", type=PAPER, help="The size of a PDF's page (a4).")
@click.option("--from-entries", is_flag=True, help="Go on from what the player has written.")
@click.option("--unfold", is_flag=True, help="Give the reason for each single too.")
def explain(request: "Request", **options: Option) -> Iterator["Event"]:
    """Give every step from the givens to the solution. With -o, as an illustrated lesson."""
    from .jobs.explain import run

    return run(request, **options)


@_reading_command
@_drawing
def analyze(request: "Request", **options: Option) -> Iterator["Event"]:
    """Give the grade, techniques needed, bands and canonical form. With -o, draw the bands."""
    from .jobs.analyze import run

    return run(request, **options)


@_reading_command
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@_choosing
def list_(request: "Request", choice: "Choice", **options: Option) -> Iterator["Event"]:
    """Print a numbered catalogue of the puzzles, to choose from."""
    from .jobs.list_ import run

    return run(request, choice, **options)


@_reading_command
@click.option("--to", type=FORMAT, required=True, help="The format to write.")
@click.option(
    "-o", "--output", metavar="PATH", **FILE, help="A file or a folder, not standard output."
)
@click.option("--no-check", is_flag=True, help="Do not solve typed puzzles, which is faster.")
@_choosing
def convert(request: "Request", choice: "Choice", **options: Option) -> Iterator["Event"]:
    """Write puzzles in another format: a file, a link or a drawing."""
    from .jobs.convert import run

    return run(request, choice, **options)


@_reading_command
@click.option(
    "-o", "--output", required=True, metavar="FILE.pdf", **FILE, help="The file to write."
)
@click.option("--per-page", type=click.Choice([1, 2, 4, 6, 8]), help="Puzzles (4; on A5, 2).")
@click.option("--paper", type=PAPER, default="a4", help="The size of a page (a4).")
@click.option("--answers", is_flag=True, help="Add pages of answers at the end.")
@click.option("--no-grades", is_flag=True, help="Leave out how hard each puzzle is.")
@click.option("--binding", default=0.0, metavar="MM", help="More margin on the inner side (0).")
@click.option("--book", metavar="TITLE", help="A whole book of the distinct, sound puzzles.")
@click.option("--worksheet", metavar="HEADING", help="Head each page, with its rules and a name.")
@_choosing
def print_(
    request: "Request", choice: "Choice", output: str, no_grades: bool, **options: Option
) -> Iterator["Event"]:
    """Make a PDF of puzzles to print: sheets, worksheets or a book."""
    from .jobs.print_ import Design, run

    return run(request, choice, output, Design(grades=not no_grades, **options))


@app.command(epilog=f"A folder gives all the pictures and PDFs under it. {INPUTS_HELP}")
@click.option(
    "-o", "--output", type=Path, required=True, metavar="DIR", **FILE, help="The collection."
)
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes (one for each core).")
def digitize(
    inputs: Sequence[str],
    output: Path,
    jobs: int | None,
    as_json: bool,
    timeout: float,
    pages: str | None,
    kind: str | None,
    size: tuple[int, int] | None,
    ocr: "Ocr",
) -> None:
    """Read books and folders into DIR: records, solved pictures and a report to review."""
    from .jobs.digitize import Options, run

    try:
        result = run(inputs, output, Options(kind, size, ocr, timeout), pages, jobs, _progress)
    except KeyboardInterrupt:
        _say("Stopped. The same command goes on from here.")
        sys.exit(INTERRUPTED)
    for fault in result.summary.faults():
        _say(fault)
    # With --json, standard output holds the records alone.
    for line in result.lines():
        (_say if as_json else _show)(line)
    for record in result.records() if as_json else ():
        _show(record, newline=False)
    sys.exit(result.summary.exit_code)


for _option in READING_OPTIONS:
    _option(digitize)


@app.command(epilog=KINDS_HELP)
@click.argument("kind", type=KIND, metavar="KIND")
@SIZE
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many puzzles.")
@click.option("--seed", type=int, help="The same seed gives the same puzzles.")
@click.option("--grade", metavar="LABEL", help="easy, medium, hard, expert or extreme.")
@click.option(
    "--technique", metavar="NAME", help="Needs this one and none harder, such as naked-subset."
)
@JSON
def generate(
    kind: str,
    size: tuple[int, int] | None,
    count: int,
    seed: int | None,
    grade: str | None,
    technique: str | None,
    as_json: bool,
) -> None:
    """Make new puzzles, each with exactly one solution."""
    from .jobs.generate import run

    line = _SearchLine()
    try:
        for puzzle, record in run(kind, size, count, seed, grade, technique, line.advance):
            line.clear()
            _show(json.dumps(record) if as_json else grid_text(puzzle) + "\n")
    finally:
        line.clear()


@app.command()
@click.argument("folder", required=False, type=Path, metavar="[DIR]", **FILE)
@click.option("--port", type=click.IntRange(0, 65535), default=8417, help="The port (8417).")
@click.option("--lan", is_flag=True, help="Let a phone on this network in, with a QR code.")
@click.option("--timeout", default=10.0, help="Seconds of search for each puzzle (10).")
def serve(folder: Path | None, port: int, lan: bool, timeout: float) -> None:
    """Start the helper page. With DIR, also review that digitized collection."""
    from .web import server

    server.serve(folder, port, lan, timeout, announce=lambda text: click.echo(text, err=True))


def _show_events(events: Iterable["Event"], as_json: bool) -> int:
    """Prints them for people or as records, and returns the exit code that they come to."""
    from .jobs.common.batch import Advised, Converted, Failed, Found, Wrote
    from .jobs.common.record import error_record
    from .jobs.common.wording import label

    code = 0
    for event in events:
        match event:
            case Wrote(path):
                _say(f"Wrote {path}")
            case Advised(text):
                _say(text)
            case Converted(data):
                _show(data, newline=False)
            case Failed(file, error, page):
                code = max(code, error.exit_code)
                _say(f"{label(file, page)}: {error}")
                if as_json:
                    _show(json.dumps(error_record(error, file, page)))
            case Found(file, answer):
                code = max(code, not answer.is_aside and answer.needs_attention())
                _show(json.dumps(answer.record(file)) if as_json else event.text())
    return code


def _show(result: str | bytes, newline: bool = True) -> None:
    try:
        click.echo(result, nl=newline)
    except OSError as error:
        if error.errno == errno.EPIPE:  # A reader that has gone away is left to Click.
            raise
        raise OutputError(f"cannot write the results: {error.strerror}") from None


def _say(message: str) -> None:
    from .jobs.common.wording import printable

    click.echo(printable(message), err=True)


def _progress(items: Iterable[Item], length: int, label: str) -> Iterator[Item]:
    hidden = not length or not sys.stderr.isatty()
    with click.progressbar(
        items, length, label, hidden, show_pos=True, width=0, file=sys.stderr
    ) as bar:
        yield from bar


class _SearchLine:
    """On a terminal, shows that a search of unknown length goes on."""

    def __init__(self) -> None:
        self._start, self._drafts, self._shown = monotonic(), 0, ""

    def advance(self) -> None:
        self._drafts += 1
        if (seconds := monotonic() - self._start) >= QUIET_SECONDS and sys.stderr.isatty():
            self._shown = f"Searching: draft {self._drafts:,}, {seconds:.0f} s"
            click.echo(f"\r{self._shown}", nl=False, err=True)

    def clear(self) -> None:
        if self._shown:
            click.echo(f"\r{' ' * len(self._shown)}\r", nl=False, err=True)
        self._start, self._drafts, self._shown = monotonic(), 0, ""


def main() -> None:
    # Python's last search for garbage would take a seventh of a photo's time.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("plain-signs", plain_signs)
        sys.stdout.reconfigure(errors="plain-signs")
    try:
        app(prog_name="puzzlelens")
    except PuzzleLensError as error:
        click.echo(f"puzzlelens: {error}", err=True)
        sys.exit(error.exit_code)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        click.echo(f"puzzlelens: {place}{error.strerror or error}", err=True)
        sys.exit(PuzzleLensError.exit_code)
