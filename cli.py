"""The command line: arguments, printing and exit codes."""

import inspect
import io
import json
import math
import random
import re
import sys
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NoReturn

import typer

from . import __version__, engine
from .engine.errors import PuzzleLensError, UsageError

if TYPE_CHECKING:
    from .jobs.batch import Event, Task
    from .jobs.outputs import Clean, Outputs

app = typer.Typer(
    help="Read a Suguru, Sudoku or Jigsaw Sudoku from a picture, solve it and draw the solution.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

USUAL_SIZES = {"suguru": "8x8", "sudoku": "9x9", "jigsaw": "9x9"}
SIZE_HELP = "Rows and columns, such as 9x9."
READING = "Reading a picture"
CORRECTIONS = "Correcting a misreading"

Json = Annotated[bool, typer.Option("--json", help="Print one JSON record a line.")]
Output = Annotated[
    str | None, typer.Option("--output", "-o", metavar="PATH", help="The picture's file or folder.")
]
NoPicture = Annotated[bool, typer.Option("--no-picture", help="Write no picture.")]


def _reading(text: str, metavar: str | None = None) -> object:
    return typer.Option(metavar=metavar, help=text, case_sensitive=False, rich_help_panel=READING)


def _correction(name: str, metavar: str, text: str) -> object:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel=CORRECTIONS)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"puzzlelens {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_show_version)
    ] = False,
) -> None:
    pass


@dataclass
class Job:
    """What every command that reads puzzles takes.

    Its methods import late, so that --help and generate do not wait for OpenCV.
    """

    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT...",
            help="Pictures, PDFs, puzzle files, pasted Sudoku lines, or - for standard input.",
        ),
    ]
    as_json: Json = False
    timeout: Annotated[float, typer.Option(help="Seconds of search for each puzzle.")] = 10.0
    kind: Annotated[engine.Kind | None, _reading("The kind of puzzle in the picture.")] = None
    size: Annotated[str | None, _reading(SIZE_HELP, "RxC")] = None
    ocr: Annotated[Literal["builtin", "tesseract", "both"], _reading("What reads the digits.")] = (
        "builtin"
    )
    debug: Annotated[Path | None, _reading("Write a picture of each stage here.", "DIR")] = None
    givens: Annotated[
        list[str] | None, _correction("--set", "C4=3", "Set a given; C4=. clears the cell.")
    ] = None
    entries: Annotated[
        list[str] | None, _correction("--entry", "C4=3", "Set what the player wrote.")
    ] = None
    walls: Annotated[
        list[str] | None, _correction("--wall", "C4-C5", "Put a wall between two cells.")
    ] = None
    openings: Annotated[
        list[str] | None, _correction("--no-wall", "C4-C5", "Take a wall away.")
    ] = None
    grid: Annotated[
        int | None, _correction("--grid", "N", "Which grid of the page to correct.")
    ] = None

    def pictures(
        self, output: str | None, no_picture: bool, label: str, clean: "Clean" = "never"
    ) -> "Outputs | None":
        from .jobs.outputs import Outputs

        if output and no_picture:
            raise UsageError("-o and --no-picture cannot be used together")
        return None if no_picture else Outputs.for_pictures(self.inputs, output, label, clean)

    def events(self, task: "Task", pictures: "Outputs | None" = None) -> Iterator["Event"]:
        from .jobs.batch import run_batch
        from .jobs.reading import make_settings
        from .vision.corrections import Corrections

        corrections = Corrections(
            self.givens or (), self.entries or (), self.walls or (), self.openings or (), self.grid
        )
        if corrections and len(self.inputs) > 1:
            raise UsageError("corrections apply to one input at a time")
        size = _size(self.size) if self.size else None
        settings = make_settings(self.kind, size, self.ocr, self.timeout, corrections)
        return run_batch(self.inputs, settings, task, pictures, self.debug)


def _reading_command(command: Callable[..., Iterator["Event"]]) -> None:
    """Adds a command that takes a `Job`'s options besides its own, and reports its events."""
    shared = inspect.signature(Job).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    def run(**values: Any) -> NoReturn:  # noqa: ANN401
        from .jobs.report import report

        job = Job(**{name: values.pop(name) for name in shared})
        raise typer.Exit(report(command(job, **values), job.as_json))

    inputs, *options = shared.values()
    vars(run)["__signature__"] = inspect.Signature([inputs, *own, *options])
    app.command(command.__name__, help=command.__doc__)(run)


@_reading_command
def solve(job: Job, output: Output = None, no_picture: NoPicture = False) -> Iterator["Event"]:
    """Print the solution, and draw it on a picture as NAME.solved.EXT."""
    from .jobs.answers import Solved

    return job.events(Solved, job.pictures(output, no_picture, "solved"))


@_reading_command
def read(job: Job, output: Output = None, no_picture: NoPicture = False) -> Iterator["Event"]:
    """Print the puzzle as read, without its solution."""
    from .jobs.answers import Answer

    return job.events(Answer, job.pictures(output, no_picture or not output, "read"))


@_reading_command
def check(job: Job, output: Output = None, no_picture: NoPicture = False) -> Iterator["Event"]:
    """Say which entries are wrong, and ring them in NAME.checked.EXT."""
    from .jobs.answers import Checked

    return job.events(Checked, job.pictures(output, no_picture, "checked"))


@_reading_command
def hint(
    job: Job,
    gentle: Annotated[bool, typer.Option("--gentle", help="Say only where to look.")] = False,
    output: Output = None,
    no_picture: NoPicture = False,
    clean: Annotated[
        bool, typer.Option("--clean", help="Draw on a clean grid instead of the photo.")
    ] = False,
    step: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Draw only this step of the hint.")
    ] = None,
    trust: Annotated[
        bool, typer.Option("--trust", help="Give a hint although the reading needs review.")
    ] = False,
) -> Iterator["Event"]:
    """Give the easiest next step and its reason. With -o, draw it."""
    from .jobs.hinted import Hinted, Wishes

    if (clean or step) and not output:
        raise UsageError("--clean and --step say what to draw, so they need -o")
    if gentle and step:
        raise UsageError("--gentle and --step cannot be used together")
    wishes = Wishes(job.timeout, gentle, trust, step)
    pictures = job.pictures(
        output, no_picture or not output, "hint", "always" if clean else "typed"
    )
    return job.events(lambda reading: Hinted(reading, wishes), pictures)


@_reading_command
def explain(
    job: Job,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="An .html file, or a folder for them."),
    ] = None,
    unfold: Annotated[
        bool, typer.Option("--unfold", help="Give the reason for each single too.")
    ] = False,
) -> Iterator["Event"]:
    """Give every step from the givens to the solution. With -o, as an illustrated page."""
    from .jobs.explained import Explained, with_pages
    from .jobs.outputs import Outputs

    events = job.events(lambda reading: Explained(reading, job.timeout, not unfold))
    if not output:
        return events
    return with_pages(events, Outputs.for_pages(job.inputs, output, "explained"))


@_reading_command
def analyze(job: Job) -> Iterator["Event"]:
    """Give the grade, the techniques needed, the band structure and the canonical form."""
    from .jobs.analyzed import Analyzed

    return job.events(lambda reading: Analyzed(reading, job.timeout))


@app.command("generate")
def generate(
    kind: Annotated[engine.Kind, typer.Argument(case_sensitive=False)],
    size: Annotated[str | None, typer.Option(metavar="RxC", help=SIZE_HELP)] = None,
    count: Annotated[int, typer.Option(min=1, help="How many puzzles.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same puzzles.")] = None,
    grade: Annotated[
        str | None, typer.Option(metavar="LABEL", help="easy, medium, hard, expert or extreme.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Make new puzzles, each with exactly one solution."""
    from .formats.native import puzzle_fields
    from .formats.terminal import grid_text

    rows, cols = _size(size or USUAL_SIZES[kind])
    seeds = random.Random(seed)
    for _ in range(count):
        facts: dict[str, object] = {"role": "puzzle", "status": "unique", "review": False}
        if grade is None:
            puzzle = engine.generate(kind, rows, cols, seeds.getrandbits(48))
        else:
            from .engine import tutor

            puzzle = tutor.generate_graded(kind, rows, cols, seeds.getrandbits(48), grade.lower())
            facts["grade"] = asdict(tutor.grade(puzzle, math.inf))
        typer.echo(
            json.dumps(puzzle_fields(puzzle) | facts) if as_json else grid_text(puzzle) + "\n"
        )


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,6})\s*(?:[xX×*]\s*(\d{1,6})\s*)?", text)
    if not match:
        raise UsageError(f"--size should be rows and columns, such as 9x9, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that lacks the box characters still gets the digits.
        sys.stdout.reconfigure(errors="replace")
    # Typer builds each command's parser at every start, so it gets only the one that is named.
    chosen = copy(app)
    named = [each for each in app.registered_commands if [each.name] == sys.argv[1:2]]
    chosen.registered_commands = named or app.registered_commands
    try:
        chosen(prog_name="puzzlelens")
    except PuzzleLensError as error:
        typer.echo(f"puzzlelens: {error}", err=True)
        sys.exit(error.exit_code)
    except OSError as error:
        typer.echo(f"puzzlelens: cannot write the results: {error.strerror}", err=True)
        sys.exit(PuzzleLensError.exit_code)
