"""Grids that look like puzzles but obey no rules, so that a network cannot learn to guess."""

from dataclasses import replace

import numpy as np

from puzzlelens.engine import Cell

from .content import BOXES, HEX, LETTERS, NUMBERS, STEPS, Content, Foreign

Rng = np.random.Generator

LINES = ("thermometer", "arrow", "line")
ON_EDGES = ("dot", "letter", "bar")
IN_CELLS = ("circle", "square")
# The commonest stand here more than once.
FOREIGN_SHAPES = (*LINES, *ON_EDGES, *IN_CELLS, "quad", "sign", "thermometer", *["cage"] * 4)


def random_content(rng: Rng, played: float = 0.75) -> Content:
    makers = list(SHARES)
    content = makers[rng.choice(len(makers), p=list(SHARES.values()))](rng)
    return _played(content, played * (0.7 if content.has_small_print else 1), rng)


def small_print_content(rng: Rng) -> Content:
    """A little grid with a number in most cells: the quickest way to many of them."""
    choice, cells = rng.random(), list(np.ndindex(4, 4))
    content = _few_givens(_with_givens(patches(4, 4, (1, 3), rng), 9, rng), 0.15, rng)
    if choice < 0.45:
        content = replace(content, targets={cell: _target(rng) for cell in cells})
    elif choice < 0.75:
        cages = patches(4, 4, (1, 2), rng)
        targets = {cell: (_sum(rng), "") for cell in _heads(cages, rng.random() < 0.04)}
        content = replace(content, blocks=boxes(4), boxed=True, cages=cages, targets=targets)
    else:
        black = rng.random((4, 4)) < 0.75
        black[0, 0], black[1:, 1:][np.diag_indices(3)] = True, False
        ways = ((1, 0), (0, 1), (1, 1))
        sums = {
            cell: tuple(_sum(rng) * way for way in ways[rng.integers(3)])
            for cell in cells
            if black[cell]
        }
        givens = np.where(black, "", content.givens)
        content = replace(content, blocks=0 * content.blocks, givens=givens, black=black, sums=sums)
    return _played(content, 0.35, rng)


def _sum(rng: Rng) -> int:
    return int(rng.integers(1, 10 if rng.random() < 0.15 else 46))


def _target(rng: Rng) -> tuple[int, str]:
    op = str(rng.choice(["", *"+-*/"], p=[0.08, 0.3, 0.19, 0.25, 0.18]))
    longest = 10 ** rng.choice([1, 2, 3, 4, 5], p=[0.2, 0.3, 0.3, 0.17, 0.03])
    # Were short sums rare, a faint sign after one digit would always be read as a division.
    most = {"+": 10 if rng.random() < 0.45 else 50, "-": 10, "/": 10}.get(op, longest)
    number = int(rng.integers(1, most))
    # Products are often round.
    return number - number % 10 * (number > 50 and rng.random() < 0.3), op


def _sudoku(rng: Rng, sizes: tuple[int, ...] = (4, 6, 6, 8, *[9] * 9, 12, 16, 16, 16)) -> Content:
    size = int(rng.choice(sizes))
    # Small grids are quicker to draw, so some of them show the signs of large ones.
    largest = 16 if rng.random() < 0.12 else size
    return _with_givens(boxes(size, rng.random() < 0.2), largest, rng, boxed=True)


def _jigsaw(rng: Rng) -> Content:
    size = int(rng.choice([4, 5, 6, 7, 8, 9, 9, 9, 10, 12]))
    return _with_givens(patches(size, size, (size, size), rng), size, rng)


def _suguru(rng: Rng) -> Content:
    longest = rng.choice([7, 11, 16, 23], p=[0.42, 0.42, 0.13, 0.03])
    rows = int(rng.integers(3, longest + 1))
    cols = rows if rng.random() < 0.4 else int(rng.integers(3, longest + 1))
    largest = int(rng.choice([5, 5, 6, 7, 9]))
    sizes = (1 if rng.random() < 0.2 else min(largest, 6) - 1, min(largest, 6))
    return _with_givens(patches(rows, cols, sizes, rng), largest, rng, share=(0.04, 0.5))


def _shaded(rng: Rng) -> Content:
    choice = rng.random()
    content = _sudoku(rng, (6, 9, 9, 9, 9) if choice < 0.5 else (9,))
    return replace(content, diagonals=not 0.5 <= choice < 0.93, windows=choice >= 0.5)


def _killer(rng: Rng) -> Content:
    content = _sudoku(rng, (4, 6, 6, 9, 9, 9, 9, 9))
    cages = patches(*content.shape, (2, int(rng.integers(3, 7))), rng)
    last = rng.random() < 0.04
    targets = {cell: (int(rng.integers(1, 46)), "") for cell in _heads(cages, last)}
    return _few_givens(replace(content, cages=cages, targets=targets), 0.45, rng)


def _kenken(rng: Rng) -> Content:
    size = int(rng.integers(3, 10))
    blocks = patches(size, size, (2 if rng.random() < 0.5 else 1, int(rng.integers(3, 6))), rng)
    content = _few_givens(_with_givens(blocks, size, rng), 0.08, rng)
    has_operators, singles = rng.random() < 0.85, rng.choice(3, p=[0.8, 0.1, 0.1])
    givens, targets = content.givens.copy(), {}
    for cell in _heads(blocks):
        if (blocks == blocks[cell]).sum() == 1:
            # A cage of one cell shows its digit small, large, or both.
            digit = int(rng.integers(1, size + 1))
            givens[cell] = str(digit) if singles else givens[cell]
            targets |= {cell: (digit, "")} if singles < 2 else {}
            continue
        number, op = _target(rng)
        targets[cell] = number * (rng.random() > 0.002), op * has_operators
    return replace(content, givens=givens, targets=targets)


def _futoshiki(rng: Rng) -> Content:
    size = int(rng.choice([4, 5, 5, 5, 6, 7, 8, 9]))
    content = _with_givens(np.zeros((size, size), int), size, rng, share=(-0.08, 0.6))
    return replace(content, gaps=True, less=_signs(size, rng.uniform(0.1, 0.6), rng))


def _kakuro(rng: Rng) -> Content:
    rows, cols = (int(rng.integers(4, 15)) for _ in range(2))
    black = rng.random((rows, cols)) < rng.uniform(0.02, 0.3)
    for row, col in ((0, 0), (0, cols), (rows, 0), (rows, cols)):
        distance = np.abs(np.indices(black.shape) - np.array([row, col])[:, None, None]).sum(0)
        black |= distance < rng.integers(0, 6)
    for _ in range(rng.integers(4)):
        (row, col), (height, width) = rng.integers(black.shape), rng.integers(1, 5, 2)
        black[row : row + height, col : col + width] = True
    black[0] = black[:, 0] = True
    # Every line past the first has a white cell, so that the grid is as large as it looks.
    black[np.arange(1, rows), rng.integers(1, cols, rows - 1)] = False
    black[rng.integers(1, rows, cols - 1), np.arange(1, cols)] = False
    white = np.pad(~black, (0, 1))
    sums = {
        (row, col): (
            int(rng.integers(1, 46)) * bool(white[row, col + 1]),
            int(rng.integers(1, 46)) * bool(white[row + 1, col]),
        )
        for row, col in np.argwhere(black).tolist()
    }
    sums = {cell: pair for cell, pair in sums.items() if any(pair) and rng.random() < 0.98}
    content = _few_givens(_with_givens(np.zeros((rows, cols), int), 9, rng), 0.08, rng)
    return replace(content, givens=np.where(black, "", content.givens), black=black, sums=sums)


def _variant(rng: Rng) -> Content:
    """A Sudoku with clues that we cannot read, a mix of two kinds, or a Str8ts."""
    if rng.random() < 0.2:
        return _mixed(rng)
    if rng.random() < 0.1:
        content = _with_givens(np.zeros((9, 9), int), 9, rng, share=(0.1, 0.3))
        return replace(content, black=rng.random((9, 9)) < 0.2)
    content = _sudoku(rng, (6, 9, 9, 9)) if rng.random() < 0.9 else _jigsaw(rng)
    return with_foreign_clues(content, rng)


def _mixed(rng: Rng) -> Content:
    content = (_killer, _jigsaw, _shaded)[rng.choice(3, p=[0.42, 0.42, 0.16])](rng)
    has_windows = content.windows or (content.shape == (9, 9) and rng.random() < 0.25)
    return replace(content, diagonals=content.windows or not has_windows, windows=has_windows)


def with_foreign_clues(content: Content, rng: Rng) -> Content:
    size, shape = content.shape[0], str(rng.choice(FOREIGN_SHAPES))
    if shape == "sign":
        return replace(
            content, less=_signs(size, rng.uniform(0.08, 0.8), rng) or (((0, 0), (0, 1)),)
        )
    if shape == "cage":
        cages = patches(size, size, (2, 5), rng)
        kept = rng.permutation(np.unique(cages))[: rng.integers(1, size + 2)]
        cages = np.where(np.isin(cages, kept), cages, -1)
        heads = _heads(cages) if rng.random() < 0.85 else ()
        return replace(
            content, cages=cages, targets={c: (int(rng.integers(3, 40)), "") for c in heads}
        )
    clues = []
    for _ in range(rng.integers(1, 8) if shape in (*LINES, "quad") else rng.integers(2, 25)):
        row, col = rng.integers(size - 1, size=2).tolist()
        if shape in LINES:
            cells = _path((row, col), size, int(rng.integers(3, 9)), rng)
        elif shape in ON_EDGES:
            cells = (row, col), (row + 1, col) if rng.random() < 0.5 else (row, col + 1)
        elif shape == "quad":
            cells = tuple((row + down, col + across) for down, across in np.ndindex(2, 2))
        else:
            cells = (tuple(rng.integers(size, size=2).tolist()),)
        clues.append(Foreign(shape, cells))
    return replace(content, foreign=tuple(clues))


SHARES = {
    _sudoku: 0.235,
    _suguru: 0.17,
    _jigsaw: 0.035,
    _shaded: 0.08,
    _killer: 0.1,
    _kenken: 0.09,
    _futoshiki: 0.115,
    _kakuro: 0.085,
    _variant: 0.09,
}


def boxes(size: int, tall: bool = False) -> np.ndarray:
    height, width = BOXES[size][:: -1 if tall else 1]
    rows, cols = np.indices((size, size))
    return rows // height * size + cols // width


def patches(rows: int, cols: int, sizes: tuple[int, int], rng: Rng) -> np.ndarray:
    blocks = np.full((rows, cols), -1)
    for block, start in enumerate(np.ndindex(rows, cols)):
        frontier, room = [start], rng.integers(sizes[0], sizes[1] + 1)
        while frontier and room:
            row, col = frontier.pop(rng.integers(len(frontier)))
            if 0 <= row < rows and 0 <= col < cols and blocks[row, col] < 0:
                blocks[row, col] = block
                room -= 1
                frontier += [(row + down, col + across) for down, across in STEPS]
    return blocks


def _with_givens(
    blocks: np.ndarray,
    largest: int,
    rng: Rng,
    boxed: bool = False,
    share: tuple[float, float] = (0.15, 0.58),
) -> Content:
    """Until it is played, its entries hold a sign for every cell."""
    alphabet = (LETTERS, HEX, HEX, NUMBERS)[rng.integers(4)] if largest > 9 else NUMBERS
    signs = rng.choice(alphabet[: max(largest, 9 if rng.random() < 0.5 else 0)], blocks.shape)
    printed = rng.random(blocks.shape) < (1 if rng.random() < 0.05 else rng.uniform(*share))
    return Content(blocks, np.where(printed, signs, ""), signs, boxed)


def _few_givens(content: Content, chance: float, rng: Rng) -> Content:
    kept = rng.random(content.shape) < rng.random() * (rng.random() < chance)
    return replace(content, givens=np.where(kept, content.givens, ""))


def _played(content: Content, played: float, rng: Rng) -> Content:
    chances = [1 - played, 0.22 * played, 0.4 * played, 0.38 * played]
    filled = rng.choice([0, rng.uniform(0.02, 0.2), rng.random(), 1], p=chances)
    written = (content.givens == "") & (rng.random(content.shape) < filled)
    if content.black is not None:
        written &= ~content.black
    return replace(content, entries=np.where(written, content.entries, ""))


def _heads(regions: np.ndarray, last: bool = False) -> list[Cell]:
    cells = list(np.ndindex(regions.shape))[:: 1 if last else -1]
    return list({regions[cell]: cell for cell in cells if regions[cell] >= 0}.values())


def _signs(size: int, share: float, rng: Rng) -> tuple[tuple[Cell, Cell], ...]:
    pairs = [((row, col), (row, col + 1)) for row, col in np.ndindex(size, size - 1)]
    pairs += [(a[::-1], b[::-1]) for a, b in pairs]
    return tuple(pair[:: rng.choice([1, -1])] for pair in pairs if rng.random() < share)


def _path(start: Cell, size: int, length: int, rng: Rng) -> tuple[Cell, ...]:
    path, step = [start], (0, 1)
    for _ in range(4 * length):
        if rng.random() < 0.45:
            step = STEPS[rng.integers(4)] if rng.random() < 0.6 else rng.choice([1, -1], 2)
        cell = int(path[-1][0] + step[0]), int(path[-1][1] + step[1])
        if len(path) < length and cell not in path and 0 <= min(cell) <= max(cell) < size:
            path.append(cell)
    return tuple(path) if len(path) > 1 else (start, (start[0], start[1] + 1))
