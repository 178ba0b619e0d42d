"""From the command's arguments to the files that they name."""

import hashlib
import os
import re
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ...engine.errors import UnreadableInputError, UsageError
from ...vision.picture.load import HEAD_BYTES, is_picture
from ..common.atomic import atomic_file
from ..common.inputs import STANDARD_INPUT, is_pasted
from ..common.outputs import SIGNATURE, stems
from ..common.record import Record, error_fields
from ..common.selection import natural_order
from .folder import CORRECTIONS, STATE, WRITTEN, Folder
from .store import File

# In a folder, a file of such a name is wanted even if it is too damaged to show its format.
PICTURE_SUFFIXES = frozenset(
    ".jpg .jpeg .png .webp .tif .tiff .gif .bmp .avif .heic .heif .pdf".split()  # noqa: SIM905
)
# How the other commands name a picture that they have drawn on.
_DRAWN_ON = re.compile(r".+\.(solved|checked|hint|read)\.\w+", re.DOTALL)


@dataclass(frozen=True)
class Source:
    name: str
    key: str
    """The file's real path."""
    stamp: str


@dataclass
class Sources:
    found: dict[str, Source] = field(default_factory=dict)
    """By key."""
    searched: list[Path] = field(default_factory=list)
    """The real paths of the folders that were given."""
    failures: list[tuple[str, Record]] = field(default_factory=list)
    passed_over: int = 0
    """How many files in those folders are not pictures, or are our own."""

    def add(self, name: str, path: Path) -> None:
        try:
            key = os.path.realpath(path)
            self.found.setdefault(key, Source(name, key, stamp_of(path)))
        except OSError as error:
            self.fail(name, error)

    def fail(self, name: str, error: OSError) -> None:
        fault = UnreadableInputError(str(error.strerror).lower())
        self.failures.append((name, error_fields(fault)))


def refuse_outputs(inputs: Sequence[str], folder: Folder) -> None:
    written = [Path(os.path.realpath(folder.path / name)) for name in WRITTEN]
    for name in inputs:
        if any(map(Path(os.path.realpath(name)).is_relative_to, written)):
            raise UsageError(f"{name} is an input and will not be overwritten")


def gather(inputs: Sequence[str], folder: Folder) -> Sources:
    sources = Sources()
    for name in inputs:
        if os.path.isdir(name):  # noqa: PTH112
            _search(name, sources)
        elif name == STANDARD_INPUT or is_pasted(name) or _is_pipe(name):
            sources.add(name, _spooled(name, folder))
        else:
            sources.add(name, Path(name))
    return sources


def stamp_of(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def holds(file: File, digest: str) -> bool:
    """Whether the file is there with this content."""
    with suppress(OSError):
        path = Path(file.key)
        return (stamp_of(path), digest) == (file.stamp, file.digest) or digest_of(path) == digest
    return False


def is_gone(path: Path) -> bool:
    """A file in a folder that is closed to us may well be there."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def free_stem(name: str, taken: set[str]) -> str:
    """Without dots, so that no stem looks like another's with a page number."""
    choices = (stem.replace(".", "-") for stem in stems(name))
    stem = next(stem for stem in choices if stem.casefold() not in taken)
    taken.add(stem.casefold())
    return stem


def _search(top: str, sources: Sources) -> None:
    """Leaves out hidden files, and what `digitize` wrote. A link is followed once."""
    sources.searched.append(Path(os.path.realpath(top)))
    seen: set[str] = set()
    walk = os.walk(top, onerror=lambda error: sources.fail(error.filename, error), followlinks=True)
    for parent, folders, files in walk:
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        ours = (*WRITTEN, CORRECTIONS) if STATE in folders else ()
        for names in (folders, files):
            wanted = (name for name in names if not name.startswith(".") and name not in ours)
            names[:] = sorted(wanted, key=natural_order)
        for name in (os.path.join(parent, file) for file in files):  # noqa: PTH118
            if _may_be_picture(Path(name)) and not is_our_drawing(Path(name)):
                sources.add(name, Path(name))
            else:
                sources.passed_over += 1


def _may_be_picture(path: Path) -> bool:
    with suppress(OSError):
        if path.exists() and not path.is_file():
            return False
        if path.suffix.lower() not in PICTURE_SUFFIXES:
            with path.open("rb") as file:
                return is_picture(file.read(HEAD_BYTES))
    return path.suffix.lower() in PICTURE_SUFFIXES


def is_our_drawing(path: Path) -> bool:
    """Such as `solve` leaves beside a photo. Its solution would be read as a second puzzle."""
    with suppress(OSError):
        return bool(_DRAWN_ON.fullmatch(path.name)) and SIGNATURE.encode() in path.read_bytes()
    return False


def _is_pipe(name: str) -> bool:
    with suppress(OSError):
        return Path(name).is_fifo()
    return False


def _spooled(name: str, folder: Folder) -> Path:
    """A file for what can be read only once, named by its content so that a rerun knows it."""
    draft = folder.path / STATE / "incoming"
    with atomic_file(draft) as file:
        if name == STANDARD_INPUT:
            shutil.copyfileobj(sys.stdin.buffer, file)
        elif is_pasted(name):
            file.write(os.fsencode(name))
        else:
            with Path(name).open("rb") as pipe:
                shutil.copyfileobj(pipe, file)
    return draft.replace(draft.with_name(f"input-{digest_of(draft)[:16]}"))
