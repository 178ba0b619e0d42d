"""The files that are installed with the package, which a broken installation may have spoiled."""

from pathlib import Path

from ..engine.errors import MissingProgramError

FOLDER = Path(__file__).parent


def bundled_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        raise damaged(path) from None


def damaged(path: Path) -> MissingProgramError:
    return MissingProgramError(f"{path} is missing or damaged: install PuzzleLens again")
