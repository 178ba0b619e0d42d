"""What a file that cannot be opened seems to be, so that its refusal can say what to do."""

import re
from pathlib import PurePath

from ...engine.errors import UnreadableInputError

PICTURES = "a picture (JPEG, PNG, HEIC, WebP, AVIF, TIFF, GIF or BMP) or a PDF"
ANY_INPUT = f"{PICTURES}, or a puzzle as text, CSV, JSON or a link"

_PROLOGUE = rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*"
# By how they start. Each is strict enough that no puzzle text matches it.
_STRANGERS = {
    rb"PK\x03\x04.*(\[Content_Types]|_rels/|docProps/|word/|xl/|opendocument)|\xd0\xcf\x11\xe0": (
        "an office document: export it as PDF, or a spreadsheet as CSV"
    ),
    rb"\{\\rtf": "a rich text document: save it as plain text or PDF",
    rb"PK\x03\x04|\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY|.{257}ustar[\0 ]": (
        "an archive: unpack it first"
    ),
    _PROLOGUE + rb"<(!doctype\s+html|html)": (
        "a web page: save the puzzle's own picture, or take a screenshot"
    ),
    _PROLOGUE + rb"<(!doctype\s+svg|svg)": "an SVG drawing: export it as PNG or PDF",
    rb"%!PS|\xc5\xd0\xd3\xc6|AT&TFORM": "a PostScript or DjVu document: convert it to PDF",
    rb"8BPS\0|\xff\x0a|\0\0\0\x0c(jP  |JXL )|gimp xcf|\0...ftypcrx": (
        "a picture of another format: export it as JPEG or PNG"
    ),
    rb"\0...ftyp|\x1aE\xdf\xa3|RIFF....(AVI |WAVE)|OggS\0|ID3[\2-\4]": "a film or a sound",
    rb".{4}\0.(JFIF|Exif)\0": "a JPEG whose start is damaged: get a new copy",
    rb".{8}\0\0\0\rIHDR": "a PNG whose start is damaged: get a new copy",
}
_PICTURE_SUFFIX = r"(?i)\.(jpe?g|png|hei[cf]|webp|avif|tiff?|gif|bmp|pdf)"


def is_stranger(head: bytes) -> bool:
    """Whether a file that is no picture starts like some format that holds no puzzle text."""
    return _stranger(head) is not None


def refusal(head: bytes, name: str, wanted: str) -> UnreadableInputError:
    """`wanted` says what can be opened."""
    suffix = PurePath(name).suffix
    if stranger := _stranger(head):
        cause = f"the file seems to be {stranger}"
    elif re.fullmatch(_PICTURE_SUFFIX, suffix):
        cause = f"the file is named {suffix} but does not start like one, so it may be damaged"
    else:
        cause = "the file is not a picture, nor of another known format"
    return UnreadableInputError(f"{cause}. PuzzleLens opens {wanted}")


def _stranger(head: bytes) -> str | None:
    return next((what for start, what in _STRANGERS.items() if re.match(start, head, re.S)), None)
