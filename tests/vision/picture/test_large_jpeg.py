"""A large JPEG is drawn on as its planes, and every JPEG is written in strips."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image

from puzzlelens.vision.picture import decode, save
from puzzlelens.vision.picture.load import open_pictures

SMOOTH = cv2.resize(np.random.default_rng(0).integers(40, 215, (3, 4, 3), np.uint8), (203, 151))


def jpeg(pixels, **options):
    Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", **options)
    return file.getvalue()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_planes_give_and_take_windows_as_the_array_does(orientation, monkeypatch):
    monkeypatch.setattr(decode, "MOST_PIXELS_AS_RGB", 0)
    tags = Image.Exif()
    tags[decode.ORIENTATION_TAG] = orientation
    data = jpeg(SMOOTH, quality=98, exif=tags)
    array, planes = next(open_pictures(data)).pixels(), next(open_pictures(data)).canvas()
    assert not isinstance(planes, np.ndarray)
    assert planes.shape == array.shape
    for where in np.s_[7:40, 12:33], np.s_[140:, 131:], np.s_[5:5, 0:9]:
        for canvas in array, planes:
            canvas[where] = canvas[where] + 30
    assert np.abs(planes[:, :].astype(int) - array).max() < 8


def test_strips_decode_as_the_whole_picture_would(monkeypatch):
    monkeypatch.setattr(save, "STRIP_PIXELS", 1)
    joined = save.encode(SMOOTH, ".jpg", next(open_pictures(SMOOTH)), "a comment")
    whole = np.asarray(Image.open(io.BytesIO(jpeg(SMOOTH, **save.JPEG.options))))
    assert np.array_equal(Image.open(io.BytesIO(joined)), whole)
    assert np.array_equal(cv2.imdecode(np.frombuffer(joined, np.uint8), 1)[..., ::-1], whole)
    assert joined.count(b"a comment") == 1
