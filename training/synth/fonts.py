"""The typefaces, from the Debian packages in `training/font-packages.txt`."""

import string
import subprocess
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

# Helvetica, Arial and their kin set most real puzzles, so they are drawn more often.
COMMON = "Nimbus Sans, Liberation Sans, TeX Gyre Heros, FreeSans, Roboto, Open Sans, DejaVu Sans"
PRINT = """Andika, B612, Baskervald ADF Std, Bebas Neue, Berenis ADF Pro, C059, CMU Bright,
CMU Concrete, CMU Sans Serif, CMU Serif, CMU Typewriter Text, Carlito, Century Catalogue,
Clear Sans, Comfortaa, Courier Prime, DejaVu Sans Mono, DejaVu Serif, Dosis, EB Garamond,
FreeSerif, Gillius ADF, Go, Go Mono, Hack, Ikarius ADF Std, Inconsolata, Inter, JetBrains Mono,
Lato, League Spartan, Liberation Mono, Liberation Serif, Libris ADF Std, Linux Biolinum O,
Linux Libertine O, Manrope, Nimbus Roman, Nimbus Sans Narrow, Old Standard TT,
Open Sans Condensed, P052, Play, Quicksand, Roboto Condensed, Roboto Slab, Romande ADF Std,
Switzera ADF, TeX Gyre Adventor, TeX Gyre Heros Cn, Tribun ADF Std, Tuffy, URW Bookman,
URW Gothic, Universalis ADF Std, Verana Sans, Vollkorn, Yanone Kaffeesatz"""
SCRIPT = """Because We Build, Because We Connect, Because We Create, Because We Learn,
Because We Mentor, Because We Organize, Breip, Comic Neue, Dancing Script, Delphine,
DkgHandwriting, Humor Sans, Kaushan Script, Klee One, Rufscript, Steve, Tomson Talks,
Yusei Magic"""
# Never trained on: the benchmarks' generated pictures are set in these.
HELD_OUT = """Cabin, Caladea, Cantarell, Charis SIL, Karla, Oxygen-Sans, PT Sans, PT Sans Narrow,
PT Serif, Quattrocento, Sora"""

GLYPH_POINTS = 64
PAD = 4
# For a font that lacks one.
STAND_INS = {"×": "x", "−": "-", "–": "-", "—": "-", "÷": "/"}
CHARACTERS = string.digits + string.ascii_letters + " +-*/:<>=?%#&@." + "".join(STAND_INS)


class Letter(NamedTuple):
    ink: np.ndarray
    left: int
    top: int
    advance: float


class Cut(NamedTuple):
    """A variation on a typeface: bolder by some pixels, slanted, as a bitmap this many dots tall,
    or with a "slash" or a "dot" in its zero.
    """

    weight: int = 0
    slant: float = 0.0
    pixels: int = 0
    zero: str = ""


PLAIN = Cut()
ATLASES: dict[str, dict[str, Letter]] = {}

Family = tuple[str, ...]


@dataclass(frozen=True)
class Fonts:
    """Families of font files, for print and for print that imitates a hand."""

    printed: tuple[Family, ...]
    script: tuple[Family, ...] = ()

    def pick(self, rng: np.random.Generator, script: bool = False) -> str:
        families = self.script if script and self.script else self.printed
        family = families[rng.integers(len(families))]
        upright = [path for path in family if not _is_slanted(path)]
        choices = upright if upright and rng.random() < 0.9 else family
        return choices[rng.integers(len(choices))]

    def files(self) -> list[str]:
        return sorted({path for family in self.printed + self.script for path in family})


def training_fonts() -> Fonts:
    return Fonts(_families(COMMON) * 4 + _families(PRINT), _families(SCRIPT))


def held_out_fonts() -> Fonts:
    return Fonts(_families(HELD_OUT))


def bundled_fonts() -> Fonts:
    """The one typeface that every installation has."""
    return Fonts(((str(files("puzzlelens.drawing") / "fonts" / "roboto.ttf"),),))


@lru_cache(maxsize=20_000)
def glyph(path: str, text: str, cut: Cut = PLAIN) -> tuple[np.ndarray, float]:
    """The ink of `text` from 0 to 255, and the font's digit height in the same pixels."""
    letters, x = atlas(path), PAD
    digit_top, height, placed = letters["8"].top, len(letters["8"].ink), []
    for sign in text:
        letter = letters.get(sign) or letters[STAND_INS.get(sign, "?")]
        ink = _marked_zero(letter.ink, cut.zero) if sign == "0" else letter.ink
        placed.append((ink, round(x) + letter.left, letter.top - digit_top))
        x += letter.advance + max(cut.weight, 0)
    # Centred on the 8, so that old-style figures keep their rise and fall.
    reach = max(0, *(max(-top, top + len(ink) - height) for ink, _, top in placed)) + PAD
    first = min(left for _, left, _ in placed) - PAD
    last = max(left + ink.shape[1] for ink, left, _ in placed) + PAD
    canvas = np.zeros((height + 2 * reach, last - first), np.uint8)
    for ink, left, top in placed:
        area = canvas[reach + top :, left - first :][: len(ink), : ink.shape[1]]
        np.maximum(area, ink, out=area)
    return _recut(canvas, cut, height), height


def atlas(path: str) -> dict[str, Letter]:
    """Every character that is ever set. Atlases let a machine train without the fonts."""
    if path not in ATLASES:
        font = ImageFont.truetype(path, GLYPH_POINTS, layout_engine=ImageFont.Layout.BASIC)
        letters = {sign: _letter(font, sign) for sign in CHARACTERS}
        absent = _letter(font, "\uffff").ink
        ATLASES[path] = {
            sign: letter
            for sign, letter in letters.items()
            if sign not in STAND_INS or not np.array_equal(letter.ink, absent)
        }
    return ATLASES[path]


def _letter(font: ImageFont.FreeTypeFont, sign: str) -> Letter:
    left, top, right, bottom = (int(edge) for edge in font.getbbox(sign))
    canvas = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(canvas).text((-left, -top), sign, fill=255, font=font)
    return Letter(np.asarray(canvas), left, top, font.getlength(sign))


def _marked_zero(ink: np.ndarray, mark: str) -> np.ndarray:
    ink, (height, width) = ink.copy(), ink.shape
    pen = max(round(ink[height // 2].sum() / 255 / 2.4), 2)
    if mark == "slash":
        ends = (width // 5, height * 4 // 5), (width * 4 // 5, height // 5)
        cv2.line(ink, *ends, 255, pen, cv2.LINE_AA)
    elif mark == "dot":
        cv2.circle(ink, (width // 2, height // 2), pen // 2 + 1, 255, -1, cv2.LINE_AA)
    return ink


def _recut(ink: np.ndarray, cut: Cut, height: int) -> np.ndarray:
    if cut.weight:
        ink = cv2.dilate(ink, np.ones((max(cut.weight * 2 // 3, 1) + 1, cut.weight + 1), np.uint8))
    if cut.slant:
        lean = round(cut.slant * len(ink))
        shear = np.array([[1, -cut.slant, lean], [0, 1, 0]])
        ink = cv2.warpAffine(ink, shear, (ink.shape[1] + lean, len(ink)))
    if cut.pixels:
        scale = cut.pixels / height
        dots = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) > 90
        ink = cv2.resize(
            dots.astype(np.uint8) * 255, ink.shape[::-1], interpolation=cv2.INTER_NEAREST
        )
    return ink


def _is_slanted(path: str) -> bool:
    return any(word in path.lower() for word in ("italic", "oblique"))


@cache
def _families(names: str) -> tuple[Family, ...]:
    listing = subprocess.run(
        ["fc-list", "--format", "%{family[0]}\t%{weight}\t%{file}\n", ":charset=30-39 41-5a 61-7a"],
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    installed: dict[str, set[str]] = {}
    for line in listing.splitlines():
        family, weight, path = line.split("\t")
        hairline = weight.isdigit() and int(weight) < 50
        if path.endswith((".ttf", ".otf")) and not hairline:
            installed.setdefault(family, set()).add(path)
    wanted = [name.strip() for name in names.split(",")]
    if missing := [name for name in wanted if name not in installed]:
        raise SystemExit(f"Install training/font-packages.txt. Missing: {', '.join(missing)}")
    return tuple(tuple(sorted(installed[name])) for name in wanted)
