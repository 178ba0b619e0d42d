"""The command line: arguments, printing and exit codes."""

import codecs
import io
import json
import math
import random
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from . import __version__, engine
from .drawing.terminal import grid_text, plain_signs
from .engine.errors import PuzzleLensError, UsageError
from .formats import WRITERS

if TYPE_CHECKING:
    from .jobs.common.batch import Event, Task
    from .jobs.common.outputs import Outputs
    from .jobs.common.reading import Ocr
    from .jobs.common.selection import Selection

INTERRUPTED = 130  # The exit code that shells give to Ctrl-C.
KIND = click.Choice(engine.KINDS, case_sensitive=False)
OCR = click.Choice(["builtin", "tesseract", "both"], case_sensitive=False)
FORMAT = click.Choice([*WRITERS, "svg", "png"], case_sensitive=False)
PAPER = click.Choice(["a4", "letter"], case_sensitive=False)
INPUTS_HELP = (
    "An INPUT is a picture, PDF, puzzle file, link, pasted Sudoku line, or - for standard input."
)

JSON = click.option("--json", "as_json", is_flag=True, help="Print one JSON record a line.")
SIZE = click.option("--size", metavar="RxC", help="Rows and columns, such as 9x9.")
OUTPUT = click.option("-o", "--output", metavar="PATH", help="The picture's file or folder.")
NO_PICTURE = click.option("--no-picture", is_flag=True, help="Write no picture.")
READING_OPTIONS = (
    click.argument("inputs", nargs=-1, required=True, metavar="INPUT..."),
    JSON,
    click.option("--timeout", default=10.0, help="Seconds of search for each puzzle (10)."),
    click.option("--pages", metavar="LIST", help="Which pages of a PDF or TIFF, such as 1,4-6,9-."),
    click.option("--kind", type=KIND, help="The kind of puzzle in the picture."),
    SIZE,
    click.option("--ocr", type=OCR, default="builtin", help="What reads the digits."),
)
JOB_OPTIONS = (
    *READING_OPTIONS,
    click.option("--debug", type=Path, metavar="DIR", help="Write a picture of each stage here."),
    *(
        click.option(flag, name, multiple=True, metavar=example, help=f"Correct a reading: {text}.")
        for flag, name, example, text in (
            ("--set", "givens", "C4=3", "set a given; C4=. clears the cell"),
            ("--entry", "entries", "C4=3", "set what the player wrote"),
            ("--wall", "walls", "C4-C5", "put a wall between two cells"),
            ("--no-wall", "openings", "C4-C5", "take a wall away"),
        )
    ),
    click.option(
        "--grid", type=click.IntRange(1), metavar="N", help="Only this grid, or the one to correct."
    ),
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="puzzlelens %(version)s")
def app() -> None:
    """Read a Suguru, Sudoku or Jigsaw Sudoku from a picture, solve it and draw the solution."""


@dataclass
class Job:
    """What every command that reads puzzles takes.

    Its methods import late, so that --help and generate do not wait for OpenCV.
    """

    inputs: Sequence[str]
    as_json: bool
    timeout: float
    pages: str | None
    kind: str | None
    size: str | None
    ocr: "Ocr"
    debug: Path | None
    givens: Sequence[str]
    entries: Sequence[str]
    walls: Sequence[str]
    openings: Sequence[str]
    grid: int | None

    @property
    def corrects(self) -> bool:
        return any((self.givens, self.entries, self.walls, self.openings))

    def selection(self) -> "Selection":
        from .jobs.common.selection import Pages, Selection

        pages = None if self.pages is None else Pages.parse(self.pages)
        return Selection(pages, None if self.corrects else self.grid)

    def outputs(self, output: str | None, label: str, variant: str = "") -> "Outputs":
        from .jobs.common.outputs import Outputs

        return Outputs(self.inputs, output, label, self.selection(), variant)

    def pictures(
        self,
        output: str | None,
        no_picture: bool,
        label: str,
        clean: bool = False,
        variant: str = "",
    ) -> "Outputs | None":
        if output and no_picture:
            raise UsageError("-o and --no-picture cannot be used together")
        if no_picture:
            return None
        outputs = self.outputs(output, label, variant)
        return outputs.for_pictures("always" if clean else "typed" if output else "never")

    def events(
        self, task: "Task", pictures: "Outputs | None" = None, solve_typed: bool = True
    ) -> Iterator["Event"]:
        from .jobs.common.batch import run_batch
        from .jobs.common.reading import make_settings
        from .vision.settings import Corrections

        corrections = Corrections(self.givens, self.entries, self.walls, self.openings, self.grid)
        if corrections and len(self.inputs) > 1:
            raise UsageError("corrections apply to one input at a time")
        size = None if self.size is None else _size(self.size)
        settings = make_settings(self.kind, size, self.ocr, self.timeout, corrections)
        selection = self.selection()
        return run_batch(self.inputs, settings, task, pictures, self.debug, selection, solve_typed)


def _reading_command(command: Callable[..., Iterator["Event"]]) -> None:
    """Adds a command that takes a `Job`'s options besides its own, and reports its events."""

    @wraps(command)
    def run(**values: Any) -> NoReturn:  # noqa: ANN401
        from .jobs.report import report

        if values.get("output") == "":
            raise UsageError("-o is empty: it should name a file or a folder")
        job = Job(**{field.name: values.pop(field.name) for field in fields(Job)})
        sys.exit(report(command(job, **values), job.as_json))

    added = app.command(command.__name__.rstrip("_"), epilog=INPUTS_HELP)(run)
    for option in JOB_OPTIONS:
        option(added)


@_reading_command
@OUTPUT
@NO_PICTURE
def solve(job: Job, output: str | None, no_picture: bool) -> Iterator["Event"]:
    """Print the solution, and draw it on a picture as NAME.solved.EXT."""
    from .jobs.solve import SolveAnswer

    return job.events(SolveAnswer, job.pictures(output, no_picture, "solved"))


@_reading_command
@OUTPUT
@NO_PICTURE
def read(job: Job, output: str | None, no_picture: bool) -> Iterator["Event"]:
    """Print the puzzle as read, without its solution."""
    from .jobs.common.answer import Answer

    return job.events(Answer, job.pictures(output, no_picture or not output, "read"))


@_reading_command
@OUTPUT
@NO_PICTURE
def check(job: Job, output: str | None, no_picture: bool) -> Iterator["Event"]:
    """Say which entries are wrong, and ring them in NAME.checked.EXT."""
    from .jobs.check import CheckAnswer

    return job.events(CheckAnswer, job.pictures(output, no_picture, "checked"))


@_reading_command
@click.option("--gentle", is_flag=True, help="Say only where to look.")
@OUTPUT
@NO_PICTURE
@click.option("--clean", is_flag=True, help="Draw on a clean grid instead of the photo.")
@click.option("--step", type=click.IntRange(1), metavar="N", help="Draw only this step.")
@click.option("--trust", is_flag=True, help="Give a hint although the reading needs review.")
def hint(
    job: Job,
    gentle: bool,
    output: str | None,
    no_picture: bool,
    clean: bool,
    step: int | None,
    trust: bool,
) -> Iterator["Event"]:
    """Give the easiest next step and its reason. With -o, draw it."""
    from .jobs.hint import HintAnswer, HintOptions

    if (clean or step) and not output:
        raise UsageError("--clean and --step say what to draw, so they need -o")
    if gentle and step:
        raise UsageError("--gentle and --step cannot be used together")
    wishes = HintOptions(job.timeout, gentle, trust, step)
    variant = f"step {step}" if step else ""
    pictures = job.pictures(output, no_picture or not output, "hint", clean, variant)
    return job.events(lambda reading: HintAnswer(reading, wishes), pictures)


@_reading_command
@click.option("-o", "--output", metavar="PATH", help="An .html file, or a folder for them.")
@click.option("--unfold", is_flag=True, help="Give the reason for each single too.")
def explain(job: Job, output: str | None, unfold: bool) -> Iterator["Event"]:
    """Give every step from the givens to the solution. With -o, as an illustrated page."""
    from .jobs.explain import ExplainAnswer, with_pages

    events = job.events(lambda reading: ExplainAnswer(reading, job.timeout, not unfold))
    if not output:
        return events
    return with_pages(events, job.outputs(output, "explained").for_pages())


@_reading_command
def analyze(job: Job) -> Iterator["Event"]:
    """Give the grade, techniques needed, bands and canonical form."""
    from .jobs.analyze import AnalyzeAnswer

    return job.events(lambda reading: AnalyzeAnswer(reading, job.timeout))


@_reading_command
@click.option("--to", type=FORMAT, required=True, help="The format to write.")
@click.option("-o", "--output", metavar="PATH", help="A file or a folder, not standard output.")
@click.option("--no-check", is_flag=True, help="Do not solve typed puzzles, which is faster.")
def convert(job: Job, to: str, output: str | None, no_check: bool) -> Iterator["Event"]:
    """Write puzzles in another format: a file, a link or a drawing."""
    from .jobs.common.answer import Answer
    from .jobs.convert import Unchecked, converted

    outputs = job.outputs(output, "converted", to) if output and output != "-" else None
    if job.as_json and not outputs:
        raise UsageError("--json needs -o here; for records alone, use --to json")
    events = job.events(Unchecked if no_check else Answer, solve_typed=not no_check)
    return converted(events, to, outputs, job.as_json)


@_reading_command
@click.option("-o", "--output", required=True, metavar="FILE.pdf", help="The file to write.")
@click.option("--per-page", type=click.Choice([1, 2, 4, 6, 8]), default=4, help="Puzzles (4).")
@click.option("--paper", type=PAPER, default="a4", help="The size of a page (a4).")
@click.option("--answers", is_flag=True, help="Add pages of answers at the end.")
@click.option("--no-grades", is_flag=True, help="Leave out how hard each puzzle is.")
def print_(
    job: Job, output: str, per_page: int, paper: str, answers: bool, no_grades: bool
) -> Iterator["Event"]:
    """Make a PDF of puzzles to print, with their titles and grades."""
    from .jobs.print_ import Design, Graded, printed

    path = job.outputs(output, "sheets").sheets_path()
    events = job.events(lambda reading: Graded(reading, None if no_grades else job.timeout))
    return printed(events, path, Design(per_page, paper, answers), job.as_json)


@app.command(epilog=f"{INPUTS_HELP} A folder gives all the pictures and PDFs under it.")
@click.option("-o", "--output", type=Path, required=True, metavar="DIR", help="The collection.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes (one for each core).")
def digitize(
    inputs: Sequence[str],
    output: Path,
    jobs: int | None,
    as_json: bool,
    timeout: float,
    pages: str | None,
    kind: str | None,
    size: str | None,
    ocr: "Ocr",
) -> None:
    """Read books and folders into DIR: records, solved pictures and a report to review."""
    from .jobs import digitize as digitizing
    from .jobs.collection import closing_words, tasks
    from .jobs.common.selection import ALL_PAGES, Pages

    options = tasks.Options(kind, _size(size) if size else None, ocr, timeout)
    chosen = ALL_PAGES if pages is None else Pages.parse(pages)
    try:
        result = digitizing.digitize(inputs, output, options, chosen, jobs)
    except KeyboardInterrupt:
        click.echo("Stopped. The same command goes on from here.", err=True)
        sys.exit(INTERRUPTED)
    sys.exit(closing_words.conclude(result, output, as_json))


for _option in READING_OPTIONS:
    _option(digitize)


@app.command()
@click.argument("kind", type=KIND)
@SIZE
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many puzzles.")
@click.option("--seed", type=int, help="The same seed gives the same puzzles.")
@click.option("--grade", metavar="LABEL", help="easy, medium, hard, expert or extreme.")
@JSON
def generate(
    kind: str,
    size: str | None,
    count: int,
    seed: int | None,
    grade: str | None,
    as_json: bool,
) -> None:
    """Make new puzzles, each with exactly one solution."""
    from .formats.native import puzzle_fields

    rows, cols = engine.kind_named(kind).usual_size if size is None else _size(size)
    seeds = random.Random(seed)
    for _ in range(count):
        facts: dict[str, object] = {"role": "puzzle", "status": "unique", "review": False}
        if grade is None:
            puzzle = engine.generate(kind, rows, cols, seeds.getrandbits(48))
        else:
            from .engine import tutor

            puzzle = tutor.generate_graded(kind, rows, cols, seeds.getrandbits(48), grade.lower())
            facts["grade"] = asdict(tutor.grade(puzzle, math.inf))
        click.echo(
            json.dumps(puzzle_fields(puzzle) | facts) if as_json else grid_text(puzzle) + "\n"
        )


@app.command()
@click.argument("folder", required=False, type=Path, metavar="[DIR]")
@click.option("--port", type=click.IntRange(0, 65535), default=8417, help="The port (8417).")
@click.option("--lan", is_flag=True, help="Let a phone on this network in, with a QR code.")
@click.option("--timeout", default=10.0, help="Seconds of search for each puzzle (10).")
def serve(folder: Path | None, port: int, lan: bool, timeout: float) -> None:
    """Start the helper page. With DIR, also review that digitized collection."""
    from .web import server

    server.serve(folder, port, lan, timeout, announce=lambda text: click.echo(text, err=True))


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,6})\s*(?:[xX×*]\s*(\d{1,6})\s*)?", text)
    if not match:
        raise UsageError(f"--size should be rows and columns, such as 9x9, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def main() -> None:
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
