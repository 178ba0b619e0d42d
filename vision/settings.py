"""What the user has said about how to read a picture."""

from dataclasses import dataclass, field

from ..engine import Kind
from .corrections import Corrections
from .evidence import CellReader
from .network_reader import read_cells


@dataclass(frozen=True)
class Settings:
    kind: Kind | None = None
    size: tuple[int, int] | None = None
    reader: CellReader = read_cells
    timeout: float = 10.0
    corrections: Corrections = field(default_factory=Corrections)
