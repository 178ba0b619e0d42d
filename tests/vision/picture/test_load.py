"""Every kind of input gives the right pixels or one clear line."""

import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pypdfium2
import pytest
from picture_files import error, noise, only, oriented, saved, scene
from PIL import Image, ImageFile, ImageOps

from puzzlelens.engine.errors import LimitError, UnreadableInputError
from puzzlelens.vision.picture import channels
from puzzlelens.vision.picture.load import is_picture, open_pictures

pytestmark = pytest.mark.filterwarnings("error")

FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF", "HEIF", "PDF"]


def blank_pdf(pages, size=(612, 792)):
    document, file = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(pages):
        document.new_page(*size)
    document.save(file)
    return file.getvalue()


def png_claiming(width, height):
    data = saved(scene(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("format", FORMATS)
def test_the_content_tells_the_format(format, tmp_path):
    path = tmp_path / "grille é 数.txt"
    path.write_bytes(saved(scene(), format))
    picture = only(path)
    assert is_picture(path.read_bytes()[:1024])
    assert (picture.format, picture.width, picture.height) == (format, 96, 64)
    assert picture.page == (1 if format == "PDF" else None)
    assert error(picture.pixels(), scene()) < 5
    assert picture.pixels().flags.writeable and picture.pixels().flags.c_contiguous


@pytest.mark.parametrize(
    "text", [b"", b"." * 81, b'{"title": "%PDF-1.4"}', b"BMW puzzle of the week\n", b"II. Hard\n"]
)
def test_puzzle_text_is_no_picture(text):
    assert not is_picture(text)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied_once(format, orientation, monkeypatch):
    monkeypatch.setattr(channels, "BAND_PIXELS", 1000)
    tagged = Image.open(io.BytesIO(saved(scene(), "PNG", exif=oriented(orientation))))
    expected = np.asarray(ImageOps.exif_transpose(tagged))
    picture = only(saved(scene(), format, exif=oriented(orientation).tobytes()))
    assert (picture.height, picture.width) == expected.shape[:2]
    assert error(picture.pixels(), expected) < 5


@pytest.mark.parametrize("exif", [b"Exif\0\0junk", b"Exif\0\0II*\0\xff\xff\0\0", oriented(9)])
def test_broken_exif_is_ignored(exif):
    assert error(only(saved(scene(), "JPEG", exif=exif)).pixels(), scene()) < 5


@pytest.mark.parametrize(("scale", "width"), [(0.01, 51), (0.25, 101), (0.26, 201), (0.6, 401)])
def test_a_jpeg_is_decoded_no_finer_than_needed(scale, width):
    assert only(saved(scene(401, 299), "JPEG")).pixels(scale).shape[1] == width


def test_copies_are_kept_until_handed_over():
    picture = only(saved(scene(), "JPEG"))
    quarter, full = picture.pixels(0.25), picture.pixels(3)
    assert picture.pixels(0.1) is quarter
    assert picture.pixels(0.5) is full
    assert picture.canvas() is full
    full[:] = 0
    assert error(picture.pixels(), scene()) < 5


@pytest.mark.parametrize(
    ("mode", "format"),
    [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("L", "JPEG"), ("P", "PNG"), ("1", "TIFF"), ("LA", "PNG")],
)
def test_colour_modes(mode, format):
    image = Image.fromarray(scene()).convert(mode)
    assert error(only(saved(image, format)).pixels(), np.asarray(image.convert("RGB"))) < 3


@pytest.mark.parametrize(
    ("dtype", "white", "format"),
    [("u2", 65535, "PNG"), (">u2", 65535, "TIFF"), ("i4", 10**6, "TIFF"), ("f4", 1, "TIFF")],
)
def test_deep_samples_are_scaled_and_not_clipped(dtype, white, format):
    ramp = np.arange(256).reshape(16, 16)
    data = saved((ramp / 255 * white).astype(dtype), format)
    assert error(only(data).pixels(), np.dstack([ramp] * 3)) == 0


@pytest.mark.parametrize("format", FORMATS)
def test_a_single_pixel(format):
    assert only(saved(scene(1, 1), format)).pixels(0.1).shape == (1, 1, 3)


@pytest.mark.parametrize(
    ("lines", "digits", "ground"), [(0, 0, 255), (255, 255, 0), (220, 0, 255), (110, 255, 0)]
)
def test_transparency_is_flattened_so_that_the_ink_shows(lines, digits, ground):
    rgba = np.zeros((60, 60, 4), np.uint8)
    rgba[:, 5::10] = (lines, lines, lines, 255)
    rgba[20:40, 8::20] = (digits, digits, digits, 255)
    pixels = only(saved(rgba, "PNG")).pixels()
    assert (pixels[0, 0, 0], pixels[0, 5, 0], pixels[30, 8, 0]) == (ground, lines, digits)


def test_a_palette_may_have_a_clear_entry():
    image = Image.fromarray(np.eye(8, dtype=np.uint8))
    image.putpalette([0, 0, 0, 90, 0, 0])
    pixels = only(saved(image, "PNG", transparency=0)).pixels()
    assert pixels[0, :2].tolist() == [[90, 0, 0], [255, 255, 255]]


@pytest.mark.parametrize("format", ["MPO", "GIF", "PNG", "WEBP"])
def test_only_the_first_frame_is_read(format):
    data = saved(scene(), format, save_all=True, append_images=[Image.new("RGB", (96, 64))])
    assert error(only(data).pixels(), scene()) < 5


def test_tiff_pages_may_be_decoded_in_any_order():
    pages = [scene(), scene(30, 50), 255 - scene()]
    more = [Image.fromarray(page) for page in pages[1:]]
    data = saved(pages[0], "TIFF", save_all=True, append_images=more, compression="tiff_lzw")
    pictures = list(open_pictures(data))
    assert [picture.page for picture in pictures] == [1, 2, 3]
    for index in (2, 0, 0, 1):
        assert error(pictures[index].canvas(), pages[index]) == 0


def test_a_damaged_tiff_page_fails_every_time_and_spares_the_others():
    more = [Image.fromarray(scene())]
    options = {"save_all": True, "append_images": more, "compression": "tiff_adobe_deflate"}
    data = saved(noise(64, 96, 3), "TIFF", **options)
    damaged, sound = open_pictures(data[:2000] + bytes(100) + data[2100:])
    for _ in range(2):
        with pytest.raises(UnreadableInputError, match="damaged"):
            damaged.pixels()
    assert error(sound.pixels(), scene()) == 0


def test_pdf_pages_are_rendered_at_the_scale_asked_for():
    first, second = open_pictures(blank_pdf(2))
    assert (first.page, second.page, first.width, first.height) == (1, 2, 1700, 2200)
    assert 850 <= first.pixels(0.5).shape[1] < 855
    assert first.pixels(0.5) is first.pixels(0.5)
    assert first.pixels().shape == (2200, 1700, 3)


@pytest.mark.parametrize(("dpi", "width"), [(100, 1200), (300, 600), (600, 600), (4800, 150)])
def test_a_scan_keeps_its_resolution_within_reason(dpi, width):
    assert only(saved(scene(600, 300), "PDF", resolution=dpi)).width == width


def test_a_huge_page_is_capped():
    picture = only(blank_pdf(1, (14400, 14400)))
    assert picture.width == picture.height == 4000


def test_a_locked_pdf():
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>" % (b"ab" * 32, b"cd" * 32)
    before, root, after = blank_pdf(1).rpartition(b"/Root")
    with pytest.raises(UnreadableInputError, match="password"):
        only(before + lock + root + after)


def test_a_damaged_pdf():
    with pytest.raises(UnreadableInputError, match="damaged"):
        only(b"%PDF-1.7\nnothing\n%%EOF")


@pytest.mark.parametrize(
    ("array", "grey"),
    [
        (np.full((2, 3), 100, np.uint8), 100),
        (np.full((2, 3, 1), 25700, np.uint16), 100),
        (np.full((2, 3, 3), 0.2), 51),
        (np.full((2, 3, 3), 200.0), 200),
        (np.full((2, 3), np.nan), 0),
        (np.ones((2, 3), bool), 255),
        (np.tile(np.uint8([0, 0, 0, 51]), (2, 3, 1)), 204),
    ],
)
def test_arrays(array, grey):
    picture = only(array)
    assert (picture.format, picture.page) == (None, None)
    assert error(picture.pixels(), np.full((2, 3, 3), grey)) == 0


def test_the_callers_array_is_never_drawn_on():
    array = scene()
    assert not np.shares_memory(only(array).pixels(), array)


@pytest.mark.parametrize(
    "array", [np.zeros(5), np.zeros((0, 4)), np.zeros((4, 4, 2)), np.zeros((4, 4), int)]
)
def test_other_arrays_are_refused(array):
    with pytest.raises(UnreadableInputError, match="an array of"):
        only(array)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone", "no such file"), ("", "directory"), ("void", "empty"), ("memo", "not a picture")],
)
def test_files_that_hold_no_picture(name, cause, tmp_path):
    (tmp_path / "void").touch()
    (tmp_path / "memo").write_text("hello")
    with pytest.raises(UnreadableInputError, match=cause) as caught:
        only(tmp_path / name)
    assert tmp_path.name not in str(caught.value)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("share", [0.01, 0.5, 0.9])
def test_a_truncated_file_is_refused_quietly(format, share, capfd, monkeypatch):
    data = saved(noise(64, 96, 3), format)
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", True)
    with pytest.raises(UnreadableInputError, match="truncated"):
        only(data[: int(len(data) * share)]).pixels(0.25)
    assert ImageFile.LOAD_TRUNCATED_IMAGES
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("scale", [0.1, 1])
def test_a_truncated_jpeg_with_an_end_marker_is_told_from_a_grey_one(scale):
    pixels = noise(64, 96, 3)
    data = saved(pixels, "JPEG")
    with pytest.raises(UnreadableInputError, match="truncated"):
        only(data[: len(data) // 2] + b"\xff\xd9").pixels(scale)
    pixels[32:] = 128
    assert (only(saved(pixels, "JPEG")).pixels(scale)[-1] == 128).all()


def test_a_png_with_a_changed_byte_is_refused():
    data = bytearray(saved(noise(64, 96, 3), "PNG"))
    data[5000] ^= 1
    with pytest.raises(UnreadableInputError, match="damaged"):
        only(bytes(data)).pixels()


def test_the_pixel_limit_is_ours_and_comes_from_the_header():
    guard = Image.MAX_IMAGE_PIXELS
    assert only(png_claiming(15000, 14000)).width == 15000
    with pytest.raises(LimitError, match="210 megapixels"):
        only(png_claiming(15001, 14000))
    assert guard == Image.MAX_IMAGE_PIXELS


def test_pillows_own_guard_does_not_stop_decoding(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    assert error(only(saved(scene(), "TIFF")).pixels(), scene()) == 0
    assert Image.MAX_IMAGE_PIXELS == 10


def test_the_page_limit():
    assert next(open_pictures(blank_pdf(2000))).page == 1
    with pytest.raises(LimitError, match="2,000 pages"):
        next(open_pictures(blank_pdf(2001)))


def test_running_out_of_memory_is_a_limit(monkeypatch):
    def exhausted(_):
        raise MemoryError

    picture = only(saved(scene(), "JPEG"))
    monkeypatch.setattr(ImageFile.ImageFile, "load", exhausted)
    with pytest.raises(LimitError, match="memory"):
        picture.pixels()


def test_a_jpeg_needs_no_other_decoder():
    script = (
        "import sys; from puzzlelens.vision.picture import load, save;"
        "p = next(load.open_pictures(sys.stdin.buffer.read())); save.encode(p.pixels(), '.jpg', p);"
        "print(*sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], input=saved(scene(), "JPEG"))
    modules = set(output.decode().split())
    assert "PIL.JpegImagePlugin" in modules
    assert not modules & {"pillow_heif", "pypdfium2", "PIL.PsdImagePlugin", "scipy", "skimage"}
