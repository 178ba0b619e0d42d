"""Writing a file whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ...engine.errors import OutputError

DRAFTS = ".puzzlelens-*.part"
"""The names of files while they are being written."""


def write_atomically(path: Path, data: bytes) -> None:
    with atomic_file(path) as file:
        file.write(data)


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, or of a link's target, if the block ends well."""
    target = Path(os.path.realpath(path))
    draft = target.parent / DRAFTS.replace("*", os.urandom(6).hex())
    try:
        if is_stream(path):
            with path.open("ab") as file:
                yield file
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            with suppress(FileNotFoundError):
                _take_over_rights(draft, target)
            yield file
        draft.replace(target)
    except OSError as error:
        cause = (
            "a part of its path is a file" if isinstance(error, FileExistsError) else error.strerror
        )
        raise OutputError(f"cannot write {path}: {cause}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def is_stream(path: Path) -> bool:
    """A device, a pipe or a redirection, which is written to and never replaced."""
    with suppress(OSError):
        is_redirection = path.as_posix().startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/"))
        return is_redirection or path.is_char_device() or path.is_fifo()
    return False


def _take_over_rights(draft: Path, earlier: Path) -> None:
    """Before anything is written, so that a private file is never open to others."""
    status = earlier.stat()
    if not os.access(earlier, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    if hasattr(os, "chown"):
        with suppress(OSError):  # Only the superuser may give a file away.
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    with suppress(OSError):  # Some file systems have no modes.
        draft.chmod(stat.S_IMODE(status.st_mode))
