"""Files as scanners, offices, apps and browsers hand them over."""

import gzip
import io
import struct
import zipfile
from itertools import count, islice

import numpy as np
import pypdfium2
import pytest
import tifffile
from picture_files import error, noise, only, saved, scene
from pictures import assert_reads, read_one, scan
from PIL import Image
from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas

import puzzlelens
from puzzlelens import Puzzle, PuzzleLensError, generate, solve
from puzzlelens.formats import WRITERS, parse_puzzles
from puzzlelens.jobs.common.inputs import open_file, open_input, open_stream
from puzzlelens.jobs.interactive.uploads import Upload, read_upload
from puzzlelens.vision.picture.load import open_pictures
from puzzlelens.vision.titles.captions import read_captions

SUDOKU = generate("sudoku", 9, 9, seed=1)
GIVENS, SOLUTION = np.array(SUDOKU.givens), np.array(solve(SUDOKU).solution)
DIGITS = "".join(map(str, GIVENS.flat))
FREE = [tuple(cell) for cell in np.argwhere(GIVENS == 0).tolist()]
WRONG = tuple(FREE[:12:4])
ENTRIES = np.zeros_like(GIVENS)
for cell in FREE[:12]:
    ENTRIES[cell] = SOLUTION[cell] % 9 + 1 if cell in WRONG else SOLUTION[cell]
PLAYED = Puzzle("sudoku", GIVENS, entries=ENTRIES)


def form(givens, entries=None, title=""):
    """A page with a Sudoku. Each is put on it as "print", a "field" or a "fixed" one."""
    file = io.BytesIO()
    canvas = Canvas(file, (330, 380))
    for step in range(10):
        canvas.setLineWidth(0.5 if step % 3 else 2)
        canvas.line(30, 30 + 30 * step, 300, 30 + 30 * step)
        canvas.line(30 + 30 * step, 30, 30 + 30 * step, 300)
    canvas.setFont("Helvetica", 18)
    canvas.drawString(30, 310, title)
    for grid, way in ((GIVENS, givens), (ENTRIES, entries)):
        for row, col in np.argwhere(grid).tolist() if way else ():
            x, y, text = 30 + 30 * col, 270 - 30 * row, str(grid[row, col])
            if way == "print":
                canvas.drawString(x + 10, y + 8, text)
                continue
            look = {"fontSize": 18, "borderWidth": 0, "fillColor": white, "borderColor": white}
            flags = "readOnly" if way == "fixed" else ""
            canvas.acroForm.textfield(
                text, x=x + 8, y=y + 2, width=18, height=24, fieldFlags=flags, **look
            )
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize("givens", ["print", "fixed"])
def test_digits_typed_into_a_form_are_entries_even_in_the_type_of_the_print(givens):
    reading = assert_reads(form(givens, "field"), SUDOKU)
    assert (reading.puzzle.entries, reading.mistakes) == (PLAYED.entries, WRONG)


def test_fields_are_drawn_when_the_file_stores_only_their_values():
    bare = form("print", "field").replace(b"/AP ", b"/XX ")
    assert assert_reads(bare, SUDOKU).mistakes == WRONG


def test_a_puzzle_typed_into_a_blank_form_is_its_givens():
    assert assert_reads(form("field"), SUDOKU).puzzle.entries is None


def test_a_stroke_drawn_on_a_page_is_shown_but_is_no_part_of_its_print():
    file = io.BytesIO()
    canvas = Canvas(file, (100, 100))
    canvas.highlightAnnotation("", (20, 20, 80, 80), Color=(0, 0, 1))
    canvas.showPage()
    canvas.linkURL("https://example.org", (20, 20, 80, 80))
    canvas.showPage()
    canvas.save()
    marked, linked = open_pictures(file.getvalue())
    assert marked.as_printed().pixels().min() == 255
    assert marked.pixels().min() < 100
    assert linked.as_printed() is None


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_title_does_not_run_into_the_first_given(rotation):
    document, file = pypdfium2.PdfDocument(form("print", title="Sudoku No. 12")), io.BytesIO()
    document[0].set_rotation(rotation)
    document.save(file)
    mesh = read_one(file.getvalue()).mesh
    assert read_captions(only(file.getvalue()), [mesh])[0].title == "Sudoku No. 12"


def export(version, middle):
    cells = zip(GIVENS.flat, ENTRIES.flat, strict=True)
    data = "".join(f"{given or entry}|{middle}|{int(not given)}|" for given, entry in cells)
    games = f'<game data="{DIGITS}"/><game data="version: {version}&#10;{data}"/>'
    return f'<opensudoku version="2"><folder name="Easy">{games}</folder></opensudoku>'


@pytest.mark.parametrize(
    ("version", "middle"),
    [(1, "-"), (1, "1,7,"), (2, "65|"), (2, "0"), (3, "511"), (4, "3|0"), (5, "3|0|2")],
)
def test_a_played_opensudoku_game_keeps_its_entries(version, middle):
    assert list(parse_puzzles(export(version, middle))) == [SUDOKU, PLAYED]
    assert list(parse_puzzles(export(version, middle).replace("&#10;", "\n"))) == [SUDOKU, PLAYED]


@pytest.mark.parametrize(
    "link",
    [
        f"https://sudokuexchange.com/play/?s={DIGITS}",
        f"https://sudokuexchange.com/play/?d=2&s={DIGITS}&i=1",
        f"sudokuwiki.org/sudoku.htm?bd={DIGITS.replace('0', '.')}",
        f"https://example.org/?solution={''.join(map(str, SOLUTION.flat))}&puzzle={DIGITS}",
    ],
)
def test_a_sudoku_in_a_link(link):
    assert list(open_input(link)) == [SUDOKU]
    assert list(parse_puzzles(f"Two to try\n{link}\nAnd {link}.")) == [SUDOKU] * 2
    assert list(parse_puzzles(f"{DIGITS} from {link}")) == [SUDOKU]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (export(6, "0"), "version 1 to 5"),
        (export(4, "0"), "324 fields, and this one has 243"),
        (export(3, "0").replace("|0|1|", "|0|x|"), "cell .* is damaged"),
        (f"https://www.sudokuwiki.org/sudoku.htm?bd={DIGITS[1:]}", "has 80 cells"),
        (f"https://www.sudokuwiki.org/SudokuX.htm?bd={DIGITS}", "only a plain Sudoku"),
        (f"https://www.sudokuwiki.org/jigsaw.htm?shape=3&bd={DIGITS}", "only a plain Sudoku"),
        ("https://sudokuexchange.com/play/?s=O2sPqL", "give a screenshot"),
        (f"https://example.org/?s={DIGITS}\n{DIGITS}", "line 2: .* among links"),
    ],
)
def test_games_and_links_that_cannot_be_read_say_why(text, cause):
    with pytest.raises(PuzzleLensError, match=cause):
        list(parse_puzzles(text))


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_text_in_any_unicode_encoding(encoding, mark):
    titled = Puzzle("sudoku", GIVENS, title="Ċafé 数独")
    text = mark + (WRITERS["text"].write(titled) + "\n").replace("\n", "\r\n") * 20
    assert list(open_stream(io.BytesIO(text.encode(encoding)))) == [titled] * 20
    game = WRITERS["json"].write(SUDOKU).replace("{", '{"struck": [], ', 1)
    uploads = [game.encode(), (mark + game).encode(encoding)]
    plain, encoded = (read_upload(data, Upload("game.json", 10)) for data in uploads)
    assert encoded == plain


def test_utf_16_streams():
    stream = io.BytesIO((f"{DIGITS}\r\n" * 1000).encode("utf-16"))
    assert list(islice(open_stream(stream), 20)) == [SUDOKU] * 20
    assert stream.tell() < 10_000


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, DIGITS)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "seems"),
    [
        ("a.docx", zipped("[Content_Types].xml"), "an office document"),
        ("a.zip", zipped("puzzles.txt"), "an archive"),
        ("a.gz", gzip.compress(DIGITS.encode(), mtime=0), "an archive"),
        ("a.rtf", b"{\\rtf1 53..7....}", "rich text"),
        ("a.jpg", b"\n<!DOCTYPE html>\n<title>Not found</title>", "a web page"),
        ("a.svg", b'<?xml version="1.0"?>\n<svg></svg>', "an SVG drawing"),
        ("a.mp4", b"\0\0\0\x18ftypmp42" + bytes(50), "a film"),
        ("a", bytes(4) + saved(scene(), "JPEG")[4:], "a JPEG whose start is damaged"),
        ("a.jpg", bytes(600) + saved(scene(), "JPEG")[600:], "named .jpg .* may be damaged"),
        ("a.bin", noise(2000).tobytes(), "nor of another known format"),
    ],
    ids=count(),
)
def test_a_wrong_file_is_told_what_it_seems_and_what_can_be_opened(name, data, seems, tmp_path):
    (tmp_path / name).write_bytes(data)
    for opener in (lambda path: list(open_file(path)), only):
        with pytest.raises(PuzzleLensError, match=f"{seems}.* opens a picture .*JPEG.* PDF"):
            opener(tmp_path / name)


@pytest.mark.parametrize("orientation", [1, 6])
def test_a_fax_is_read_and_drawn_on_as_it_would_be_printed(orientation):
    pixels = scan(SUDOKU, cell=80)
    squashed = Image.fromarray(pixels).resize((880, 423), Image.Resampling.BOX).convert("L")
    fax = squashed.point(lambda grey: 255 * (grey > 170), "1")
    data = saved(fax, "TIFF", compression="group3", dpi=(204, 98), tiffinfo={274: orientation})
    corners = np.sort(assert_reads(data, SUDOKU).corners, axis=0)
    assert np.abs(corners - [[80], [80], [800], [800]]).max() < 6
    solved = read_one(puzzlelens.draw(data, read_one(data))).puzzle
    assert (np.maximum(solved.givens, solved.entries or 0) == SOLUTION).all()


@pytest.mark.parametrize("dpi", [(204, 196), (72, 1), (0, 0)])
def test_nearly_equal_or_senseless_resolutions_stretch_nothing(dpi):
    assert error(only(saved(scene(), "TIFF", dpi=dpi)).pixels(), scene()) == 0


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("scale", [0.1, 1])
def test_a_jpeg_may_lack_its_end_marker_but_nothing_more(progressive, scale):
    data = saved(noise(64, 96, 3), "JPEG", progressive=progressive)
    for unmarked in (data[:-1], data[:-2], data[:-2] + bytes(5000)):
        assert error(only(unmarked).pixels(scale), only(data).pixels(scale)) == 0
    for cut in (data[:-20], data[:-1000] + bytes(1000)):
        with pytest.raises(PuzzleLensError, match="truncated"):
            only(cut).pixels(scale)


@pytest.mark.parametrize("byteorder", "<>")
@pytest.mark.parametrize("pages", [1, 2])
def test_a_tiff_with_sixteen_bit_planes(byteorder, pages):
    file, planes = io.BytesIO(), scene().transpose(2, 0, 1).astype(np.uint16) * 256 + 7
    with tifffile.TiffWriter(file, byteorder=byteorder) as tiff:
        for _ in range(pages):
            tiff.write(planes, photometric="rgb", planarconfig="separate")
    pictures = list(open_pictures(file.getvalue()))
    assert [error(picture.pixels(), scene()) for picture in pictures] == [0] * pages


def grey_inks_profile():
    """An ICC profile of a press on which only the black ink shows."""
    ramp, matrix = bytes(range(256)), (np.eye(3) * 65536).astype(">i4").tobytes()
    corners = bytes([255, 128, 128, 0, 128, 128] * 8)
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + matrix + ramp * 4 + corners + ramp * 3
    header = struct.pack(">I4xI", 144 + len(table), 0x02100000) + b"prtrCMYKLab " + bytes(12)
    tags = struct.pack(">I4sII", 1, b"A2B0", 144, len(table))
    return (header + b"acsp").ljust(128, b"\0") + tags + table


@pytest.mark.parametrize("format", ["JPEG", "TIFF"])
def test_a_cmyk_profile_tells_the_colours_unless_it_is_broken(format):
    inks = Image.new("CMYK", (32, 16), (255, 0, 0, 0))
    inks.paste((0, 0, 0, 255), (16, 0, 32, 16))
    whole, broken = (
        only(saved(inks, format, icc_profile=grey_inks_profile()[:end])) for end in (None, 130)
    )
    assert whole.pixels()[8, 4].min() > 250 and whole.pixels()[8, 28].max() < 5
    assert whole.profile is None
    assert error(broken.pixels(), np.asarray(inks.convert("RGB"))) < 3
