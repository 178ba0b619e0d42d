"""Picture files, decoded by Pillow."""

import io
import threading
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from itertools import count
from typing import TYPE_CHECKING, BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageFile

from ...engine.errors import PuzzleLensError, UnreadableInputError
from . import Picture, Pixels, check_page_count, memory_limit
from .channels import bands, opaque, to_eight_bits
from .planes import Planes

if TYPE_CHECKING:
    from ...drawing.raster.painter import Canvas

# Each format's module and class. Naming them spares the import of all the others.
DECODERS = {
    "JPEG": ("PIL.JpegImagePlugin", "JpegImageFile"),
    "PNG": ("PIL.PngImagePlugin", "PngImageFile"),
    "WEBP": ("PIL.WebPImagePlugin", "WebPImageFile"),
    "TIFF": ("PIL.TiffImagePlugin", "TiffImageFile"),
    "BMP": ("PIL.BmpImagePlugin", "BmpImageFile"),
    "GIF": ("PIL.GifImagePlugin", "GifImageFile"),
    "AVIF": ("PIL.AvifImagePlugin", "AvifImageFile"),
    "HEIF": ("pillow_heif", "HeifImageFile"),
}
JPEG_REDUCTIONS = (8, 4, 2, 1)
MOST_PIXELS_AS_RGB = 30_000_000  # A larger JPEG is drawn on as its planes.
ORIENTATION_TAG = 274
SUBFILE_TYPE_TAG = 254  # Its lowest bit marks a TIFF frame as the preview of another.
BITS_TAG, PLANAR_TAG, RESOLUTION_TAGS = 258, 284, (282, 283)
# How many times longer than wide a TIFF's pixels are when it is stretched. A fine fax, at 1.04,
# reads as it is, and more than any fax has is a slip in the tags.
LEAST_STRETCH, MOST_STRETCH = 1.1, 4.5
END_MARKER = b"\xff\xd9"
MOST_FINAL_ZEROS = 64  # Of a JPEG's own. More were left by a download that broke off.

# For each EXIF orientation: whether stored rows are shown as columns, and whether the stored
# rows, and the pixels within a row, are shown last to first.
ORIENTATIONS = {
    1: (False, False, False),
    2: (False, False, True),
    3: (False, True, True),
    4: (False, True, False),
    5: (True, False, False),
    6: (True, True, False),
    7: (True, True, True),
    8: (True, False, True),
}

_pillow_settings = threading.RLock()


def open_raster(
    data: bytes, format: str, pages: Callable[[int], Iterable[int]]
) -> Iterator[Picture]:
    """Each page of a TIFF; the first or primary frame of anything else."""
    if format == "TIFF" and len(book := TiffPages(io.BytesIO(data))) > 1:
        yield from map(book.picture, pages(len(book)))
        return
    with _decoding(format):
        unmarked = format == "JPEG" and _end_marker(data) < 0
        if unmarked:
            data = data[: len(data.rstrip(b"\0")) + MOST_FINAL_ZEROS]
            data = data.removesuffix(END_MARKER[:1]) + END_MARKER
        picture = RasterPicture(data, format, lambda: _open(data, format), None)
        if unmarked and _ends_early(data, picture.width, picture.height):
            raise UnreadableInputError("the JPEG file is truncated")
    yield picture


class TiffPages:
    """They share one reader, as a new one would walk the chain of pages from its start."""

    def __init__(self, file: BinaryIO) -> None:
        """The file must stay open while the pictures are in use."""
        from PIL.TiffImagePlugin import TiffImageFile

        self._frames: list[int] = []
        with _decoding("TIFF"):
            self._image = TiffImageFile(file)
            with suppress(EOFError):
                for frame in count():
                    self._image.seek(frame)
                    check_page_count(frame + 1)
                    if not self._image.getexif().get(SUBFILE_TYPE_TAG, 0) & 1:
                        self._frames.append(frame)

    def __len__(self) -> int:
        return len(self._frames)

    def picture(self, page: int) -> Picture:
        """Counted from 1."""
        frame = self._frames[page - 1]
        with _decoding("TIFF"):
            return RasterPicture(b"", "TIFF", lambda: self._turn_to(frame), page)

    def _turn_to(self, frame: int) -> Image.Image:
        # Leave the page first, or one that failed would come back half decoded.
        self._image.seek(0 if frame else 1)
        self._image.seek(frame)
        return self._image


class RasterPicture(Picture):
    def __init__(
        self, data: bytes, format: str, opener: Callable[[], Image.Image], page: int | None
    ) -> None:
        image = opener()
        # Pillow turns a TIFF upright itself, and libheif does so for a HEIF.
        self._orientation = 1 if format in ("TIFF", "HEIF") else _orientation(image)
        sideways = ORIENTATIONS[self._orientation][0]
        width, height = image.size[::-1] if sideways else image.size
        across, down = _stretch(image) if format == "TIFF" else (1, 1)
        super().__init__(round(width * across), round(height * down), format, page)
        self._stretched = across != down
        self._data = data
        self._opener = partial(_through_libtiff, opener) if _has_deep_planes(image) else opener
        self._deep = image.mode.startswith(("I", "F"))
        self._has_alpha = image.has_transparency_data and not self._deep
        self.lossy = format in ("JPEG", "HEIF", "AVIF") or (format == "WEBP" and _lossy_webp(data))
        profile = image.info.get("icc_profile")
        if isinstance(profile, bytes) and profile[16:20] == b"RGB ":
            self.profile = profile
        self._ink_profile = profile if image.mode == "CMYK" else None

    def canvas(self) -> "Canvas":
        is_decoded = any(copy.shape[1] == self.width for copy in self._copies)
        if self.format != "JPEG" or is_decoded or self.width * self.height <= MOST_PIXELS_AS_RGB:
            return super().canvas()
        with _decoding(self.format):
            half, whole = self._opener(), self._opener()
            # Adobe's transform 0 stores red, green and blue as they are.
            if whole.mode != "RGB" or whole.info.get("adobe_transform") == 0:
                return super().canvas()
            self._copies.clear()
            half.draft("YCbCr", (half.width // 2, half.height // 2))
            colours = [half.getchannel(name) for name in ("Cr", "Cb")]
            half.close()
            whole.draft("L", whole.size)
            whole.load()
            return Planes(whole, colours, ORIENTATIONS[self._orientation])

    def rgba(self) -> Pixels | None:
        if not self._has_alpha:
            return None
        with _decoding(self.format):
            return self._as_shown(self._opener(), "RGBA")

    def _decode(self, scale: float) -> Pixels:
        with _decoding(self.format):
            if self.format == "PNG":
                self._opener().verify()  # Decoding alone skips the checksums.
            if (rgba := self.rgba()) is not None:
                return opaque(rgba)
            image = self._opener()
            if self.format == "JPEG":
                _load_jpeg(image, self._data, scale)
            if self._deep:
                image = Image.fromarray(to_eight_bits(np.asarray(image)))
            if self._ink_profile:
                image = _in_screen_colours(image, self._ink_profile)
            return self._as_shown(image, "RGB")

    def _as_shown(self, image: Image.Image, mode: str) -> Pixels:
        pixels = _to_array(image, mode, self._orientation)
        if self._stretched:
            return np.asarray(cv2.resize(pixels, (self.width, self.height)), np.uint8)
        return pixels


@contextmanager
def _decoding(format: str | None) -> Iterator[None]:
    """Run Pillow under our limits, silently, and turn its failures into ours.

    Its size guard sits below a phone's largest photo and can only be set for the whole
    process, so the host program's settings are put back afterwards.
    """
    with _pillow_settings, warnings.catch_warnings(action="ignore"):
        settings = Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES
        Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES = None, False
        try:
            with memory_limit():
                yield
        except PuzzleLensError:
            raise
        except Exception as error:  # Bad data surfaces from Pillow as nearly any type.
            raise UnreadableInputError(
                f"the {format} file is truncated, damaged or of an unsupported variety"
            ) from error
        finally:
            Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES = settings


def _open(data: bytes, format: str) -> Image.Image:
    """Read the header only."""
    module, decoder = DECODERS[format]
    return getattr(import_module(module), decoder)(io.BytesIO(data))


def _orientation(image: Image.Image) -> int:
    """Broken EXIF counts as none: the pixels are still good, and the digits tell the way up."""
    with suppress(Exception):
        # The base method, because PNG's own decodes the picture to look for tags behind it.
        orientation = Image.Image.getexif(image).get(ORIENTATION_TAG)
        if orientation in ORIENTATIONS:
            return int(orientation)
    return 1


def _stretch(tiff: Image.Image) -> tuple[float, float]:
    """The factors, across and down, that make its pixels square. A fax has half as many down."""
    with suppress(KeyError, TypeError, ZeroDivisionError):
        across, down = (float(tiff.getexif()[tag]) for tag in RESOLUTION_TAGS)
        if ORIENTATIONS[_orientation(tiff)][0]:
            across, down = down, across
        finer = max(across, down)
        if LEAST_STRETCH < finer / min(across, down) < MOST_STRETCH:
            return finer / across, finer / down
    return 1, 1


def _has_deep_planes(image: Image.Image) -> bool:
    """Whether a TIFF keeps its colours apart, in samples of more than a byte."""
    tags = getattr(image, "tag_v2", {})
    return tags.get(PLANAR_TAG) == 2 and max(tags.get(BITS_TAG, (1,))) > 8


def _through_libtiff(opener: Callable[[], Image.Image]) -> Image.Image:
    """Pillow's own decoder takes any plane for one of single bytes."""
    from PIL import TiffImagePlugin

    setting, TiffImagePlugin.READ_LIBTIFF = TiffImagePlugin.READ_LIBTIFF, True
    try:
        return opener()
    finally:
        TiffImagePlugin.READ_LIBTIFF = setting


def _in_screen_colours(inks: Image.Image, profile: bytes) -> Image.Image:
    """A broken profile counts as none."""
    from PIL import ImageCms

    inks.load()
    with suppress(ImageCms.PyCMSError):
        source, screen = io.BytesIO(profile), ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(inks, source, screen, outputMode="RGB") or inks
    return inks


def _lossy_webp(data: bytes) -> bool:
    """Pillow does not say, so walk the chunks to the first frame's."""
    at = 12
    while (name := data[at : at + 4]) not in (b"VP8 ", b"VP8L", b""):
        # An animation frame holds its own chunks, behind 16 bytes of placement.
        size = 16 if name == b"ANMF" else int.from_bytes(data[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    return name == b"VP8 "


def _load_jpeg(image: Image.Image, data: bytes, scale: float) -> None:
    """Decode at the coarsest reduction that gives this scale."""
    reduction = next(step for step in JPEG_REDUCTIONS if step * scale <= 1)
    image.draft(None, (max(1, image.width // reduction), max(1, image.height // reduction)))
    last = np.asarray(image.getpixel((image.width - 1, image.height - 1)))
    if np.isin(last, (127, 128)).all() and _ends_early(data, 1, 1):
        raise UnreadableInputError("the JPEG file is truncated")


def _ends_early(data: bytes, width: int, height: int) -> bool:
    """Whether a JPEG was cut short and then given an end marker, as seen at this size or more.

    The decoder fills what is missing with mid grey and reports nothing. It skips bytes added
    before the marker if the picture is complete, and otherwise decodes them, which shows.
    """

    def checksum(stream: bytes) -> int:
        image = _open(stream, "JPEG")
        image.draft(None, (width, height))
        return zlib.crc32(image.tobytes())

    end = _end_marker(data)
    added = bytes(range(85, 255))  # Not zeros, which decode just as missing bytes do.
    return checksum(data) != checksum(data[:end] + added + data[end:])


def _end_marker(jpeg: bytes) -> int:
    """Its place, or -1."""
    from PIL.JpegImagePlugin import JpegImageFile

    header = io.BytesIO(jpeg)
    JpegImageFile(header)  # Reads past any embedded preview, which has an end marker too.
    return jpeg.find(END_MARKER, header.tell())


def _to_array(image: Image.Image, mode: str, orientation: int) -> Pixels:
    """Convert and turn upright band by band, so that only one more full copy ever exists."""
    image.load()
    width, height = image.size
    sideways, last_row_first, last_pixel_first = ORIENTATIONS[orientation]
    shape = (width, height) if sideways else (height, width)
    result = np.empty((*shape, len(mode)), np.uint8)
    for rows in bands(height, width):
        strip = image.crop((0, rows.start, width, rows.stop))
        band = np.asarray(strip if strip.mode == mode else strip.convert(mode))
        if last_pixel_first:
            band = cv2.flip(band, 1)
        if last_row_first:
            band, rows = cv2.flip(band, 0), slice(height - rows.stop, height - rows.start)
        if sideways:
            result[:, rows] = cv2.transpose(band)
        else:
            result[rows] = band
    return result
