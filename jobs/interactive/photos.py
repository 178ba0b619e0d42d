"""Pictures for the page: a straightened grid, and a small copy of a whole page."""

import base64

import cv2
import numpy as np

from ...engine.errors import UnreadableInputError, UsageError
from ...vision.grid.mesh import Mesh
from ...vision.grid.straighten import resample, shrink
from ...vision.picture import Picture
from ...vision.picture.load import open_pictures
from ..common.record import Record

CROP_CELL = 64  # Pixels.
CROP_MARGIN = CROP_CELL // 4
# What the reader has decoded already, or little more: a finer copy means decoding again.
CROP_DETAIL = 32
PREVIEW_SIDE = 1600


def photo_fields(picture: Picture, mesh: Mesh) -> Record:
    """What a record needs for its grid to be shown, and later drawn on."""
    pixels = picture.pixels(CROP_DETAIL / mesh.cell_size)
    crop = resample(pixels, mesh, pixels.shape[1] / picture.width, CROP_CELL, CROP_MARGIN)
    return {"mesh": mesh.nodes.astype(float).round(1).tolist(), "crop": _data_url(crop)}


def preview(data: bytes, page: int) -> Record:
    """A page as any browser can show it, with the full size in which corners are measured."""
    picture = open_page(data, page)
    scale = PREVIEW_SIDE / max(picture.width, picture.height)
    pixels = picture.pixels(scale)
    pixels, _ = shrink(pixels, scale * picture.width / pixels.shape[1])
    return {"width": picture.width, "height": picture.height, "image": _data_url(pixels)}


def open_page(data: bytes, page: int) -> Picture:
    picture = next(open_pictures(data, lambda count: pages_from(page, count)[:1]), None)
    if picture is None:
        raise UnreadableInputError("the file has no pages")
    return picture


def pages_from(first: int, count: int) -> list[int]:
    if 0 < count < first:
        raise UsageError(f"there is no page {first}: the last is page {count}")
    return list(range(first, count + 1))


def _data_url(pixels: np.ndarray) -> str:
    _, file = cv2.imencode(".jpg", pixels[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, 82))
    return f"data:image/jpeg;base64,{base64.b64encode(file.tobytes()).decode()}"
