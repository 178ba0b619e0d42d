"""The illustrated techniques, in the docs and on the helper page."""

import re
from itertools import combinations

from puzzlelens import generate, solve
from puzzlelens.engine import KINDS
from puzzlelens.engine.geometry import every_cell
from puzzlelens.engine.tutor import TECHNIQUES
from tools.group_shapes import group_shapes, turns
from tools.techniques import documents


def test_each_technique_has_a_picture_that_shows_its_result():
    made = {path.name: text for path, text in documents()}
    assert [kind for kind in KINDS if f'id="{kind}"' not in made["techniques.html"]] == []
    for technique in TECHNIQUES:
        assert f"(techniques/{technique}.svg)" in made["techniques.md"]
        assert f'id="{technique}"' in made["techniques.html"]
        assert re.search('class="(wrong frame|solution)', made[f"{technique}.svg"])


def groups_in(puzzle):
    """Each set of 2 or more cells that all see each other."""

    def see(one, other):
        touch = max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1
        return touch or puzzle.blocks[one[0]][one[1]] == puzzle.blocks[other[0]][other[1]]

    cells = list(every_cell(puzzle.rows, puzzle.cols))
    groups = [pair for pair in combinations(cells, 2) if see(*pair)]
    for group in groups:
        later = (cell for cell in cells if cell > group[-1])
        groups += [(*group, cell) for cell in later if all(see(cell, each) for each in group)]
    return groups


def test_the_gallery_has_each_shape_in_a_puzzle_and_what_it_says_holds_there():
    puzzle = generate("suguru", 8, 8, seed=1)
    solution, grid = solve(puzzle).solution, list(every_cell(8, 8))
    gallery = {shape.cells: shape for shape in group_shapes()}
    for group in groups_in(puzzle):
        for turned in turns([*group, *grid]):
            top, left = map(min, zip(*turned[: len(group)], strict=True))
            moved = [(row - top, col - left) for row, col in turned]
            if shape := gallery.get(frozenset(moved[: len(group)])):
                break
        assert shape, group
        real = dict(zip(moved, [*group, *grid], strict=True))
        for cells in shape.shared:
            assert len({puzzle.blocks[row][col] for row, col in map(real.get, cells)}) == 1
        losing = [real[c] for c, n in shape.seen_by.items() if n == len(group) and c in real]
        assert not {solution[r][c] for r, c in losing} & {solution[r][c] for r, c in group}


def test_the_files_are_current():
    stale = [path.name for path, text in documents() if path.read_text("utf-8") != text]
    assert not stale, "run python -m tools.techniques"
