"""The work of `digitize`: bring a collection up to date with its inputs."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import click

from ...engine import Puzzle
from ...engine.errors import PuzzleLensError, UsageError
from ...formats.atomic import write_atomically
from ..outputs import stems
from ..pages import ALL_PAGES, Pages
from ..record import error_fields
from .folder import Folder
from .publishing import publish
from .sources import Source, Sources, gather, refuse_outputs
from .store import File, Part, Store, natural_order, open_store
from .summary import Summary
from .tasks import Done, Open, Opened, Options, Read
from .workers import Workers, core_count

Item = TypeVar("Item")


@dataclass(frozen=True)
class Result:
    summary: Summary
    """Of the whole collection."""
    read: int
    """How many pages, and files without pages, this run read."""
    kept: int
    """How many of those asked for had been read before."""
    passed_over: int


def digitize(
    inputs: Sequence[str],
    path: Path,
    options: Options,
    pages: Pages = ALL_PAGES,
    jobs: int | None = None,
) -> Result:
    options.settings()  # Refuses bad ones before anything is written.
    folder = Folder(path)
    refuse_outputs(inputs, folder)
    folder.create()
    with folder.locked(), open_store(folder, create=True) as store:
        run = _Run(folder, store, gather(inputs, folder), options, pages)
        with closing(Workers(jobs or core_count(), options.patience)) as workers:
            run.open_files(workers)
            run.read_parts(workers)
        summary = publish(folder, store, options.timeout)
    read = {(task.file.key, task.file.page(task.number)) for task in run.tasks}
    return Result(summary, len(read), run.kept, run.sources.passed_over)


class _Run:
    def __init__(
        self, folder: Folder, store: Store, sources: Sources, options: Options, pages: Pages
    ) -> None:
        self.folder, self.store, self.sources = folder, store, sources
        self.options, self.pages = options, pages
        self.known = {file.key: file for file in store.files()}
        self.tasks: list[Read] = []
        self.kept = 0

    def open_files(self, workers: Workers) -> None:
        """Finds what is left to read. The store changes at one stroke, at the end."""
        sources = sorted(self.sources.found.values(), key=lambda each: natural_order(each.name))
        tasks = [Open(source) for source in sources if not self._is_settled(source)]
        results = _progress(workers.run(tasks), len(tasks), "Opening")
        opened = {task.source.key: result for task, result in results}
        self._forget_departed(opened)
        taken = {file.stem.casefold() for file in self.known.values()}
        for source in sources:
            self._enter(source, opened.get(source.key), taken)
        self.store.set_failures(self.sources.failures)
        self.store.commit()

    def read_parts(self, workers: Workers) -> None:
        for task, done in _progress(workers.run(self.tasks), len(self.tasks), "Reading"):
            if isinstance(done, PuzzleLensError):
                done = Done(Part(task.number, error=error_fields(done)))
            # The pictures come first: the part counts as read once it is in the store.
            for id, data in done.crops.items():
                write_atomically(self.folder.crop(id), data)
            if done.solved:
                name = task.file.solved_name(task.number)
                write_atomically(self.folder.solved(name), done.solved)
            self.store.put_part(task.file, done.part)

    def _is_settled(self, source: Source) -> bool:
        """Whether the store has all that opening the file would tell."""
        file = self.known.get(source.key)
        if not file or (file.stamp, file.settings) != (source.stamp, str(self.options)):
            return False
        return file.paged or len(self._finished(file)) == file.parts

    def _finished(self, file: File) -> set[int]:
        """A part that failed, or whose pictures were deleted, is read again."""
        return {
            part.number
            for part in self.store.parts(file)
            if not part.error
            and (not part.drawn or self.folder.solved(file.solved_name(part.number)).exists())
            and all(self.folder.crop(grid.id).exists() for grid in part.grids if grid.nodes)
        }

    def _forget_departed(self, opened: dict[str, Opened | PuzzleLensError]) -> None:
        """Earlier inputs stay, unless they failed, moved, or left a folder that was given."""
        arrivals: dict[str, list[Source]] = {}
        for key, result in opened.items():
            if isinstance(result, Opened):
                arrivals.setdefault(result.digest, []).append(self.sources.found[key])
        for file in [file for file in self.known.values() if file.key not in self.sources.found]:
            path, copies = Path(file.key), arrivals.get(file.digest, [])
            was_looked_for = any(map(path.is_relative_to, self.sources.searched))
            is_replaced = any(copy.name == file.name for copy in copies)
            has_left = is_replaced or ((copies or was_looked_for) and _is_gone(path))
            if has_left:
                self._hand_over(file, copies)
            if has_left or all(part.error for part in self.store.parts(file)):
                self.store.drop_file(self.known.pop(file.key))

    def _hand_over(self, file: File, copies: Sequence[Source]) -> None:
        """A file that moved need not be read again, unless its pictures need a new name."""
        keys = (copy.key for copy in copies if Path(copy.name).name == Path(file.name).name)
        if key := min((key for key in keys if key not in self.known), default=None):
            self.known[key] = replace(file, key=key)
            self.store.move_parts(file, self.known[key])

    def _enter(
        self, source: Source, opened: Opened | PuzzleLensError | None, taken: set[str]
    ) -> None:
        file = self.known.get(source.key)
        if isinstance(opened, PuzzleLensError):
            self.sources.failures.append((source.name, error_fields(opened)))
            if file and file.stamp != source.stamp:
                self.store.drop_file(file)
            return
        if opened:
            stem = file.stem if file else _free_stem(source.name, taken)
            state = opened.digest, str(self.options)
            if file and (file.digest, file.settings) != state:
                self.store.drop_file(file)
            # Without a stamp it is opened on every run, and its fault is listed again.
            stamp = "" if opened.fault else source.stamp
            file = File(source.key, source.name, stem, stamp, *state, opened.parts, opened.paged)
            if opened.fault:
                self.sources.failures.append((source.name, error_fields(opened.fault)))
        if file:
            self._plan(replace(file, name=source.name), opened.batches if opened else ())

    def _plan(self, file: File, batches: Sequence[Sequence[Puzzle]]) -> None:
        self.store.put_file(file)
        try:
            wanted = (self.pages if file.paged else ALL_PAGES).among(file.parts)
        except UsageError as error:
            self.sources.failures.append((file.name, error_fields(error)))
            return
        left = sorted(set(wanted) - self._finished(file))
        self.kept += len(wanted) - len(left) if file.paged else not left
        self.tasks += [Read(file, n, self.options, batches[n - 1] if batches else ()) for n in left]


def _is_gone(path: Path) -> bool:
    """A file in a folder that is closed to us may well be there."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _free_stem(name: str, taken: set[str]) -> str:
    """Without dots, so that no stem looks like another's with a page number."""
    choices = (stem.replace(".", "-") for stem in stems(name))
    stem = next(stem for stem in choices if stem.casefold() not in taken)
    taken.add(stem.casefold())
    return stem


def _progress(items: Iterable[Item], length: int, label: str) -> Iterator[Item]:
    hidden = not length or not sys.stderr.isatty()
    with click.progressbar(
        items, length, label, hidden, show_pos=True, width=0, file=sys.stderr
    ) as bar:
        yield from bar
