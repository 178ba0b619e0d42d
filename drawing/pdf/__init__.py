"""Shapes as PDF, and the print sheets and books made of them."""

from .book import BookPuzzle, draw_book
from .figures import LAYOUTS
from .pages import PAPERS, WIDEST_BINDING
from .print_sheets import PrintSheets

__all__ = ["LAYOUTS", "PAPERS", "WIDEST_BINDING", "BookPuzzle", "PrintSheets", "draw_book"]
