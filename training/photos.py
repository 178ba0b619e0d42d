"""Synthetic pictures of real puzzles, with their right answers: to calibrate on, and to measure."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from puzzlelens import Puzzle, generate, solve
from puzzlelens.engine import all_kinds, kind_named

from .synth.camera import Pose, shoot
from .synth.clutter import draw_clutter
from .synth.content import HEX, LETTERS, Content, content_of
from .synth.damage import Damage, spoil
from .synth.decoys import DECOYS, decoy_content, draw_decoy
from .synth.fonts import Fonts
from .synth.grid import draw_grid
from .synth.handwriting import Hand, Writers
from .synth.invent import with_foreign_clues
from .synth.legibility import is_legible
from .synth.paint import flat, tile
from .synth.scene import Setup, random_setup, render

Rng = np.random.Generator
Labelled = tuple[np.ndarray, list[Puzzle]]

# Making a puzzle takes longer than photographing it, so each size has only this many.
PUZZLES_PER_SIZE = 25
WRONG_ENTRIES = 0.1
FIRST_KINDS = {"suguru": 0.45, "sudoku": 0.35, "jigsaw": 0.2}
SIDES = {
    "sudoku": (4, 6, 8, 9, 9, 9, 9, 9, 12, 16),
    "jigsaw": (5, 6, 7, 8, 9, 9, 9, 10, 12),
    "sudoku-x": (6, 9, 9, 9),
    "windoku": (9,),
    "killer": (4, 6, 9, 9, 9),
    "kenken": (4, 5, 6, 6, 7, 8, 9),
    "futoshiki": (4, 5, 5, 5, 6, 7, 9),
    "kakuro": (6, 8, 9, 10, 12),
    "ripple": (6, 7, 8, 10),
    "suguru": (*range(4, 13), *range(4, 21, 3)),
}


@dataclass(frozen=True)
class Studio:
    fonts: Fonts
    writers: Writers | None

    def hard(self, rng: Rng) -> Labelled:
        """One of the three plain kinds."""
        return self.of_kind(str(rng.choice(list(FIRST_KINDS), p=list(FIRST_KINDS.values()))), rng)

    def of_kind(self, kind: str, rng: Rng) -> Labelled:
        """Any house style, pose and damage: a quarter apps, a third played, a quarter turned."""
        puzzle, on_screen = _puzzle(kind, rng), rng.random() < 0.25
        if rng.random() < (0.6 if on_screen else 0.25):
            puzzle = _played(puzzle, rng.uniform(0.1, 1.1), rng)
        pixels = self._photo(content_of(puzzle), rng, on_screen)
        pixels = np.rot90(pixels, rng.integers(1, 4) if rng.random() < 0.25 else 0)
        return pixels[:, :: -1 if rng.random() < 0.03 else 1], [puzzle]

    def spoiled(self, rng: Rng) -> Labelled:
        """Too poor to be sure of, or cut by the picture's edge: where trust must end."""
        puzzle = _puzzle(str(rng.choice([*FIRST_KINDS, *FIRST_KINDS, *SIDES])), rng, largest=12)
        puzzle = _played(puzzle, rng.random(), rng) if rng.random() < 0.5 else puzzle
        content = content_of(puzzle)
        while is_legible(setup := _alone(random_setup(rng, self.fonts, content)), content):
            if rng.random() < 0.25:
                setup = replace(
                    setup, margins=tuple(rng.permutation([rng.uniform(-1.6, -0.2), 1, 1, 1]))
                )
                break
        return render(content, setup, self.fonts, rng, writers=self.writers).pixels, [puzzle]

    def entries(self, rng: Rng) -> Labelled:
        """A Sudoku on paper, filled in by hand."""
        puzzle = _played(_generated("sudoku", 9, 9, int(rng.integers(PUZZLES_PER_SIZE))), 0.9, rng)
        pixels = self._photo(
            content_of(puzzle),
            rng,
            False,
            lambda setup: not (setup.style.entry_font or setup.style.hand_drawn),
        )
        return pixels, [puzzle]

    def unknown(self, rng: Rng) -> Labelled:
        """A Sudoku with one solution, and clues of another rule over it: no puzzle that we know."""
        puzzle = _generated("sudoku", 9, 9, int(rng.integers(PUZZLES_PER_SIZE)))
        return self._photo(with_foreign_clues(content_of(puzzle), rng), rng, rng.random() < 0.5), []

    def mixed(self, rng: Rng) -> Labelled:
        """A kind that we know, with the tinted diagonals of another."""
        puzzle = _generated(
            str(rng.choice(["jigsaw", "killer", "windoku"])), 9, 9, int(rng.integers(5))
        )
        return self._photo(replace(content_of(puzzle), diagonals=True), rng, rng.random() < 0.5), []

    def no_puzzle(self, rng: Rng) -> Labelled:
        """Mostly lattices that are not puzzles; else a page of articles, or a cloth."""
        decoy = str(rng.choice(DECOYS)) if rng.random() < 0.8 else None
        content = decoy_content(decoy, rng) if decoy else None
        setup = _alone(random_setup(rng, self.fonts, content, cells=(24, 70), worst_blur=0.06))
        return render(content, setup, self.fonts, rng, decoy=decoy).pixels, []

    def page(self, rng: Rng) -> Labelled:
        """Three to six puzzles of any kinds, among crosswords and text, at 12 megapixels."""
        width, height, slot = 3000, 4000, 950
        setup, count = self._setup(None, rng, False), int(rng.integers(3, 7))
        sheet, puzzles = flat(height, width, setup.style.paper), []
        draw_clutter(sheet, 70, setup.style, self.fonts, rng)
        for place, role in enumerate(rng.permutation(12)):
            if role > count + 1:
                continue
            puzzle = _puzzle(all_kinds()[rng.integers(len(all_kinds()))].name, rng, largest=12)
            content = content_of(puzzle) if role < count else decoy_content("crossword", rng)
            style = self._setup(
                content,
                rng,
                False,
                lambda each: each.style.aspect == 1 and not each.style.hand_drawn,
            ).style
            cell = min(rng.uniform(640, 800) / max(content.shape), 130)
            x, y = 150 + place % 3 * slot, 170 + place // 3 * slot
            box = np.array([x, y, x + content.shape[1] * cell, y + content.shape[0] * cell])
            tile(sheet, box + 60 * np.array([-1, -1, 1, 1]), 0, style.paper)
            hand = Hand.random(rng, self.fonts, self.writers)
            if role < count:
                draw_grid(sheet, (x, y), cell, content, style, hand, rng)
                puzzles.append(puzzle)
            else:
                draw_decoy(sheet, (x, y), cell, "crossword", content, style, hand, rng)
        corners = np.array([[0, 0], [width, 0], [0, height], [width, height]])
        pose = Pose(rng.uniform(0, 12), rng.normal(0, 1.5), curl=rng.uniform(0, 0.25))
        shot = shoot(sheet, [], corners, 0.97, 75, np.zeros(4), pose, (90, 70, 50), rng)
        damage = Damage(
            shadow=rng.random() * 0.7, blur=0.012, noise=2.5, cast=rng.random(), jpeg=88
        )
        return spoil(shot.pixels, shot.shading, 75, damage, rng), puzzles

    def _photo(
        self, content: Content, rng: Rng, on_screen: bool, suits: Callable[[Setup], bool] = bool
    ) -> np.ndarray:
        setup = self._setup(content, rng, on_screen, suits)
        return render(content, setup, self.fonts, rng, writers=self.writers).pixels

    def _setup(
        self,
        content: Content | None,
        rng: Rng,
        on_screen: bool,
        suits: Callable[[Setup], bool] = bool,
    ) -> Setup:
        while True:
            setup = random_setup(rng, self.fonts, content, cells=(24, 80), on_screen=on_screen)
            if suits(setup) and (not content or is_legible(setup, content)):
                return _alone(setup)


def is_same(found: Puzzle, wanted: Puzzle) -> bool:
    """Whether they are the same in print. A player's entries do not count."""
    parts = ("kind", "givens", "blocks", "clues", "black")
    return all(getattr(found, part) == getattr(wanted, part) for part in parts)


def _alone(setup: Setup) -> Setup:
    """Its neighbours would be puzzles with no label."""
    return replace(setup, neighbours="decoys" if setup.neighbours == "any" else "none")


@cache
def _generated(kind: str, rows: int, cols: int, seed: int) -> Puzzle:
    return generate(kind, rows, cols, seed=seed)


def _puzzle(kind: str, rng: Rng, largest: int = 20) -> Puzzle:
    sides = [side for side in SIDES.get(kind, kind_named(kind).usual_size) if side <= largest]
    rows = cols = int(rng.choice(sides))
    if not kind_named(kind).is_square and rng.random() < 0.5:
        cols = int(rng.choice(sides))
    puzzle = _generated(kind, rows, cols, int(rng.integers(PUZZLES_PER_SIZE)))
    if puzzle.definition.blocks == "boxes" and rows > 9:
        symbols = [None, "".join(LETTERS[:rows]), "".join(HEX[:rows])][rng.integers(3)]
        puzzle = replace(puzzle, symbols=symbols)
    return puzzle


def _played(puzzle: Puzzle, share: float, rng: Rng) -> Puzzle:
    """Some entries are made wrong, so that they cannot be read off the solution."""
    solution = np.array(solve(puzzle).solution)
    shifts = rng.integers(1, max(puzzle.largest_digit, 2), solution.shape)
    wrong = (solution + shifts - 1) % puzzle.largest_digit + 1
    digits = np.where(rng.random(solution.shape) < WRONG_ENTRIES * (share <= 1), wrong, solution)
    written = (np.array(puzzle.givens) == 0) & (solution > 0) & (rng.random(solution.shape) < share)
    return replace(puzzle, entries=digits * written)
