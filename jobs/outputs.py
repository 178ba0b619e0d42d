"""Naming and writing output files, so that nothing but an earlier output is ever replaced."""

import os
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, Self

from ..engine.errors import UsageError
from ..formats.atomic import write_atomically
from ..vision.picture import Picture, Pixels
from ..vision.save import check_suffix, encode, output_suffix
from .inputs import STANDARD_INPUT, is_pasted

# File systems allow 255 bytes a name; this leaves room for the page, the label and the suffix.
LONGEST_STEM = 200
SIGNATURE = "PuzzleLens output"
SVG = ".svg"
PAGE_SUFFIXES = (".html", ".htm")

Clean = Literal["never", "typed", "always"]
"""Which puzzles are drawn on a clean grid."""


class Outputs:
    """Files go to `target`, a file or a folder; by default, the current folder."""

    def __init__(self, inputs: Sequence[str], target: str | None, label: str) -> None:
        self.label = label
        self.clean: Clean = "never"
        self.inputs = {key for name in inputs if (key := _identity(Path(name)))}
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

    @classmethod
    def for_pictures(
        cls, inputs: Sequence[str], target: str | None, label: str, clean: Clean = "never"
    ) -> Self:
        outputs = cls(inputs, target, label)
        is_svg = outputs.suffix == SVG and clean != "never"
        outputs.clean = "always" if is_svg else clean
        if outputs.file and len(inputs) > 1:
            raise UsageError(f"for several inputs, -o must be a folder, such as {target}/")
        if outputs.file and not is_svg:
            check_suffix(outputs.file.suffix)
        return outputs

    @classmethod
    def for_pages(cls, inputs: Sequence[str], target: str, label: str) -> Self:
        outputs = cls(inputs, target, label)
        if outputs.file and outputs.suffix not in PAGE_SUFFIXES:
            raise UsageError(f"-o must be an .html file or a folder, such as {label}.html")
        return outputs

    @classmethod
    def sheets_path(cls, inputs: Sequence[str], target: str) -> Path:
        outputs = cls(inputs, target, "sheets")
        if not outputs.file or outputs.suffix != ".pdf":
            raise UsageError("-o must be a .pdf file, such as puzzles.pdf")
        return outputs.file

    def encode(self, name: str, picture: Picture, pixels: Pixels) -> tuple[str, bytes]:
        """The suffix and the file for a picture made from the input `name`."""
        suffix = self.file.suffix if self.file else output_suffix(picture, Path(name).suffix)
        return suffix, encode(pixels, suffix, picture, self._signature(name))

    def signed(self, name: str, markup: str) -> bytes:
        """The file for an SVG or HTML document made from the input `name`."""
        return f"{markup}<!-- {self._signature(name)} -->\n".encode()

    def write(self, name: str, numbered: str, suffix: str, data: bytes) -> Path:
        """`numbered` goes into the file's name, for an input that gives several pictures."""
        path = self.claim(name, numbered, suffix, signed=True)
        write_atomically(path, data)
        return path

    def claim(self, name: str, numbered: str, suffix: str, signed: bool = False) -> Path:
        """A path for an output. A `signed` one replaces only what the same input gave before."""
        if self.file:
            path = self.file.with_stem(self.file.stem + numbered)
            self._refuse_input(path)
        else:
            names = (f"{stem}{numbered}.{self.label}{suffix}" for stem in stems(name))
            paths = map(self.folder.joinpath, names)
            path = next(path for path in paths if self._is_free(path, name, signed))
        self.written.add(path)
        return path

    def _refuse_input(self, path: Path) -> None:
        if _identity(path) in self.inputs:
            raise UsageError(f"{path} is an input and will not be overwritten")

    def _is_free(self, path: Path, name: str, signed: bool) -> bool:
        if path in self.written or _identity(path) in self.inputs:
            return False
        try:
            return not signed or self._signature(name).encode() in path.read_bytes()
        except OSError:
            # If it is not simply absent, writing it will say what is wrong.
            return True

    def _signature(self, name: str) -> str:
        """Tells a rerun's earlier output from that of another input of the same name."""
        route = os.fsencode(os.path.realpath(name))
        return f"{SIGNATURE} {zlib.crc32(route):08x}"


def stems(name: str) -> Iterator[str]:
    """What to call an input's outputs: its own stem, then with -2, -3 and so on."""
    stem = "stdin" if name == STANDARD_INPUT else "puzzle" if is_pasted(name) else Path(name).stem
    while len(os.fsencode(stem)) > LONGEST_STEM:
        stem = stem[:-1]
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
