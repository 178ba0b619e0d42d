"""Naming and writing output pictures, so that nothing but an earlier output is ever replaced."""

import os
import zlib
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from ..engine.errors import UsageError
from ..formats.atomic import write_atomically
from ..vision.picture import Picture, Pixels
from ..vision.save import check_suffix, encode, output_suffix
from .inputs import STANDARD_INPUT

# File systems allow 255 bytes a name; this leaves room for the page, the label and the suffix.
LONGEST_STEM = 200


class Outputs:
    """Pictures go to `target`, a file or a folder; by default, the current folder."""

    def __init__(self, inputs: Sequence[str], target: str | None, label: str) -> None:
        self.label = label
        self.inputs = {key for name in inputs if (key := _identity(Path(name)))}
        self.written: set[Path] = set()
        path = Path(target or ".")
        is_folder = os.path.isdir(path) or (target or "").endswith(("/", os.sep))  # noqa: PTH112
        self.folder, self.file = (path, None) if is_folder else (path.parent, path)
        if self.file:
            if len(inputs) > 1:
                raise UsageError(f"for several inputs, -o must be a folder, such as {target}/")
            check_suffix(self.file.suffix)
            self._refuse_input(self.file)

    def encode(self, name: str, picture: Picture, pixels: Pixels) -> tuple[str, bytes]:
        """The suffix and the file for a picture made from the input `name`."""
        suffix = self.file.suffix if self.file else output_suffix(picture, Path(name).suffix)
        return suffix, encode(pixels, suffix, picture, self._signature(name))

    def write(self, name: str, page: int | None, suffix: str, data: bytes) -> Path:
        """`page` goes into the file's name, for an input that gives several pictures."""
        numbered = f".p{page}" if page else ""
        if self.file:
            path = self.file.with_stem(self.file.stem + numbered)
            self._refuse_input(path)
        else:
            names = (f"{stem}{numbered}.{self.label}{suffix}" for stem in stems(name))
            path = next(
                path for path in map(self.folder.joinpath, names) if self._is_free(path, name)
            )
        write_atomically(path, data)
        self.written.add(path)
        return path

    def _refuse_input(self, path: Path) -> None:
        if _identity(path) in self.inputs:
            raise UsageError(f"{path} is an input and will not be overwritten")

    def _is_free(self, path: Path, name: str) -> bool:
        if path in self.written or _identity(path) in self.inputs:
            return False
        try:
            return self._signature(name).encode() in path.read_bytes()
        except OSError:
            # If it is not simply absent, writing it will say what is wrong.
            return True

    def _signature(self, name: str) -> str:
        """Tells a rerun's earlier output from that of another input of the same name."""
        route = os.fsencode(os.path.realpath(name))
        return f"PuzzleLens output {zlib.crc32(route):08x}"


def stems(name: str) -> Iterator[str]:
    """What to call an input's outputs: its own stem, then with -2, -3 and so on."""
    stem = "stdin" if name == STANDARD_INPUT else Path(name).stem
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
