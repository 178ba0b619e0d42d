"""What every command that reads puzzles is asked: its inputs, and the options that all share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...engine.errors import UsageError
from ...vision.settings import Corrections
from .batch import Event, Task, run_batch
from .outputs import Outputs, View
from .reading import Ocr, make_settings
from .selection import Pages, Selection


@dataclass(frozen=True)
class Drawing:
    """The options of a command that draws."""

    output: str | None = None
    no_picture: bool = False
    crop: bool = False
    clean: bool = False

    @property
    def view(self) -> View:
        if self.crop and self.clean:
            raise UsageError("--crop and --clean cannot be used together")
        return "crop" if self.crop else "clean" if self.clean else "photo"


@dataclass(frozen=True)
class Request:
    inputs: Sequence[str]
    as_json: bool
    timeout: float
    pages: str | None
    kind: str | None
    size: tuple[int, int] | None
    ocr: Ocr
    debug: Path | None
    givens: Sequence[str]
    entries: Sequence[str]
    walls: Sequence[str]
    openings: Sequence[str]
    clues: Sequence[str]
    grid: int | None

    @property
    def corrections(self) -> Corrections:
        return Corrections(
            self.givens, self.entries, self.walls, self.openings, self.grid, self.clues
        )

    @property
    def selection(self) -> Selection:
        pages = None if self.pages is None else Pages.parse(self.pages)
        return Selection(pages, None if self.corrections else self.grid)

    @property
    def is_plain(self) -> bool:
        """Whether no option narrows, corrects or checks what the inputs hold."""
        asked = self.pages, self.kind, self.size, self.debug, self.grid
        is_usual = self.ocr == "builtin" and self.timeout > 0 and not self.corrections
        return is_usual and all(option is None for option in asked)

    def outputs(self, output: str | None, label: str, variant: str = "") -> Outputs:
        return Outputs(self.inputs, output, label, self.selection, variant)

    def pictures(
        self, drawing: Drawing, label: str, variant: str = "", is_usual: bool = True
    ) -> Outputs | None:
        """Where to draw, if at all. Without -o, only a command for which that `is_usual` does."""
        view = drawing.view
        if drawing.no_picture and (drawing.output or view != "photo"):
            flag = "-o" if drawing.output else f"--{view}"
            raise UsageError(f"{flag} and --no-picture cannot be used together")
        if not drawing.output and not is_usual and view != "photo":
            raise UsageError("--crop and --clean say what to draw on, so they need -o")
        if drawing.no_picture or not (drawing.output or is_usual):
            return None
        outputs = self.outputs(drawing.output, label, variant + view * (view != "photo"))
        return outputs.for_pictures(view, draws_typed=bool(drawing.output or drawing.clean))

    def events(
        self,
        task: Task,
        pictures: Outputs | None = None,
        solve_typed: bool = True,
        only: str | None = None,
    ) -> Iterator[Event]:
        """Reads the inputs, gives each grid to `task`, and draws its answers."""
        if self.corrections and len(self.inputs) > 1:
            raise UsageError("corrections apply to one input at a time")
        settings = make_settings(self.kind, self.size, self.ocr, self.timeout, self.corrections)
        return run_batch(
            self.inputs, settings, task, pictures, self.debug, self.selection, solve_typed, only
        )
