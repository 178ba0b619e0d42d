"""PDF pages as pictures, rendered by PDFium."""

import logging
import math
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from ...engine.errors import UnreadableInputError
from . import Picture, Pixels, Word, check_page_count

POINTS_PER_INCH = 72
PAGE_DPI = 200  # A 5 mm cell gets 39 pixels.
MAX_PAGE_PIXELS = 16_000_000  # An A2 sheet at that resolution; posters get a coarser one.
MAX_SCAN_DPI = 1200
MAX_SCAN_PIXELS = 50_000_000  # A4 at 600 dpi fits, as does a phone photo wrapped in a PDF.
MAX_SIDE = 16_000  # For banners: every format that we write can hold this.
MIN_SCAN_SHARE = 0.2  # Of the page. A smaller picture is a logo or an illustration.
END_MARKER_REACH = 4096  # Bytes from the end; mail and web servers append a few.
MOST_PADDING = 2**20  # Bytes of zeros after that, as a disk or a download may leave.
MOST_SIGNS = 50_000  # Of a page's text: twice a broadsheet's.
WORD_REACH = 0.5  # In heights of the type: how far a sign may lie from the last of its word.

_pdfium = threading.RLock()  # PDFium is not thread-safe, even across documents.
# It would print advice for programmers when a form also comes as XFA.
logging.getLogger("pypdfium2").addHandler(logging.NullHandler())


def open_pdf(data: bytes, pages: Callable[[int], Iterable[int]]) -> Iterator[Picture]:
    document = load_pdf(data)
    for number in pages(len(document)):
        yield PdfPicture(document, number)


def load_pdf(source: bytes | Path) -> pdfium.PdfDocument:
    """From a path, only what a page needs is read."""
    ending = source if isinstance(source, bytes) else _ending(source)
    # PDFium would rebuild what it can of a truncated file, and leave the rest blank.
    if b"%%EOF" not in ending.rstrip(b"\0")[-END_MARKER_REACH:]:
        raise UnreadableInputError("the PDF file is truncated")
    with _reading("the PDF file"):
        document = pdfium.PdfDocument(source)
        document.init_forms()  # Or what was typed into fields is not drawn.
        if document.formenv:
            raw.FPDF_SetFormFieldHighlightAlpha(document.formenv, 0)
        check_page_count(len(document))
    return document


def _ending(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - MOST_PADDING))
        return file.read()


class PdfPicture(Picture):
    def __init__(self, document: pdfium.PdfDocument, number: int) -> None:
        self._document = document
        self._number = number
        with self._opened() as page:
            self._density = _density(page)
            width, height = (math.ceil(side * self._density) for side in page.get_size())
            self._has_additions = bool(_additions(page))
        super().__init__(width, height, "PDF", number)
        self._printed: Picture | None = None

    def as_printed(self) -> Picture | None:
        if self._has_additions and not self._printed:
            self._printed = _PrintedPage(self._document, self._number)
        return self._printed

    def _decode(self, scale: float) -> Pixels:
        # The full size was rounded up, so a share of it may need up to a pixel more.
        scale = min(1.0, scale + 1 / min(self.width, self.height))
        with self._opened() as page:
            bitmap = page.render(
                self._density * scale,  # pyright: ignore[reportArgumentType]
                force_bitmap_format=raw.FPDFBitmap_BGR,
                rev_byteorder=True,
            )
            with closing(bitmap):
                return bitmap.to_numpy()  # The buffer is Python's, and outlives the bitmap.

    def words(self) -> list[Word]:
        with self._opened() as page, closing(page.get_textpage()) as text:
            count = min(text.count_chars(), MOST_SIGNS)
            signs = [chr(raw.FPDFText_GetUnicode(text, index)) for index in range(count)]
            place = pdfium.PdfPosConv(page, (0, 0, self.width, self.height, 0)).to_bitmap
            words = []
            for found in re.finditer(r"\S+", "".join(signs)):
                for span, boxes in _adjoining(text, range(*found.span())):
                    (left, bottom), (right, top) = boxes[:, :2].min(0), boxes[:, 2:].max(0)
                    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
                    # PDFium gives a sign past U+FFFF as two halves.
                    halves = "".join(signs[at] for at in span).encode("utf-16", "surrogatepass")
                    outline = np.array([place(*at) for at in corners], np.float32)
                    words.append(Word(halves.decode("utf-16", "ignore"), outline))
            return words

    @contextmanager
    def _opened(self) -> Iterator[pdfium.PdfPage]:
        with (
            _reading(f"page {self._number} of the PDF file"),
            closing(self._document[self._number - 1]) as page,
        ):
            yield page


class _PrintedPage(PdfPicture):
    @contextmanager
    def _opened(self) -> Iterator[pdfium.PdfPage]:
        with super()._opened() as page, ExitStack() as undo:
            for index in _additions(page):
                annotation = undo.enter_context(_annotation(page, index))
                flags = raw.FPDFAnnot_GetFlags(annotation)
                undo.callback(raw.FPDFAnnot_SetFlags, annotation, flags)
                raw.FPDFAnnot_SetFlags(annotation, flags | raw.FPDF_ANNOT_FLAG_HIDDEN)
            yield page


def _additions(page: pdfium.PdfPage) -> list[int]:
    """The annotations that a player may have made or filled in: all but links and fixed fields."""
    found = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        with _annotation(page, index) as annotation:
            subtype = raw.FPDFAnnot_GetSubtype(annotation)
            is_fixed = subtype == raw.FPDF_ANNOT_WIDGET and (
                raw.FPDFAnnot_GetFormFieldFlags(page.formenv, annotation)
                & raw.FPDF_FORMFLAG_READONLY
            )
            if subtype != raw.FPDF_ANNOT_LINK and not is_fixed:
                found.append(index)
    return found


@contextmanager
def _annotation(page: pdfium.PdfPage, index: int) -> Iterator[object]:
    annotation = raw.FPDFPage_GetAnnot(page, index)
    try:
        yield annotation
    finally:
        raw.FPDFPage_CloseAnnot(annotation)


def _adjoining(text: pdfium.PdfTextPage, span: range) -> Iterator[tuple[range, np.ndarray]]:
    """The runs of these signs that stand side by side, each with its boxes.

    On a turned page, PDFium may put no space between signs that lie far apart.
    """
    # Loose boxes have the height of the type, whatever the letter.
    boxes = np.array([text.get_charbox(at, loose=True) for at in span])
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, span.start, matrix)
    angle = math.atan2(matrix.b, matrix.a)
    to_line = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    widths, heights = ((boxes[:, 2:] - boxes[:, :2]) @ np.abs(to_line)).T
    along, across = np.abs(np.diff((boxes[:, :2] + boxes[:, 2:]) / 2, axis=0) @ to_line).T
    gaps = np.maximum(along - (widths[1:] + widths[:-1]) / 2, across)
    breaks = np.flatnonzero(gaps > WORD_REACH * np.maximum(heights[1:], heights[:-1])) + 1
    for start, stop in pairwise([0, *breaks.tolist(), len(span)]):
        yield span[start:stop], boxes[start:stop]


@contextmanager
def _reading(subject: str) -> Iterator[None]:
    with _pdfium:
        try:
            yield
        except pdfium.PdfiumError as error:
            locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            fault = "locked with a password" if locked else "damaged"
            raise UnreadableInputError(f"{subject} is {fault}") from error


def _density(page: pdfium.PdfPage) -> float:
    """Pixels to a point, at full size."""
    width, height = page.get_size()
    area = width * height
    if not 0 < area < math.inf:
        raise pdfium.PdfiumError("the page has no size")
    plain = min(PAGE_DPI / POINTS_PER_INCH, math.sqrt(MAX_PAGE_PIXELS / area))
    scan = min(
        _scan_density(page, area), MAX_SCAN_DPI / POINTS_PER_INCH, math.sqrt(MAX_SCAN_PIXELS / area)
    )
    # A hair less, or rounding up would turn a side of exactly 2,200 pixels into 2,201.
    return min(max(plain, scan), MAX_SIDE / max(width, height)) * (1 - 1e-6)


def _scan_density(page: pdfium.PdfPage, page_area: float) -> float:
    """That of the finest picture that covers much of the page, or 0."""
    finest = 0.0
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        area = _covered_area(image)
        if isinstance(image, pdfium.PdfImage) and area >= MIN_SCAN_SHARE * page_area:
            finest = max(finest, math.sqrt(math.prod(image.get_px_size()) / area))
    return finest


def _covered_area(image: pdfium.PdfObject) -> float:
    """A picture is a unit square, scaled by its own matrix and those of the forms around it."""
    area, item = 1.0, image
    while item is not None:
        matrix = item.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        item = item.container
    return area
