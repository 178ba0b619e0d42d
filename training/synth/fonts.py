"""The typefaces, from the Debian packages in `training/font-packages.txt`."""

import subprocess
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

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

GLYPH_POINTS = 80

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


def training_fonts() -> Fonts:
    return Fonts(_families(COMMON) * 4 + _families(PRINT), _families(SCRIPT))


def held_out_fonts() -> Fonts:
    return Fonts(_families(HELD_OUT))


def bundled_fonts() -> Fonts:
    """The one typeface that every installation has."""
    return Fonts(((str(files("puzzlelens.drawing") / "fonts" / "roboto.ttf"),),))


@lru_cache(maxsize=20_000)
def glyph(path: str, text: str) -> tuple[np.ndarray, float]:
    """The ink of `text` from 0 to 255, and the font's digit height in the same pixels."""
    font = _font(path)
    left, top, right, bottom = (int(edge) for edge in font.getbbox(text))
    _, digit_top, _, digit_bottom = font.getbbox("8")
    # Centred on the 8, so that old-style figures keep their rise and fall.
    reach = int(max(digit_top - top, bottom - digit_bottom, 0)) + 4
    canvas = Image.new("L", (right - left + 8, int(digit_bottom - digit_top) + 2 * reach))
    ImageDraw.Draw(canvas).text((4 - left, reach - digit_top), text, fill=255, font=font)
    return np.asarray(canvas), digit_bottom - digit_top


@cache
def _font(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, GLYPH_POINTS, layout_engine=ImageFont.Layout.BASIC)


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
