"""Encode a picture that was drawn on, keeping its look and none of its metadata."""

import io
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from ...engine.errors import OutputError, UsageError
from . import Picture, Pixels, memory_limit
from .channels import opaque

if TYPE_CHECKING:
    from ...drawing.raster.painter import Canvas


@dataclass(frozen=True)
class Encoder:
    format: str
    plugin: str
    max_side: int
    holds_alpha: bool
    options: dict[str, Any]


# Colour at full resolution keeps thin coloured strokes crisp.
JPEG = Encoder("JPEG", "JpegImagePlugin", 65_500, False, {"quality": 95, "subsampling": 0})
# Higher levels take several times as long to save a few percent.
PNG = Encoder("PNG", "PngImagePlugin", 2**31 - 1, True, {"compress_level": 2})
WEBP = Encoder("WEBP", "WebPImagePlugin", 16_383, True, {"quality": 95, "method": 1})
TIFF = Encoder("TIFF", "TiffImagePlugin", 2**31 - 1, True, {"compression": "tiff_adobe_deflate"})
BMP = Encoder("BMP", "BmpImagePlugin", 2**31 - 1, False, {})
# Here quality means effort, and `exact` keeps the colours of clear pixels.
LOSSLESS_WEBP = {"lossless": True, "exact": True, "quality": 10}

# A JPEG is encoded in strips, since Pillow would first copy the whole picture.
STRIP_PIXELS = 2_000_000
JPEG_BLOCK = 8

ENCODERS = {
    ".jpg": JPEG,
    ".jpeg": JPEG,
    ".png": PNG,
    ".webp": WEBP,
    ".tif": TIFF,
    ".tiff": TIFF,
    ".bmp": BMP,
}
# For an input whose name is no guide. Anything else gives PNG, which loses nothing.
USUAL_SUFFIXES: dict[str | None, str] = {
    "JPEG": ".jpg",
    "HEIF": ".jpg",
    "AVIF": ".jpg",
    "WEBP": ".webp",
    "TIFF": ".tif",
}


def output_suffix(picture: Picture, input_suffix: str) -> str:
    """The input's own suffix if we write that format, else the one nearest to its content."""
    if input_suffix.lower() in ENCODERS:
        return input_suffix
    return USUAL_SUFFIXES.get(picture.format, ".png")


def check_suffix(suffix: str) -> None:
    if suffix.lower() not in ENCODERS:
        fault = f"cannot write a picture as {suffix}" if suffix else "the output has no suffix"
        raise UsageError(f"{fault}: use one of {', '.join(ENCODERS)}")


def encode(pixels: "Canvas", suffix: str, picture: Picture, comment: str = "") -> bytes:
    """The file for `pixels`, which are the full-size pixels of `picture` with marks on them.

    They are stored upright, so no EXIF is needed and none is written.
    """
    check_suffix(suffix)
    encoder = ENCODERS[suffix.lower()]
    height, width = pixels.shape[:2]
    if max(height, width) > encoder.max_side:
        raise OutputError(
            f"{encoder.format} holds at most {encoder.max_side:,} pixels a side and the picture "
            f"is {width}×{height}: write a .png"
        )
    options = encoder.options | (LOSSLESS_WEBP if encoder is WEBP and not picture.lossy else {})
    if picture.profile:
        options["icc_profile"] = picture.profile
    if comment:
        options |= _comment_options(encoder, comment)
    import_module(f"PIL.{encoder.plugin}")  # Or Pillow would load every plugin to find it.
    file = io.BytesIO()
    with memory_limit():
        try:
            if encoder is JPEG:
                _write_strips(file, pixels, options)
            else:
                whole = pixels[:, :]
                whole = _with_transparency(whole, picture) if encoder.holds_alpha else whole
                Image.fromarray(whole).save(file, encoder.format, **options)
        except (OSError, ValueError) as error:
            raise OutputError(f"cannot encode the picture as {encoder.format}: {error}") from error
        if encoder is BMP:
            file.write(comment.encode())  # It has no field for one, and readers stop before it.
        return file.getvalue()


def _write_strips(file: io.BytesIO, pixels: "Canvas", options: dict[str, Any]) -> None:
    """A decoder starts afresh at each restart marker, so strips that end at one can be joined.

    The markers count from 0 to 7 and round again, so a strip is a multiple of eight block rows.
    """
    height, width = pixels.shape[:2]
    step = 8 * JPEG_BLOCK * max(1, STRIP_PIXELS // (8 * JPEG_BLOCK * width))
    for top in range(0, height, step):
        strip = io.BytesIO()
        image = Image.fromarray(pixels[top : top + step, :])
        image.save(strip, "JPEG", restart_marker_rows=1, **options)
        data = strip.getvalue()
        size, scan = _segment(data, 0xC0).start + 5, _segment(data, 0xDA).stop
        head = data[:size] + height.to_bytes(2) + data[size + 2 : scan]
        file.write((b"\xff\xd7" if top else head) + data[scan:-2])
    file.write(b"\xff\xd9")


def _segment(jpeg: bytes, marker: int) -> range:
    """Where the first segment with this marker lies."""
    found = range(2)
    while jpeg[found.start + 1] != marker:
        start = found.stop
        found = range(start, start + 2 + int.from_bytes(jpeg[start + 2 : start + 4]))
    return found


def _comment_options(encoder: Encoder, comment: str) -> dict[str, Any]:
    if encoder is PNG:
        from PIL.PngImagePlugin import PngInfo

        chunks = PngInfo()
        chunks.add_text("Comment", comment)
        return {"pnginfo": chunks}
    if encoder is WEBP:
        return {"xmp": f'<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="{comment}"/>'.encode()}
    return {"description" if encoder is TIFF else "comment": comment}


def _with_transparency(pixels: Pixels, picture: Picture) -> Pixels:
    """The picture's own RGBA, with whatever was drawn on its opaque copy laid in."""
    rgba = picture.rgba()
    if rgba is None:
        return pixels
    marked = np.nonzero((pixels != opaque(rgba)).any(axis=2))
    rgba[*marked, :3] = pixels[marked]
    rgba[*marked, 3] = 255
    return rgba
