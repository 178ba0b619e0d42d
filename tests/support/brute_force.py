"""Plain backtracking on the rules as a player would state them. It shares no code with the engine.

A new kind needs its rules in `benchmarks/rules.py`.
"""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement, islice
from operator import contains

from benchmarks.rules import groups, largest_digits, makes, stretches, targets


def solutions(puzzle, limit=2, only_blocks=None, only_clues=None):
    """Up to `limit` solutions, as digits by cell.

    `only_blocks` leaves the other blocks out, and `only_clues` the other targets and signs.
    """
    options = {
        (r, c): {d for d in range(1, most + 1) if puzzle.givens[r][c] in (0, d)}
        for (r, c), most in largest_digits(puzzle).items()
        if only_blocks is None or puzzle.blocks[r][c] in only_blocks
    }
    rivals, largest = _rivals(puzzle), largest_digits(puzzle)
    counted = {clue.cells for clue in (puzzle.clues if only_clues is None else only_clues)}
    tables = [
        (cells, [way for its in ways(puzzle, cells, *rest, options.get).values() for way in its])
        for cells, *rest in targets(puzzle)
        if cells in counted
    ]
    rising = [*combinations(range(1, puzzle.rows + 1), 2)]
    tables += [(sign.cells, rising) for sign in puzzle.less if sign.cells in counted]
    homes = [
        (group, digit)
        for group in groups(puzzle)
        if all(cell in options and largest[cell] == len(group) for cell in group)
        for digit in range(1, len(group) + 1)
    ]

    def narrowed(options, tables):
        """Drops the ways that the options rule out, and the options that no way uses."""
        left = []
        for cells, its in tables:
            its = [way for way in its if all(map(contains, map(options.get, cells), way))]
            options |= {cell: {way[place] for way in its} for place, cell in enumerate(cells)}
            left.append((cells, its))
        return left

    def fewest_choices(options, empty):
        """Some cell's digits, or some digit's cells in a house."""
        cell = min(empty, key=lambda cell: len(options[cell]))
        choices = [[(cell, digit) for digit in sorted(options[cell])]]
        for house, digit in homes if len(choices[0]) > 1 else ():
            places = [cell for cell in house if digit in options[cell]]
            if empty.issuperset(places):
                choices.append([(cell, digit) for cell in places])
        return min(choices, key=len)

    def fill(options, tables, empty):
        tables = narrowed(options, tables)
        if not all(options.values()):
            return
        if not empty:
            yield dict.fromkeys(puzzle.black, 0) | {cell: min(options[cell]) for cell in options}
            return
        for cell, digit in fewest_choices(options, empty):
            near = {c: options[c] - {digit} for c in rivals.get((cell, digit), ()) if c in options}
            yield from fill(options | near | {cell: {digit}}, tables, empty - {cell})

    return list(islice(fill(options, tables, {*options}), limit))


def must_differ(puzzle, a, b):
    return b in _rivals(puzzle).get((a, None), ())


def ways(puzzle, cells, target, op, options):
    """By combination, each order of it over the cells that keeps to their `options`."""
    apart = [[must_differ(puzzle, a, b) for b in cells] for a in cells]

    def orders(rest, way):
        if not rest:
            yield way
        for digit in sorted({*rest} & {*options(cells[len(way)])} if rest else ()):
            if not any(apart[len(way)][place] for place, held in enumerate(way) if held == digit):
                at = rest.index(digit)
                yield from orders(rest[:at] + rest[at + 1 :], (*way, digit))

    usable = sorted({digit for cell in cells for digit in options(cell)})
    choices = combinations_with_replacement(usable, len(cells))
    found = {each: [*orders(each, ())] for each in choices if makes(each, target, op)}
    return {combination: its for combination, its in found.items() if its}


def by_cell(grid):
    return {(r, c): digit for r, row in enumerate(grid) for c, digit in enumerate(row)}


@lru_cache(maxsize=4)
def _rivals(puzzle):
    """By cell and digit, the cells that cannot hold it too. The digit None stands for all."""
    rivals, plain = {}, groups(puzzle)
    for digit in (None, *range(1, max(largest_digits(puzzle).values()) + 1)):
        for group in (*plain, *(stretches(puzzle, digit) if digit else ())):
            for cell in group:
                rivals.setdefault((cell, digit), set()).update({*group} - {cell})
    return rivals
