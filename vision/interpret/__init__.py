"""From evidence to readings: what the rules make of it, and how far to trust the result."""

from .attempts import read_lattice
from .corrections import corrected
from .interpretation import Interpretation, interpret
from .kinds import is_readable

__all__ = ["Interpretation", "corrected", "interpret", "is_readable", "read_lattice"]
