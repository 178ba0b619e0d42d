"""A file's pages in any order. A PDF or TIFF stays on disk, so its length costs no memory."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from . import Picture
from .load import HEAD_BYTES, format_of, open_pictures

# PDFium keeps what it has parsed until the file is closed, so it is opened anew this often.
PAGES_PER_OPENING = 16


@dataclass(frozen=True)
class Document:
    pages: int
    paged: bool
    """Whether its pictures have page numbers."""
    picture: Callable[[int], Picture]
    """Takes a page, counted from 1. The picture serves until the next is asked for."""
    close: Callable[[], object] = lambda: None


def open_document(path: Path) -> Document:
    with path.open("rb") as file:
        format = format_of(file.read(HEAD_BYTES))
    if format == "PDF":
        return _pdf_book(path)
    if format == "TIFF" and (book := _tiff_book(path)):
        return book
    return Document(1, False, lambda _: next(open_pictures(path)))


def _pdf_book(path: Path) -> Document:
    from .pdf import PdfPicture, load_pdf

    pdf, turns = load_pdf(path), count(1)

    def picture(page: int) -> Picture:
        nonlocal pdf
        if next(turns) % PAGES_PER_OPENING == 0:
            old, pdf = pdf, load_pdf(path)
            old.close()
        return PdfPicture(pdf, page)

    return Document(len(pdf), True, picture, lambda: pdf.close())


def _tiff_book(path: Path) -> Document | None:
    """None for a TIFF of one page."""
    from .decode import TiffPages

    with ExitStack() as stack:
        pages = TiffPages(stack.enter_context(path.open("rb")))
        if len(pages) <= 1:
            return None
        return Document(len(pages), True, pages.picture, stack.pop_all().close)
