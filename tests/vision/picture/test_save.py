"""An output looks like its input and tells nothing about the camera."""

import io

import numpy as np
import pytest
from picture_files import error, noise, only, oriented, saved, scene
from PIL import Image, ImageCms

from puzzlelens.engine.errors import OutputError, UsageError
from puzzlelens.vision.picture.save import check_suffix, encode, output_suffix


def rewritten(data, suffix):
    picture = only(data)
    return encode(picture.pixels(), suffix, picture)


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize(
    ("format", "given", "expected"),
    [
        ("JPEG", ".JPEG", ".JPEG"),
        ("JPEG", "", ".jpg"),
        ("TIFF", ".tiff", ".tiff"),
        ("WEBP", ".download", ".webp"),
        ("HEIF", ".HEIC", ".jpg"),
        ("PDF", ".pdf", ".png"),
        ("GIF", ".gif", ".png"),
    ],
)
def test_output_suffix(format, given, expected):
    assert output_suffix(only(saved(scene(), format)), given) == expected


@pytest.mark.parametrize("suffix", [".heic", ""])
def test_an_unknown_suffix_names_the_known_ones(suffix):
    with pytest.raises(UsageError, match=r"\.jpg.*\.png.*\.webp"):
        check_suffix(suffix)


@pytest.mark.parametrize("format", ["PNG", "WEBP", "TIFF", "BMP"])
def test_lossless_formats_stay_exact(format):
    pixels = noise(40, 50, 3)
    output = opened(rewritten(saved(pixels, format, lossless=True), f".{format}"))
    assert output.format == format
    assert np.array_equal(output, pixels)


def test_a_lossy_webp_stays_lossy():
    assert rewritten(saved(scene(), "WEBP"), ".webp")[12:16] == b"VP8 "


def test_a_jpeg_hardly_changes():
    data = saved(scene() // 2 + noise(64, 96, 3) // 4, "JPEG")
    assert error(only(rewritten(data, ".jpg")).pixels(), only(data).pixels()) < 2


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tif"])
def test_the_look_is_kept_and_the_metadata_dropped(suffix):
    exif = oriented(6)
    exif[271] = "Secret camera"
    exif.get_ifd(0x8825)[27] = b"Secret place"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved(scene(), "JPEG", exif=exif, icc_profile=profile, comment="Secret", xmp=b"Secret")
    assert data.count(b"Secret") == 4
    output = rewritten(data, suffix)
    assert b"Secret" not in output
    assert not {271, 274, 0x8825} & set(opened(output).getexif())
    assert opened(output).info["icc_profile"] == profile
    assert error(np.asarray(opened(output)), np.rot90(scene(), -1)) < 5


def test_a_profile_for_other_channels_is_dropped():
    image = Image.fromarray(scene()).convert("CMYK")
    data = saved(image, "JPEG", icc_profile=bytes(16) + b"CMYK" + bytes(108))
    assert "icc_profile" not in opened(rewritten(data, ".jpg")).info


@pytest.mark.parametrize("suffix", [".png", ".webp", ".tif"])
def test_transparency_is_kept_and_marks_are_opaque(suffix):
    rgba = noise(40, 50, 4)
    picture = only(saved(rgba, "PNG"))
    pixels = picture.pixels()
    pixels[5:9, 5:9] = (16, 78, 222)
    rgba[5:9, 5:9] = (16, 78, 222, 255)
    assert np.array_equal(opened(encode(pixels, suffix, picture)), rgba)


def test_transparency_is_flattened_for_jpeg():
    output = rewritten(saved(np.zeros((8, 8, 4), np.uint8), "PNG"), ".jpg")
    assert opened(output).getpixel((4, 4)) == (255, 255, 255)


@pytest.mark.parametrize(("suffix", "limit"), [(".webp", 16_383), (".jpg", 65_500)])
def test_a_format_may_be_too_small(suffix, limit):
    assert opened(rewritten(scene(limit, 1), suffix)).width == limit
    with pytest.raises(OutputError, match=f"{limit:,} pixels"):
        rewritten(scene(limit + 1, 1), suffix)
