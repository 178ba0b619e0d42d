"""A large JPEG held as it is stored, in half the memory of its RGB pixels."""

import cv2
import numpy as np
from PIL import Image

from . import Pixels
from .channels import bands

Window = tuple[slice, slice]
Box = tuple[int, int, int, int]


class Planes:
    """Its brightness at full size and its two colour planes at half, as cameras store them.

    Like an array of the upright RGB pixels, it has a `shape`, and gives and takes windows.
    """

    def __init__(
        self, brightness: Image.Image, colours: list[Image.Image], turn: tuple[bool, bool, bool]
    ) -> None:
        """`colours` are Cr and Cb, and `turn` is one of the decoder's `ORIENTATIONS`."""
        self._brightness, self._colours, self._turn = brightness, colours, turn
        width, height = brightness.size[::-1] if turn[0] else brightness.size
        self.shape = height, width, 3

    def __getitem__(self, where: Window) -> Pixels:
        rows, cols = (
            range(*span.indices(size)) for span, size in zip(where, self.shape, strict=False)
        )
        pixels = np.empty((len(rows), len(cols), 3), np.uint8)
        for band in bands(len(rows), len(cols)) if pixels.size else ():
            box, within = self._stored((slice(rows[band].start, rows[band].stop), where[1]))
            pixels[band] = self._upright(self._rgb(box)[within])
        return pixels

    def __setitem__(self, where: Window, pixels: np.ndarray) -> None:
        box, within = self._stored(where)
        if pixels.size:
            patch = self._rgb(box)
            self._upright(patch[within])[:] = pixels
            brightness, *colours = cv2.split(cv2.cvtColor(patch, cv2.COLOR_RGB2YCrCb))
            self._brightness.paste(Image.fromarray(brightness), box[:2])
            for plane, colour in zip(self._colours, colours, strict=True):
                plane.paste(Image.fromarray(colour).reduce(2), (box[0] // 2, box[1] // 2))

    def _stored(self, where: Window) -> tuple[Box, Window]:
        """The box of whole colour samples around a window, and the window's place in it."""
        sideways, *is_reversed = self._turn
        spans = []
        sizes = self._brightness.size[::-1]
        for span, size, back in zip(where[:: 1 - 2 * sideways], sizes, is_reversed, strict=True):
            start, stop, _ = span.indices(size)
            spans.append((size - stop, size - start) if back else (start, stop))
        (top, bottom), (left, right) = spans
        x, y = left - left % 2, top - top % 2
        box = x, y, min(right + right % 2, sizes[1]), min(bottom + bottom % 2, sizes[0])
        return box, (slice(top - y, bottom - y), slice(left - x, right - x))

    def _rgb(self, box: Box) -> np.ndarray:
        left, top, right, bottom = box
        brightness, half = self._brightness.crop(box), (left / 2, top / 2, right / 2, bottom / 2)
        nearest = Image.Resampling.NEAREST
        colours = (plane.resize(brightness.size, nearest, half) for plane in self._colours)
        planes = [np.asarray(plane) for plane in (brightness, *colours)]
        return cv2.cvtColor(cv2.merge(planes), cv2.COLOR_YCrCb2RGB)

    def _upright(self, stored: np.ndarray) -> np.ndarray:
        """A view."""
        sideways, last_row_first, last_pixel_first = self._turn
        view = stored[:: 1 - 2 * last_row_first, :: 1 - 2 * last_pixel_first]
        return view.swapaxes(0, 1) if sideways else view
