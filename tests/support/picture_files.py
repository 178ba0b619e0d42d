"""Small pictures as the files that people have, and opening them."""

import io

import numpy as np
import pillow_heif
from PIL import Image

from puzzlelens.vision.picture.load import open_pictures


def scene(width=96, height=64):
    """Smooth, and different under every flip and turn."""
    y, x = np.mgrid[:height, :width]
    return np.dstack([x * 255 // width, y * 255 // height, 0 * x + 40]).astype(np.uint8)


def noise(*shape):
    return np.random.default_rng(0).integers(0, 256, shape, np.uint8)


def saved(image, format, **options):
    image = Image.fromarray(image) if isinstance(image, np.ndarray) else image
    file = io.BytesIO()
    if format == "HEIF":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, format, **({"resolution": 200} if format == "PDF" else {}) | options)
    return file.getvalue()


def only(source):
    (picture,) = open_pictures(source)
    return picture


def error(actual, expected):
    assert actual.dtype == np.uint8 and actual.shape == expected.shape
    return np.abs(actual.astype(int) - expected).mean()


def oriented(orientation):
    exif = Image.Exif()
    exif[274] = orientation
    return exif
