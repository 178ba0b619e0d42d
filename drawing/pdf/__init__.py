"""Shapes as PDF, and the print sheets made of them."""

from .print_sheets import LAYOUTS, PAPERS, PrintSheets

__all__ = ["LAYOUTS", "PAPERS", "PrintSheets"]
