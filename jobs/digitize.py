"""`digitize`: bring a collection up to date with its inputs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from ..engine import Puzzle
from ..engine.errors import MissingProgramError, PuzzleLensError, UsageError
from ..vision.titles.words import has_tesseract
from .collection.corrections import Corrections
from .collection.folder import RECORDS, REPORT, Folder
from .collection.identity import assign_ids
from .collection.moves import drop_departed, follow_moves
from .collection.pictures import Pictures
from .collection.publishing import publish
from .collection.sources import Sources, gather, refuse_outputs
from .collection.store import File, Part, Store
from .collection.summary import Summary
from .collection.tasks import Done, Open, Opened, Options, Read
from .collection.upgrading import writable_store
from .common.record import error_fields
from .common.selection import ALL_PAGES, Pages, natural_order
from .common.wording import printable
from .common.workers import Workers, core_count

Item = TypeVar("Item")
Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]
"""Passes on so many items, while it shows how far they have come under a label."""
Work = Callable[[Sequence[Any], str], Iterable[Any]]
"""Has the workers do these tasks, and gives each with its result."""

MOST_WAITING = 8  # Results for each worker that may wait for an earlier page.
NO_TESSERACT = (
    "Tesseract is not installed, so the titles and levels in pictures were skipped. "
    "Install it and run this again to add them."
)


@dataclass(frozen=True)
class Result:
    path: Path
    summary: Summary
    """Of the whole collection."""
    read: int
    """How many pages, and files without pages, this run read."""
    kept: int
    """How many of those asked for had been read before."""
    passed_over: int
    notes: Sequence[str] = ()
    """About options that only some of the inputs could take, and about skipped titles."""

    def lines(self) -> list[str]:
        kept = f", {self.kept} unchanged" * bool(self.kept)
        others = f" Other files passed over: {self.passed_over}." * bool(self.passed_over)
        work = f"Pages and files: {self.read} read now{kept}.{others}"
        lines = [*self.summary.figures(), work, *self.notes]
        if self.summary.failures:
            lines.append(f"{len(self.summary.failures)} failed, as listed above.")
        lines.append(f"Wrote {self.path / RECORDS} and {self.path / REPORT}")
        return [printable(line) for line in lines]

    def records(self) -> Iterator[bytes]:
        with (self.path / RECORDS).open("rb") as lines:
            yield from lines


def run(
    inputs: Sequence[str],
    path: Path,
    options: Options,
    pages: str | None = None,
    jobs: int | None = None,
    progress: Progress = lambda items, _, __: items,
) -> Result:
    # Bad options are refused before anything is written.
    chosen = ALL_PAGES if pages is None else Pages.parse(pages)
    options.settings()
    folder, jobs = Folder(path), jobs or core_count()
    refuse_outputs(inputs, folder)
    folder.create()
    with writable_store(folder) as store:
        update = _Update(folder, store, gather(inputs, folder), options, chosen)
        with closing(Workers(options.patience)) as workers:

            def work(tasks: Sequence[Any], label: str) -> Iterable[Any]:
                return progress(workers.results(tasks, jobs), len(tasks), label)

            update.open_files(work)
            update.read_parts(work, jobs)
        drop_departed(store, update.sources, update.corrections)
        summary = publish(folder, store, options.timeout)
    read = {(task.file.key, task.file.page(task.number)) for task in update.tasks}
    return Result(path, summary, len(read), update.kept, update.sources.passed_over, update.notes)


class _Update:
    def __init__(
        self, folder: Folder, store: Store, sources: Sources, options: Options, pages: Pages
    ) -> None:
        self.store, self.sources, self.options, self.pages = store, sources, options, pages
        self.pictures = Pictures(folder, store)
        self.corrections = Corrections(folder, options.timeout)
        self.tasks: list[Read] = []
        self.kept = 0
        self.notes: list[str] = []

    def open_files(self, work: Work) -> None:
        """Finds what is left to read. The store changes at one stroke, at the end."""
        self._forget_missing_programs()
        known = {file.key: file for file in self.store.files()}
        sources = sorted(self.sources.found.values(), key=lambda each: natural_order(each.name))
        files: dict[str, File] = {}
        for source in sources:
            if (file := known.get(source.key)) and self._is_settled(file, source.stamp):
                files[source.key] = replace(file, name=source.name)
        tasks = [Open(source, self.options) for source in sources if source.key not in files]
        batches = {}
        for task, opened in work(tasks, "Opening"):
            source = task.source
            if fault := opened.fault if isinstance(opened, Opened) else opened:
                self.sources.failures.append((source.name, error_fields(fault)))
            if isinstance(opened, Opened):
                # Without a stamp it is opened on every run, and its fault is listed again.
                state = "" if fault else source.stamp, opened.digest, opened.parts, opened.paged
                files[source.key] = File(source.key, source.name, "", *state)
                batches[source.key] = opened.batches
        given = [files[source.key] for source in sources if source.key in files]
        typed = [file for file in given if self._is_typed(file, batches.get(file.key))]
        self._check_options(given, typed)
        for file in follow_moves(self.store, given):
            self._plan(file, known.get(file.key), batches.get(file.key, ()))
        self.store.set_failures(self.sources.failures)
        self.store.commit()

    def read_parts(self, work: Work, jobs: int) -> None:
        results = work(self.tasks, "Reading")
        for task, done in _in_order(self.tasks, results, MOST_WAITING * jobs):
            before = self.store.part(task.file, task.number)
            if isinstance(done, PuzzleLensError):
                # What an earlier run read stays.
                part = replace(before or Part(task.number), error=error_fields(done))
            else:
                part = self._settle(task.file, done, before)
                if part.awaits_tesseract and NO_TESSERACT not in self.notes:
                    self.notes.append(NO_TESSERACT)
            self.store.put_part(task.file, part)
            self.store.commit()

    def _settle(self, file: File, done: Done, before: Part | None) -> Part:
        """Gives a new reading its ids, corrections and pictures, before it counts as read."""
        part = done.part
        if done.crops:
            assign_ids(self.store, file, part, done.look, done.size, self.corrections)
        if before and before.digest == part.digest:
            found = {grid.id for grid in part.grids}
            missed = (g for g in before.grids if g.id in self.corrections and g.id not in found)
            part.grids += (replace(grid, missed=True) for grid in missed)
        if any(grid.missed for grid in part.grids):
            part.note, part.outdated = None, True
        self.corrections.apply(part)
        self.pictures.save(file, part, done.crops, done.solved)
        return part

    def _forget_missing_programs(self) -> None:
        """Such a failure was the installation's and not the page's, and may be mended by now."""
        for file, part in self.store.parts_failed_with(MissingProgramError.code):
            if part.digest or part.grids:
                self.store.put_part(file, replace(part, error=None))
            else:
                self.store.drop_part(file, part)

    def _is_settled(self, file: File, stamp: str) -> bool:
        """Whether the store has all that opening the file would tell."""
        if file.stamp != stamp:
            return False
        parts = self.store.parts(file)
        return file.paged or sum(self._is_finished(file, part) for part in parts) == file.parts

    def _is_finished(self, file: File, part: Part) -> bool:
        """A part that failed, or whose pictures were deleted, is read again."""
        is_current = (part.digest, part.settings) == (file.digest, str(self.options))
        is_current &= not (part.awaits_tesseract and has_tesseract())
        return is_current and not part.error and self.pictures.are_whole(part)

    def _is_typed(self, file: File, batches: Sequence[Sequence[Puzzle]] | None) -> bool:
        if batches is not None or file.paged:
            return bool(batches)
        part = self.store.part(file, 1)
        return bool(part and any(not grid.nodes for grid in part.grids))

    def _check_options(self, given: Sequence[File], typed: Sequence[File]) -> None:
        """An option that no input can take is refused, and one that only some can is remarked."""
        if self.pages != ALL_PAGES and (whole := sum(not file.paged for file in given)):
            # A single picture is its own first page.
            if whole == len(given) and (typed or min(self.pages.ranges)[0] > 1):
                raise UsageError("--pages is for PDFs and TIFFs with pages, and no input is one")
            self.notes.append(f"--pages left whole the files without pages: {whole}.")
        if self.options.ocr != Options.ocr and typed:
            if len(typed) == len(given):
                raise UsageError("--ocr is for pictures, and every input is typed")
            self.notes.append(f"--ocr did not apply to the typed files: {len(typed)}.")

    def _plan(self, file: File, before: File | None, batches: Sequence[Sequence[Puzzle]]) -> None:
        """What was read of a file before it changed is read again, asked for or not."""
        wanted = []
        try:
            wanted = (self.pages if file.paged else ALL_PAGES).among(file.parts)
        except UsageError as error:
            self.sources.failures.append((file.name, error_fields(error)))
        if before and before.digest and self.store.part(file, before.parts):
            # Pages that were put in may have pushed its last ones to new numbers.
            for number in range(before.parts + 1, file.parts + 1):
                if not self.store.part(file, number):
                    unread = Part(number, digest=before.digest, settings=str(self.options))
                    self.store.put_part(file, unread)
        left = dict.fromkeys(wanted, self.options)
        for part in self.store.parts(file):
            if part.number > file.parts:
                self.store.drop_part(file, part)
            elif part.number in left and self._is_finished(file, part):
                del left[part.number]
            elif part.digest and part.digest != file.digest:
                left.setdefault(part.number, Options.parse(part.settings))
        self.kept += len(set(wanted) - set(left)) if file.paged else not left
        for number, options in sorted(left.items()):
            self.tasks.append(Read(file, number, options, batches[number - 1] if batches else ()))


def _in_order(
    tasks: Sequence[Read], results: Iterable[tuple[Read, Item]], most: int
) -> Iterator[tuple[Read, Item]]:
    """The first copy of a page names its grids, so which is first must not be left to chance."""
    turns = {id(task): turn for turn, task in enumerate(tasks)}
    waiting: dict[int, tuple[Read, Item]] = {}
    due = 0
    for task, result in results:
        waiting[turns[id(task)]] = task, result
        while waiting and (min(waiting) <= due or len(waiting) > most):
            due = max(due, min(waiting) + 1)
            yield waiting.pop(min(waiting))
