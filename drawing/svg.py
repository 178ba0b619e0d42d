"""Shapes as SVG. Each element's classes are its tone and its role, which `style` gives a look."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from itertools import groupby

from .shapes import Box, Disc, Line, Path, Scene, Shape, Text, in_layers, layer
from .theme import DIGIT_HEIGHT, LIGHT, LOOKS, SIGN_WIDTH, Colour, Look, Theme

UNIT = 100  # To a cell, which keeps the numbers short.
CELL_PIXELS = 56
FAMILIES = "Roboto,Helvetica,Arial,sans-serif"


def style(theme: Theme = LIGHT, scope: str = "") -> str:
    """`scope` is put before each selector."""
    rules = {
        "text": f"fill:currentColor;text-anchor:middle;font-family:{FAMILIES}",
        **{f"text.{role}": "font-weight:600" for role in ("digit", "clue", "tagged", "heading")},
        **{f"text.{tone}": "font-weight:600" for tone in ("solution", "wrong", "chain")},
        "text.entry": "font-weight:400",
        "text.start": "text-anchor:start",
        **{f".{tone}": f"color:{_hex(colour)}" for tone, colour in theme.items()},
        **{f".{role}": _pen(look, theme) for role, look in LOOKS.items() if look.width + look.fill},
    }
    return "".join(f"{scope}{selector}{{{rule}}}" for selector, rule in rules.items())


def svg_file(scene: Scene, title: str) -> str:
    left, top, right, bottom = scene.view
    title = "".join(filter(str.isprintable, title))  # XML forbids some characters, even escaped.
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {_view_box(scene.view)} '
        f'width="{(right - left) * CELL_PIXELS:.0f}" height="{(bottom - top) * CELL_PIXELS:.0f}">'
        f"<title>{escape(title)}</title><style>{style()}</style>"
        f'<rect x="{_units(left)}" y="{_units(top)}" width="100%" height="100%" fill="#fff"/>'
        f"{elements(scene.shapes)}</svg>\n"
    )


def figure(scene: Scene, description: str, body: str | None = None) -> str:
    """For an HTML page that has the `style`."""
    label = f'role="img" aria-label="{escape(description)}"'
    return f"<svg {_view_box(scene.view)} {label}>{body or elements(scene.shapes)}</svg>"


def elements(shapes: Iterable[Shape]) -> str:
    return "".join(part for _, same in groupby(in_layers(shapes), layer) for part in _layer(same))


class Figures:
    """The figures of one HTML page. A step changes few rows, so each row is defined only once."""

    def __init__(self) -> None:
        self._ids: dict[tuple[Shape, ...], str] = {}

    def figure(self, scene: Scene, description: str) -> str:
        parts: defaultdict[tuple[int, float], list[Shape]] = defaultdict(list)
        for shape in scene.shapes:
            parts[layer(shape), _band(shape)].append(shape)
        ids = self._ids
        names = [ids.setdefault(tuple(parts[key]), f"p{len(ids):x}") for key in sorted(parts)]
        return figure(scene, description, "".join(f'<use href="#{name}"/>' for name in names))

    def definitions(self) -> str:
        """Goes on the page once."""
        parts = "".join(f'<g id="{name}">{elements(part)}</g>' for part, name in self._ids.items())
        return f'<svg width="0" height="0" aria-hidden="true"><defs>{parts}</defs></svg>'


def _band(shape: Shape) -> float:
    """The row of a digit or an option. The print comes before all rows, and so do other marks."""
    if shape.role == "label" or shape.tone == "given":
        return -2
    return shape.at[1] // 1 if isinstance(shape, Text) and shape.role in ("digit", "small") else -1


def _layer(shapes: Iterable[Shape]) -> Iterator[str]:
    """Texts go on top. Single signs of one look share an element, which lists their places."""
    alike: defaultdict[object, list[Text]] = defaultdict(list)
    for shape in shapes:
        if isinstance(shape, Text):
            alike[(shape.height, *shape[4:]) if len(shape.text) == 1 else shape].append(shape)
        elif isinstance(shape, Path):
            yield f'<path class="{_classes(shape)}" d="{"".join(map(_line, shape.lines))}"/>'
        else:
            yield _circle(shape)
    yield from map(_text, alike.values())


def _classes(shape: Shape) -> str:
    return f"{shape.tone} {shape.role}"


def _line(line: Line) -> str:
    points, end = (line[:-1], "Z") if line[0] == line[-1] else (line, "")
    return f"M{_units(*(at for point in points for at in point))}{end}"


def _circle(disc: Disc) -> str:
    x, y, radius = map(_units, (*disc.at, disc.radius))
    return f'<circle class="{_classes(disc)}" cx="{x}" cy="{y}" r="{radius}"/>'


def _text(texts: list[Text]) -> str:
    """It is the viewer that picks the typeface, so a text that may not fit is told its length."""
    first = texts[0]
    xs, ys = zip(*((text.at[0], text.at[1] + text.height / 2) for text in texts), strict=True)
    is_tight = len(first.text) > 1 and len(first.text) * SIGN_WIDTH * first.height > first.room
    length = f' textLength="{_units(first.room)}" lengthAdjust="spacingAndGlyphs"'
    return (
        f'<text class="{_classes(first)}{" start" * (not first.is_centred)}" '
        f'font-size="{_units(first.height / DIGIT_HEIGHT)}" x="{_units(*xs)}" y="{_units(*ys)}"'
        f"{length * is_tight}>{escape(''.join(text.text for text in texts))}</text>"
    )


def _pen(look: Look, theme: Theme) -> str:
    fill = _hex(theme["paper"]) if look.on_paper else "currentColor" if look.fill else "none"
    properties = {
        "fill": fill,
        "fill-opacity": 0 < look.fill < 1 and look.fill,
        "stroke": look.width and "currentColor",
        "stroke-width": look.width and _units(look.width),
        "stroke-dasharray": _units(*look.dashes),
        "stroke-linecap": look.cap != "butt" and look.cap,
        "stroke-opacity": look.opacity < 1 and look.opacity,
    }
    return ";".join(f"{name}:{value}" for name, value in properties.items() if value)


def _view_box(view: Box) -> str:
    left, top, right, bottom = view
    return f'viewBox="{_units(left, top, right - left, bottom - top)}"'


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def _units(*lengths: float) -> str:
    return " ".join(map(_number, lengths))


@lru_cache(maxsize=4096)
def _number(length: float) -> str:
    return f"{round(length * UNIT, 1):g}"
