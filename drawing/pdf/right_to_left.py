"""The order in which a line is shown when some of it runs from right to left.

This is the part of Unicode's bidirectional algorithm that a title needs: no embedded controls.
"""

from itertools import groupby
from unicodedata import bidirectional

_RIGHT_TO_LEFT = ("R", "AL")
_NUMBERS = ("EN", "AN")


def directed_runs(text: str) -> list[tuple[str, bool]]:
    """From left to right: each run in reading order, and whether it runs from right to left."""
    runs = [
        (level, "".join(sign for _, sign in run))
        for level, run in groupby(zip(_levels(text), text, strict=True), lambda pair: pair[0])
    ]
    for least in (2, 1):
        stretches = groupby(runs, lambda run, least=least: run[0] >= least)
        runs = [run for turned, part in stretches for run in list(part)[:: -1 if turned else 1]]
    return [(signs, level == 1) for level, signs in runs]


def _levels(text: str) -> list[int]:
    """1 for a sign that runs from right to left, 2 for what runs the other way within such."""
    kinds = [bidirectional(sign) for sign in text]
    base = next((kind != "L" for kind in kinds if kind in ("L", *_RIGHT_TO_LEFT)), False)
    # Whether each sign goes with the right-to-left text; None for a space or punctuation.
    sides: list[bool | None] = []
    last = base
    for place, kind in enumerate(kinds):
        before, after = kinds[place - 1] if place else "", "".join(kinds[place + 1 : place + 2])
        if kind == "NSM" or (kind in ("CS", "ES") and before in _NUMBERS and after in _NUMBERS):
            kind = kinds[place] = before
        if kind in ("L", *_RIGHT_TO_LEFT):
            last = kind != "L"
        sides.append(last if kind in ("L", *_RIGHT_TO_LEFT, *_NUMBERS) else None)
    levels: list[int] = []
    last = base
    for place, (kind, side) in enumerate(zip(kinds, sides, strict=True)):
        if side is None:
            following = next((side for side in sides[place:] if side is not None), base)
            side = last if last == following else base
        else:
            last = side
        levels.append(1 if side and kind not in _NUMBERS else 2 if side or base else 0)
    return levels
