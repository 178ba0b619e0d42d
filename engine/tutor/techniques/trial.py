"""The last resort: store the position, try an option, follow the rules to a contradiction,
reload, and strike the option. Where the rules run dry, a trial holds further trials.
"""

from collections.abc import Iterator, Sequence

from ...masks import mask_of, members
from ...phrases import listed
from ..board import Board, OutOfPatience
from ..deduction import Deduction, Finder
from ..path import narrated, needed
from ..wording import Account, Wording
from .contradiction import contradictions
from .probe import most_promising
from .singles import SINGLES, singles

ASSUMPTION, UNTOLD = "Assumption", "Solver's Search"
# The solver's word is graded as a trial of this many steps, more than any that is told.
UNTOLD_SIZE = 4096


class Attempt:
    """A copy of the board with one option assumed, and what has followed from it so far."""

    def __init__(self, stored: Board, cell: int, digit: int) -> None:
        stored.check_clock()
        self.stored, self.cell, self.digit = stored, cell, digit
        self.board = stored.copy()
        self.board.at_start = stored.alive
        self.path: list[Deduction] = []
        self.is_refuted = False
        self.take([_assumption(stored, cell, digit)])

    @property
    def option(self) -> int:
        return self.board.graph.options_of(1 << self.cell, self.digit)

    def take(self, deductions: Sequence[Deduction]) -> None:
        """Apply deductions that were found together, skipping any that the others overtake."""
        board = self.board
        for deduction in deductions:
            if deduction.placement:
                cell, digit = deduction.placement
                is_news = board.places[digit] >> cell & 1
            else:
                is_news = deduction.strikes & board.alive
            if is_news:
                self.path.append(deduction)
                deduction.apply(board)
        self.is_refuted = any(contradictions(board))

    def advance(self, rules: Sequence[Finder]) -> bool:
        """Apply every instance of the first rule that has one. Breadth keeps refutations short."""
        self.board.check_clock()
        for rule in rules:
            self.board.patience.spend(rule is not singles)
            if deductions := list(rule(self.board)):
                self.take(deductions)
                return True
        return False

    def refutation(self) -> list[Deduction]:
        """Only the deductions that lead to the contradiction, and then that."""
        ends = contradictions(self.board)
        return min((needed(self.stored.alive, [*self.path, end]) for end in ends), key=len)


def trials(board: Board, rules: Sequence[Finder]) -> Iterator[Deduction]:
    """Where they outlast the board's patience, the solver's word is taken for one digit."""
    try:
        yield from _trials(board, rules)
    except OutOfPatience:
        yield _solvers_word(board)


def _trials(board: Board, rules: Sequence[Finder]) -> Iterator[Deduction]:
    """Those that singles refute come first, then those that need `rules`, then nested ones.

    The costly sorts go first to options whose loss places a digit. Without that, the hardest
    puzzles take dozens of trials that lead nowhere. Among clues, singles alone reach so little
    that they have no turn of their own.
    """
    untried, decisive = board.alive & ~board.true_options, _decisive_options(board)
    plain, attempts = _plain_rules(board, rules), []
    for options in (decisive, ~decisive):
        promising = most_promising(board, untried & options if board.graph.has_clues else untried)
        for some in (promising, untried & ~promising & options):
            attempts += (fresh := _attempts(board, some))
            untried &= ~some
            yield from _refuted_soonest(board, fresh, plain)
        chosen = [each for each in attempts if each.option & options and not each.is_refuted]
        chosen.sort(key=lambda each: each.option)
        yield from _refuted_soonest(board, chosen, [singles, *rules])
        for attempt in sorted(chosen, key=_options_left):
            if not attempt.is_refuted and _refute_by_nesting(attempt, rules):
                yield _trial(attempt, attempt.refutation())


def _plain_rules(board: Board, rules: Sequence[Finder]) -> list[Finder]:
    """Enough to refute what a probe refutes."""
    return [singles, *rules] if board.graph.has_clues else [singles]


def _attempts(board: Board, options: int) -> list[Attempt]:
    return [Attempt(board, cell, digit) for cell, digit in board.graph.each_option(options)]


def _refuted_soonest(
    board: Board, attempts: Sequence[Attempt], rules: Sequence[Finder]
) -> Iterator[Deduction]:
    """All attempts advance together, so that a long one costs nothing if there is a short one."""
    decisive = _decisive_options(board)
    while attempts:
        found = [_trial(each, each.refutation()) for each in attempts if each.is_refuted]
        yield from sorted(found, key=lambda trial: (not trial.strikes & decisive, trial.size))
        attempts = [each for each in attempts if not each.is_refuted and each.advance(rules)]


def _refute_by_nesting(attempt: Attempt, rules: Sequence[Finder]) -> bool:
    """False if the attempt fills the grid instead."""
    while not attempt.is_refuted:
        if attempt.advance([singles, *rules]):
            continue
        if not attempt.board.open_cells:
            return False
        board = attempt.board.copy()
        choices = most_promising(board, _decisive_options(board) or _tightest_cell(board))
        inner = _attempts(board, choices)
        if trial := next(_refuted_soonest(board, inner, _plain_rules(board, rules)), None):
            attempt.take([trial])
            continue
        deeper = min(inner, key=_options_left)
        if not _refute_by_nesting(deeper, rules):
            return False
        refutation = deeper.refutation()
        if refutation[0].name == ASSUMPTION:
            attempt.take([_trial(deeper, refutation)])
        else:  # The contradiction does not depend on the inner assumption.
            attempt.take(refutation[:-1])
    return True


def _decisive_options(board: Board) -> int:
    """Those whose loss leaves a single: one of a cell's two options or of a digit's two places."""
    graph = board.graph
    decisive = graph.options(board.cells_by_count()[2], graph.all_digits) & board.alive
    for digit in graph.digits:
        for house in graph.houses:
            if (places := house & board.places[digit]).bit_count() == 2:
                decisive |= graph.options_of(places, digit)
    return decisive


def _tightest_cell(board: Board) -> int:
    """The options of the cell that has the fewest."""
    cell = min(members(board.open_cells), key=lambda cell: board.options[cell].bit_count())
    return board.graph.options(1 << cell, board.options[cell])


def _options_left(attempt: Attempt) -> int:
    """The fewer there are, the less is left to refute."""
    return attempt.board.alive.bit_count()


def _assumption(board: Board, cell: int, digit: int) -> Deduction:
    def tell(words: Wording) -> Account:
        text = f"Suppose {words.cell(cell)} is {words.digit(digit)}."
        return Account(text, *_nudge(words, cell), 1 << cell)

    return Deduction("trial", ASSUMPTION, 0, board.graph.rivals(cell, digit), tell, (cell, digit))


def _solvers_word(board: Board) -> Deduction:
    """The solver has proved that there is one solution, so every other option would fail."""
    ((cell, digit),) = board.graph.each_option(_tightest_cell(board) & board.true_options)

    def tell(words: Wording) -> Account:
        text = (
            "No reasoning was found here that is short enough to follow. The solver's search has "
            f"ruled out every other digit for {words.cell(cell)}, so it is {words.digit(digit)}."
        )
        area = words.area_of(1 << cell)
        nudge = f"No short reasoning was found. Try each option of a cell in {words.house(area)}."
        return Account(text, nudge, area, 1 << cell)

    strikes = board.graph.rivals(cell, digit)
    return Deduction("trial", UNTOLD, 0, strikes, tell, (cell, digit), UNTOLD_SIZE)


def _trial(attempt: Attempt, refutation: Sequence[Deduction]) -> Deduction:
    if refutation[0].name != ASSUMPTION:
        refutation = [attempt.path[0], *refutation]
    return trial_of(attempt.stored, refutation)


def trial_of(stored: Board, refutation: Sequence[Deduction]) -> Deduction:
    assert refutation[0].placement
    cell, digit = refutation[0].placement

    def tell(words: Wording) -> Account:
        steps = narrated(words.puzzle, words.board, refutation)
        cols = words.puzzle.cols
        filled = mask_of(row * cols + col for step in steps for row, col, _ in step.placements)
        lead = _consequences(words, refutation[1:-1])
        ending = steps[-1].text.replace("There", "there", 1)
        return Account(
            f"{steps[0].text} {lead} {ending} So {words.losses()}.",
            *_nudge(words, cell),
            1 << cell,
            filled,
            steps=steps,
            clues=tuple(dict.fromkeys(clue for step in steps for clue in step.clues)),
        )

    needs = were_filled = 0
    for deduction in refutation:
        needs |= deduction.needs & ~stored.alive
        were_filled |= deduction.filled & ~stored.open_cells
    inner = [each for each in refutation if each.refutation]
    size = len(refutation) + sum(trial.size for trial in inner)
    name, strikes = "Nested Trial" if inner else "Trial", stored.graph.options_of(1 << cell, digit)
    return Deduction("trial", name, needs, strikes, tell, None, size, (*refutation,), were_filled)


def _consequences(words: Wording, path: Sequence[Deduction]) -> str:
    """A player can follow a list of singles. Other steps need their own sentences."""
    placed = [each.placement for each in path if each.placement]
    if any(each.technique not in SINGLES for each in path):
        return f"After {len(path)} step{'s' * (len(path) > 1)},"
    if not placed:
        return "At once"
    forced = listed([f"{words.cell(cell)}={words.digit(digit)}" for cell, digit in placed])
    return f"That forces {forced}{', in that order' * (len(placed) > 1)}. Then"


def _nudge(words: Wording, cell: int) -> tuple[str, int]:
    area = words.area_of(1 << cell)
    return f"Try an option in {words.house(area)}, and follow it until a rule breaks.", area
