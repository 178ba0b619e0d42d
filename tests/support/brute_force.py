"""The rules as a player would state them, sharing no code with the engine."""

from itertools import islice


def solutions(puzzle, limit=2, only_blocks=None):
    """Up to `limit` solutions, as digits by cell. `only_blocks` leaves the other blocks out."""
    block_of = {(r, c): b for r, row in enumerate(puzzle.blocks) for c, b in enumerate(row)}
    cells = [cell for cell in block_of if only_blocks is None or block_of[cell] in only_blocks]
    cells.sort(key=lambda cell: not puzzle.givens[cell[0]][cell[1]])
    sizes = {cell: list(block_of.values()).count(block_of[cell]) for cell in cells}
    rivals = {a: [b for b in cells if a != b and must_differ(puzzle, a, b)] for a in cells}
    digits = {}

    def fill():
        if len(digits) == len(cells):
            yield dict(digits)
            return
        cell = cells[len(digits)]
        taken = {digits.get(rival) for rival in rivals[cell]}
        for digit in range(1, sizes[cell] + 1):
            if digit not in taken and puzzle.givens[cell[0]][cell[1]] in (0, digit):
                digits[cell] = digit
                yield from fill()
                del digits[cell]

    return list(islice(fill(), limit))


def must_differ(puzzle, a, b):
    if puzzle.blocks[a[0]][a[1]] == puzzle.blocks[b[0]][b[1]]:
        return True
    if puzzle.kind == "suguru":
        return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1
    return a[0] == b[0] or a[1] == b[1]


def by_cell(grid):
    return {(r, c): digit for r, row in enumerate(grid) for c, digit in enumerate(row)}
