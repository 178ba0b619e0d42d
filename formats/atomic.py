"""Writing a file whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from ..engine.errors import OutputError


def write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_name(f".puzzlelens-{os.urandom(6).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        cause = (
            "a part of its path is a file" if isinstance(error, FileExistsError) else error.strerror
        )
        raise OutputError(f"cannot write {path}: {cause}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
