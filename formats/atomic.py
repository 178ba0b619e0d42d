"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..engine.errors import OutputError

DRAFTS = ".puzzlelens-*.part"
"""The names of files while they are being written."""


def write_atomically(path: Path, data: bytes) -> None:
    with atomic_file(path) as file:
        file.write(data)


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well."""
    draft = path.parent / DRAFTS.replace("*", os.urandom(6).hex())
    try:
        if path.is_char_device() or path.is_fifo():
            # A device or a pipe is written to, never replaced.
            with path.open("wb") as file:
                yield file
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    except OSError as error:
        cause = (
            "a part of its path is a file" if isinstance(error, FileExistsError) else error.strerror
        )
        raise OutputError(f"cannot write {path}: {cause}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
