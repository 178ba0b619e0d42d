"""The command line: arguments, printing and exit codes."""

import io
import json
import random
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from . import __version__, engine
from .engine.errors import PuzzleLensError, UsageError

if TYPE_CHECKING:
    from .jobs.report import Command

app = typer.Typer(
    help="Read a Suguru, Sudoku or Jigsaw Sudoku from a picture, solve it and draw the solution.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

USUAL_SIZES = {"suguru": "8x8", "sudoku": "9x9", "jigsaw": "9x9"}
CORRECTIONS = "Correcting a misreading"

Json = Annotated[bool, typer.Option("--json", help="Print one JSON record a line.")]
Size = Annotated[str | None, typer.Option(metavar="RxC", help="Rows and columns, such as 9x9.")]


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


def _reading_command(command: "Command") -> Callable[..., None]:
    """`solve`, `read` and `check` take the same options and differ in what they show."""

    def run(
        inputs: Annotated[
            list[str],
            typer.Argument(
                metavar="INPUT...",
                help="Pictures, PDFs, puzzle files, pasted Sudoku lines, or - for standard input.",
            ),
        ],
        output: Annotated[
            str | None,
            typer.Option("--output", "-o", metavar="PATH", help="The picture's file or folder."),
        ] = None,
        no_picture: Annotated[bool, typer.Option("--no-picture", help="Write no picture.")] = False,
        as_json: Json = False,
        kind: Annotated[
            engine.Kind | None,
            typer.Option(case_sensitive=False, help="The kind of puzzle in the picture."),
        ] = None,
        size: Size = None,
        ocr: Annotated[
            Literal["builtin", "tesseract"],
            typer.Option(case_sensitive=False, help="What reads the digits."),
        ] = "builtin",
        timeout: Annotated[float, typer.Option(help="Seconds of search for each puzzle.")] = 10.0,
        debug: Annotated[
            Path | None, typer.Option(metavar="DIR", help="Write a picture of each stage here.")
        ] = None,
        givens: Annotated[
            list[str] | None, _correction("--set", "C4=3", "Set a given; C4=. clears the cell.")
        ] = None,
        entries: Annotated[
            list[str] | None, _correction("--entry", "C4=3", "Set what the player wrote.")
        ] = None,
        walls: Annotated[
            list[str] | None, _correction("--wall", "C4-C5", "Put a wall between two cells.")
        ] = None,
        openings: Annotated[
            list[str] | None, _correction("--no-wall", "C4-C5", "Take a wall away.")
        ] = None,
        grid: Annotated[
            int | None, _correction("--grid", "N", "Which grid of the page to correct.")
        ] = None,
    ) -> None:
        # Imported here, so that --help and generate do not wait for OpenCV.
        from .jobs.batch import run_batch
        from .jobs.outputs import Outputs
        from .jobs.reading import make_settings
        from .jobs.report import report
        from .vision.corrections import Corrections

        corrections = Corrections(givens or (), entries or (), walls or (), openings or (), grid)
        if corrections and len(inputs) > 1:
            raise UsageError("corrections apply to one input at a time")
        if output and no_picture:
            raise UsageError("-o and --no-picture cannot be used together")
        settings = make_settings(kind, _size(size) if size else None, ocr, timeout, corrections)
        label = {"solve": "solved", "read": "read", "check": "checked"}[command]
        wanted = output or (command != "read" and not no_picture)
        outputs = Outputs(inputs, output, label) if wanted else None
        show = "solution" if command == "solve" else "mistakes" if command == "check" else "doubts"
        raise typer.Exit(
            report(run_batch(inputs, settings, show, outputs, debug), command, as_json)
        )

    return run


app.command("solve", help="Print the solution, and draw it on a picture as NAME.solved.EXT.")(
    _reading_command("solve")
)
app.command("read", help="Print the puzzle as read, without its solution.")(
    _reading_command("read")
)
app.command("check", help="Say which entries are wrong, and ring them in NAME.checked.EXT.")(
    _reading_command("check")
)


@app.command()
def generate(
    kind: Annotated[engine.Kind, typer.Argument(case_sensitive=False)],
    size: Size = None,
    count: Annotated[int, typer.Option(min=1, help="How many puzzles.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same puzzles.")] = None,
    as_json: Json = False,
) -> None:
    """Make new puzzles, each with exactly one solution."""
    from .formats.native import puzzle_fields
    from .formats.terminal import grid_text

    rows, cols = _size(size or USUAL_SIZES[kind])
    seeds = random.Random(seed)
    for _ in range(count):
        puzzle = engine.generate(kind, rows, cols, seeds.getrandbits(48))
        facts = {"role": "puzzle", "status": "unique", "review": False}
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
    try:
        app(prog_name="puzzlelens")
    except PuzzleLensError as error:
        typer.echo(f"puzzlelens: {error}", err=True)
        sys.exit(error.exit_code)
    except OSError as error:
        typer.echo(f"puzzlelens: cannot write the results: {error.strerror}", err=True)
        sys.exit(PuzzleLensError.exit_code)
