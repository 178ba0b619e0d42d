"""Reads a step's sentences as a player would, and checks their numbers against the position."""

import re
from collections import Counter
from math import prod

from brute_force import by_cell, must_differ, ways

from benchmarks.rules import largest_digits

CELL = r"(?:r\d+c\d+|[A-Z]\d+)"
CELLS = rf"{CELL}(?:(?:, | and ){CELL})*"
DIGITS = r"\d+(?:(?:, | and | or )\d+)*"
CLUE = r"[Tt]he \S+ (?:cage|across|down) at r\d+c\d+"
HAVING = rf"(?:, which has {DIGITS},)?"
TERMS = r"\d+(?:[+−×÷]\d+)*"
CHOICES = rf"{TERMS}(?:(?:, | or ){TERMS})*(?: more)?"

CLAIMS = {}


def check_path(position, steps):
    """Each step, a trial's too, where it is told. Returns how many claims of each sort it met."""
    checked = Counter()
    for step in steps:
        for row, col, digit in (*step.placements, *step.eliminations):
            assert digit in position.options((row, col)), step.text
        checked += check_path(position, step.steps)
        for check, pattern in CLAIMS.items() if not step.steps else ():
            for match in re.finditer(pattern, step.text):
                assert check(Reader(position, step), *match.groups()), (check.__name__, step.text)
                checked[check.__name__] += 1
        position = position.apply(step)
    return checked


class Reader:
    def __init__(self, position, step):
        self.position, self.step, self.puzzle = position, step, position.puzzle
        self.digits = by_cell(position.digits)

    def cells(self, text):
        named = {self.puzzle.cell_name(cell): cell for cell in self.digits}
        return [named[name] for name in re.findall(CELL, text)]

    def options(self, cell):
        return [self.digits[cell]] if self.digits[cell] else self.position.options(cell)

    def unmarked(self, cell):
        """For a player without pencil marks."""
        return [self.digits[cell]] if self.digits[cell] else range(1, self.largest + 1)

    @property
    def largest(self):
        return max(largest_digits(self.puzzle).values())

    def clue(self, name):
        """Its cells, target and operator. The step must mark it, or have worked it out."""
        if name.lower() == "they":
            said = re.search(rf"so ({CELLS}) (add up|multiply) to (\d+)", self.step.text)
            return self.cells(said[1]), int(said[3]), "+" if said[2] == "add up" else "*"
        [clue] = [clue for clue in self.step.clues if clue.name(self.puzzle)[1:] == name[1:]]
        return clue.cells, clue.target, getattr(clue, "op", "+")

    def ways(self, name, marked=True):
        return ways(self.puzzle, *self.clue(name), self.options if marked else self.unmarked)


def claim(pattern):
    return lambda check: CLAIMS.setdefault(check, pattern)


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def value(terms):
    first, *rest = numbers(terms)
    by_sign = {"−": first - sum(rest), "×": first * prod(rest), "÷": first / prod(rest)}
    return next((by_sign[sign] for sign in by_sign if sign in terms), first + sum(rest))


def lists(choices, combinations, target):
    """Whether these are just those combinations, each written so that it makes the target."""
    more = re.search(r" or (\d+) more$", choices)
    shown = re.findall(TERMS, choices[: more.start()] if more else choices)
    return (
        all(value(each) == target for each in shown)
        and {tuple(sorted(numbers(each))) for each in shown} <= {*combinations}
        and len({*shown}) + int(more[1] if more else 0) == len(combinations)
    )


@claim(rf"({TERMS}) = (\d+)")
def equation(reader, terms, result):
    return value(terms) == int(result)


@claim(rf"({CELLS}) (?:is|are) not ({DIGITS})")
def loss(reader, cells, digits):
    lost = {(*cell, digit) for cell in reader.cells(cells) for digit in numbers(digits)}
    return reader.step.links or lost <= {*reader.step.eliminations}


@claim(rf"^({CELL}) sees ({DIGITS})")
def seen_digits(reader, name, digits):
    [cell] = reader.cells(name)
    seen = {d for other, d in reader.digits.items() if must_differ(reader.puzzle, cell, other)}
    return {*numbers(digits)} <= seen


@claim(rf"^({CELL}) is the only place for (\d+) in")
def only_place(reader, name, digit):
    places = [cell for cell in reader.step.region if int(digit) in reader.options(cell)]
    return places == reader.cells(name)


@claim(rf"({CELL}) is the (?:last|only) cell of ({CLUE})")
def last_cell(reader, name, clue):
    return [cell for cell in reader.clue(clue)[0] if not reader.digits[cell]] == reader.cells(name)


@claim(rf"({CLUE}|[Tt]hey), which has ({DIGITS}),")
def digits_held(reader, clue, digits):
    return Counter(numbers(digits)) <= Counter(reader.digits[c] for c in reader.clue(clue)[0])


@claim(rf"(options left, )?({CLUE}|[Tt]hey){HAVING} can only be ({CHOICES})")
def combinations(reader, marked, clue, choices):
    return lists(choices, reader.ways(clue, marked), reader.clue(clue)[1])


@claim(rf"({CLUE})(?:, which has ({DIGITS}),)? is ({CHOICES})")
def crossing_run(reader, clue, held, choices):
    cells, target, op = reader.clue(clue)
    every = ways(reader.puzzle, cells, target, op, lambda _: range(1, reader.largest + 1))
    return lists(choices, [each for each in every if {*numbers(held or "")} <= {*each}], target)


@claim(rf"({CLUE}|[Tt]hey){HAVING} can only be {CHOICES}: ({CELLS}) hold ([^.]*)")
def orders(reader, clue, names, listed):
    places = [reader.clue(clue)[0].index(cell) for cell in reader.cells(names)]
    found = [[way[place] for place in places] for its in reader.ways(clue).values() for way in its]
    return sorted(found) == [numbers(each) for each in re.findall(r"\(.*?\)", listed)]


@claim(rf"^({CELL}) is ({DIGITS}), so ({CLUE}){HAVING} cannot be .* It is ({CHOICES})")
def starved_cell(reader, name, digits, clue, choices):
    shown = {tuple(sorted(numbers(each))) for each in re.findall(TERMS, choices)}
    is_whole = "more" in choices or {*reader.ways(clue)} <= shown
    return is_whole and {*reader.options(*reader.cells(name))} <= {*numbers(digits)}


@claim(rf"for ({CELLS}) \(({DIGITS})\)")
def options_of_victim(reader, names, digits):
    return all({*reader.options(cell)} <= {*numbers(digits)} for cell in reader.cells(names))


@claim(rf"for ({CLUE}) \(([^)]*) in ({CELLS})\)")
def sets_of_victim(reader, clue, sets, names):
    places = [reader.clue(clue)[0].index(cell) for cell in reader.cells(names)]
    listed = [numbers(each) for each in re.findall(r"[\d/]+", sets)]
    found = (way for its in reader.ways(clue).values() for way in its)
    return all(sorted(way[place] for place in places) in listed for way in found)


@claim(rf"({CLUE}) (adds up|multiplies) to (\d+) in every way")
def total_of_cage(reader, clue, verb, total):
    return {*map(sum if verb == "adds up" else prod, reader.ways(clue))} <= {int(total)}


@claim(r"(adds? up|multipl\w+) to (\d+), and the cages? (inside|covering) \w+ to (\S+?),? ")
def totals_compared(reader, verb, whole, where, terms):
    total, step = sum if "add" in verb else prod, reader.step
    houses = len(step.region) // reader.largest
    caged, region = {cell for cage in step.clues for cell in cage.cells}, {*step.region}
    return (
        total([*range(1, reader.largest + 1)] * houses) == int(whole)
        and (caged < region if where == "inside" else caged > region)
        and len(numbers(terms)) == len(step.clues)
    )


@claim(rf"That leaves \d+ for {CELLS}, and (.*?), so")
def filled_remainder(reader, held):
    said = re.findall(rf"({CELL}) is (\d+)", held)
    return all(reader.digits[reader.cells(name)[0]] == int(digit) for name, digit in said)


@claim(r"aside, (.*) adds? an odd amount")
def odd_cages(reader, names):
    odd = {reader.clue(name)[0] for name in re.findall(CLUE, names)}
    return all(
        sum(d for cell, d in zip(cage.cells, way, strict=True) if cell in reader.step.region) % 2
        == (cage.cells in odd)
        for cage in reader.step.clues[1:]
        for its in ways(reader.puzzle, *cage, reader.options).values()
        for way in its
    )


@claim(rf"(?=({CELL}) ([<>]) ({CELL}))")
def sign(reader, first, symbol, second):
    return (
        tuple(reader.cells(f"{first} {second}"))[:: 1 if symbol == "<" else -1] in reader.step.clues
    )


@claim(rf", and ({CELL}) is (at least |at most )?(\d+)\. So")
def bound(reader, name, side, digit):
    holds = {"at least ": int(digit).__le__, "at most ": int(digit).__ge__, None: int(digit).__eq__}
    return all(map(holds[side], reader.options(*reader.cells(name))))


@claim(rf"is (larger|smaller) than ({CELLS})\. Those share .* at best ({DIGITS})")
def best_digits(reader, side, names, digits):
    options = {digit for cell in reader.cells(names) for digit in reader.options(cell)}
    best, way = numbers(digits), 1 if side == "larger" else -1
    return all(digit in best or way * digit > way * best[-1] for digit in options)
