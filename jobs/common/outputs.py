"""Naming and writing output files, which replace only what was named or the same request made."""

import hashlib
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, Literal, Self

from ...drawing.raster.painter import Canvas
from ...engine.errors import OutputError, UsageError
from ...vision.picture import Picture
from ...vision.picture.save import check_suffix, encode, output_suffix
from .atomic import atomic_file, is_stream
from .inputs import STANDARD_INPUT, input_path, is_pasted
from .selection import EVERYTHING, Selection

# File systems allow 255 bytes a name; this leaves room for the page, the label and the suffix.
LONGEST_STEM = 200
SIGNATURE = "PuzzleLens output"
_SIGNED = re.compile(rf"{SIGNATURE} [0-9a-f]{{8}}".encode())
# Holds the signature of a file whose format has no place for one, where the system allows.
ATTRIBUTE = "user.puzzlelens"
SVG = ".svg"

View = Literal["photo", "crop", "clean"]
"""What a puzzle from a picture is drawn on."""


class Outputs:
    """Files go to `target`, a file or a folder; by default, the current folder.

    A request is an input, the `selection` of its puzzles, and the `variant` of output asked for.
    """

    def __init__(
        self,
        inputs: Sequence[str],
        target: str | None,
        label: str,
        selection: Selection = EVERYTHING,
        variant: str = "",
    ) -> None:
        self.label, self.selection, self.variant = label, selection, variant
        self.is_several = len(inputs) > 1
        self.view: View = "photo"
        self.draws_typed = False
        self.inputs = {key for name in inputs if (key := _identity(input_path(Path(name))))}
        if STANDARD_INPUT in inputs:
            with suppress(OSError):  # A file may have been redirected into it.
                status = os.fstat(sys.stdin.fileno())
                self.inputs.add((status.st_dev, status.st_ino))
        self.written: set[Path] = set()
        path = Path(target or ".")
        is_folder = os.path.isdir(path) or (target or "").endswith(("/", os.sep))  # noqa: PTH112
        self.folder, self.file = (path, None) if is_folder else (path.parent, path)
        self.suffix = self.file.suffix.lower() if self.file else None
        if self.file:
            self._refuse_input(self.file)

    def for_pictures(self, view: View, draws_typed: bool) -> Self:
        is_svg = self.suffix == SVG
        if is_svg and view == "crop":
            raise UsageError("--crop draws on the photo, which an SVG cannot hold: write a .png")
        self.view, self.draws_typed = "clean" if is_svg else view, draws_typed
        if self.file and self.is_several:
            raise UsageError(f"for several inputs, -o must be a folder, such as {self.file}/")
        if self.file and not is_svg:
            check_suffix(self.file.suffix)
        return self

    def sheets_path(self) -> Path:
        if not self.file or self.suffix != ".pdf":
            raise UsageError("-o must be a .pdf file, such as puzzles.pdf")
        return self.file

    def encode(
        self, name: str, picture: Picture, pixels: Canvas, *, on_photo: bool = False
    ) -> tuple[str, bytes]:
        """The suffix and the file for a picture made from the input `name`."""
        suffix = self.file.suffix if self.file else output_suffix(picture, Path(name).suffix)
        return suffix, encode(pixels, suffix, picture, self.signature(name, on_photo))

    def signed(self, name: str, markup: str) -> bytes:
        """The file for an SVG or HTML document made from the input `name`."""
        return f"{markup}<!-- {self.signature(name)} -->\n".encode()

    def write(
        self, name: str, numbered: str, suffix: str, content: BinaryIO, whole: bool = True
    ) -> Path:
        """`numbered` goes into the file's name, for an input that gives several files."""
        if self.file and not numbered:
            write_file(self.file, content, whole)
            return self.file
        if self.file:
            names = (f"{stem}{numbered}{self.file.suffix}" for stem in _variants(self.file.stem))
        else:
            label = f".{self.label}" if self.label else ""
            names = (f"{stem}{numbered}{label}{suffix}" for stem in stems(name))
        paths = map(self.folder.joinpath, names)
        path = next(path for path in paths if self._is_free(path, name, content))
        self._keep(path, name, content, whole)
        return path

    def write_series(
        self, name: str, numbered: str, suffix: str, files: Iterator[bytes]
    ) -> list[Path]:
        """Numbered from 000 under one stem, in place of the same request's whole last series."""
        first = next(files)
        sample, paths = BytesIO(first), []
        for stem in (f"{stem}{numbered}.step-" for stem in stems(name)):
            pattern = re.compile(rf"{re.escape(stem)}\d{{3,}}{re.escape(suffix)}")
            earlier = {path for path in self.folder.glob("*") if pattern.fullmatch(path.name)}
            if all(self._is_free(path, name, sample) for path in earlier):
                for number, data in enumerate(chain([first], files)):
                    paths.append(self.folder / f"{stem}{number:03}{suffix}")
                    self._keep(paths[-1], name, BytesIO(data))
                for path in earlier.difference(paths):
                    path.unlink()
                break
        return paths

    def _keep(self, path: Path, name: str, content: BinaryIO, whole: bool = True) -> None:
        self.written.add(path)
        write_file(path, content, whole)
        if hasattr(os, "setxattr"):
            with suppress(OSError):
                os.setxattr(path, ATTRIBUTE, self._stamp(name, _digest(content)))

    def _refuse_input(self, path: Path) -> None:
        if _identity(path) in self.inputs:
            raise UsageError(f"{path} is an input and will not be overwritten")

    def _is_free(self, path: Path, name: str, content: BinaryIO) -> bool:
        if path in self.written or _identity(path) in self.inputs:
            return False
        if not os.path.lexists(path):
            return True  # If it is not simply absent, writing it will say what is wrong.
        with suppress(OSError):
            if path.is_file():
                with path.open("rb") as earlier:
                    return self._may_replace(earlier, name, content)
        return False

    def _may_replace(self, earlier: BinaryIO, name: str, content: BinaryIO) -> bool:
        digest = _digest(earlier)
        if digest == _digest(content):
            return True
        # What comes down a pipe is another input each time.
        if not self.file and (name == STANDARD_INPUT or is_stream(Path(name))):
            return False
        if hasattr(os, "getxattr"):
            with suppress(OSError):
                stamp = os.getxattr(earlier.fileno(), ATTRIBUTE)
                if not stamp.endswith(digest):
                    return False  # Someone has worked on it since.
                if self.file or stamp == self._stamp(name, digest):
                    return True
        signature = _signature_in(earlier)
        # The files that are numbered after `-o FILE` are its own, whatever their input was.
        return bool(signature and (self.file or signature == _signature_in(content)))

    def _stamp(self, name: str, digest: bytes) -> bytes:
        return self.signature(name).encode() + b" " + digest

    def signature(self, name: str, on_photo: bool = False) -> str:
        """Tells a rerun's earlier output from that of another request of the same name."""
        # A page's picture is the same whichever other pages are asked for.
        pages = None if on_photo or not self.selection.pages else self.selection.pages.ranges
        details = "".join(f"|{each}" for each in (pages, self.selection.grid, self.variant) if each)
        request = os.fsencode(os.path.realpath(name) + details)
        return f"{SIGNATURE} {zlib.crc32(request):08x}"


def write_file(path: Path, content: BinaryIO, whole: bool) -> None:
    """Content that is not `whole`, since an input failed, replaces no other."""
    if not whole and not is_stream(path):
        with suppress(OSError), path.open("rb") as earlier:
            if earlier.read(1) and _digest(earlier) != _digest(content):
                raise OutputError(
                    f"{path} is left as it was, since the new one would lack puzzles: "
                    "mend the input, or give another -o"
                )
    content.seek(0)
    with atomic_file(path) as file:
        shutil.copyfileobj(content, file)


def _digest(file: BinaryIO) -> bytes:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").hexdigest().encode()  # pyright: ignore[reportArgumentType]


def _signature_in(file: BinaryIO) -> bytes | None:
    file.seek(0)
    found = _SIGNED.search(file.read())
    return found[0] if found else None


def stems(name: str) -> Iterator[str]:
    """What to call an input's outputs: its own stem, then with -2, -3 and so on."""
    stem = "stdin" if name == STANDARD_INPUT else "puzzle" if is_pasted(name) else Path(name).stem
    if stem in ("", ".."):
        stem = Path(name).resolve().name
    while len(os.fsencode(stem)) > LONGEST_STEM:
        stem = stem[:-1]
    return _variants(stem)


def _variants(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
