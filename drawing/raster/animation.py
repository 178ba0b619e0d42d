"""Pictures as an animated GIF. Pillow's own writer would hold all of them at once."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from PIL import GifImagePlugin, Image

UNCHANGED = 255  # The palette's last colour is clear, and shows the picture before.
SAMPLES = 2000


def animation(frames: Iterable[tuple[np.ndarray, int]], comment: str = "") -> Iterator[bytes]:
    """The file's pieces, for RGB pictures of one size with their milliseconds. It loops.

    Each stores only the pixels that change, so the others never flicker with its palette.
    """
    before = None
    for pixels, duration in frames:
        changed = np.ones(pixels.shape[:2], bool) if before is None else _differing(pixels, before)
        changed[0, 0] |= not changed.any()
        left, top, width, height = cv2.boundingRect(changed.view(np.uint8))
        window = slice(top, top + height), slice(left, left + width)
        image = _paletted(pixels[window], changed[window])
        if before is None:
            yield from GifImagePlugin.getheader(image.copy(), info={"loop": 0, "comment": comment})[
                0
            ]
        options = {"transparency": UNCHANGED, "disposal": 1, "include_color_table": True}
        yield from GifImagePlugin.getdata(image, (left, top), duration=duration, **options)
        before = pixels
    yield b";"


def _differing(pixels: np.ndarray, before: np.ndarray) -> np.ndarray:
    red, green, blue = (pixels != before).transpose(2, 0, 1)
    return red | green | blue  # Several times faster than `any` along the short axis.


def _paletted(pixels: np.ndarray, changed: np.ndarray) -> Image.Image:
    """Pillow's own mapping to a palette is coarse enough to leave ghosts on white."""
    packed = cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA).view(np.uint32)[..., 0][changed]
    distinct, which = np.unique(packed, return_inverse=True)
    # Large areas and thin lines both get their share of the palette.
    sample = np.concatenate([each[:: len(each) // SAMPLES + 1] for each in (packed, distinct)])
    chosen = Image.fromarray(_rgb(sample)[None]).quantize(UNCHANGED).getpalette() or []
    palette = np.array(chosen, np.float32).reshape(-1, 3)[:UNCHANGED]
    parts = np.array_split(_rgb(distinct), len(distinct) // SAMPLES + 1)
    nearest = [((palette**2).sum(1) - part @ (2 * palette.T)).argmin(1) for part in parts]
    indices = np.full(changed.shape, UNCHANGED, np.uint8)
    indices[changed] = np.concatenate(nearest)[which]
    image = Image.fromarray(indices)
    image.putpalette(bytes(chosen).ljust(3 * 256, b"\0"))
    return image


def _rgb(packed: np.ndarray) -> np.ndarray:
    return packed.view(np.uint8).reshape(-1, 4)[:, :3]
