"""From evidence to readings: what the rules make of it, and how far to trust the result."""

from .corrections import corrected
from .interpretation import Interpretation, interpret

__all__ = ["Interpretation", "corrected", "interpret"]
