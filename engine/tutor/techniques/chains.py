"""Alternating chains: one unbranched line of strong and weak links.

If a chain's first claim is false its last is true, so an option that either end rules out is false.
Put another way, that option leads along the chain to a claim that rules out the option itself.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from ..board import Board
from ..deduction import Deduction
from ..graph import PeerGraph
from .chain_words import chain_name, tell_chain
from .groups import needs_for_digit
from .implications import Implications, StrongLink

Chain = tuple[StrongLink, ...]


def chains(board: Board) -> Iterator[Deduction]:
    """The shortest chain for each option that has one; the shortest and plainest first.

    All options are searched at once: round k works out, for every claim, the set of options
    that it rules out within k strong links.
    """
    implied = Implications(board)
    own_bits = [board.graph.options_of(*claim) for claim in implied.claims[: implied.option_count]]
    forces = [tuple(forced) for forced in implied.forces]
    rounds, unrefuted = [implied.rules_out], board.alive
    while True:
        board.check_clock()
        before, reach = rounds[-1], []
        for ruled_out, forced in zip(before, forces, strict=True):
            for claim in forced:
                ruled_out |= before[claim]
            reach.append(ruled_out)
        if reach == before:
            return
        found: dict[Chain, tuple[int, int]] = {}
        for option, bit in enumerate(own_bits):
            if reach[option] & bit & unrefuted:
                unrefuted ^= bit
                effort, chain = _plainest(board, implied, rounds, option, bit)
                struck = (_ruled_out_by_both_ends(implied, chain) & board.alive).bit_count()
                found.setdefault(min(chain, _reversed(chain)), (effort, -struck))
        for chain in sorted(found, key=found.__getitem__):
            yield _chain(board, implied, chain)
        rounds.append(reach)


def _plainest(
    board: Board, implied: Implications, rounds: Sequence[Sequence[int]], option: int, bit: int
) -> tuple[int, Chain]:
    """Of the shortest chains from an option back to itself, the easiest to follow."""
    best: dict[int, tuple[int, Chain]] = {option: (0, ())}
    for reach in reversed(rounds):
        longer: dict[int, tuple[int, Chain]] = {}
        for claim, (effort, chain) in best.items():
            for forced in implied.forces[claim]:
                if reach[forced] & bit:
                    link = implied.link(claim, forced)
                    total = effort + _effort(board.graph, link, chain[-1] if chain else link)
                    if forced not in longer or total < longer[forced][0]:
                        longer[forced] = total, (*chain, link)
        best = longer
    return min(best.values())


def _effort(graph: PeerGraph, link: StrongLink, previous: StrongLink) -> int:
    """Single cells are easier than sets, houses than groups, and one sort of link than a mix.

    Lines go before blocks, so that a loop which can be read as a kite or a skyscraper is.
    """
    extra_cells = link.false[0].bit_count() + link.true[0].bit_count() - 2
    in_group = bool(link.group) and link.group not in graph.houses
    is_change = _sort_of(link) != _sort_of(previous)
    return 6 * in_group + 4 * extra_cells + 2 * is_change + (link.group in graph.blocks)


def _sort_of(link: StrongLink) -> int:
    """The digit whose places it joins, or 0 within a cell."""
    return link.true[1] if link.group else 0


def _reversed(chain: Chain) -> Chain:
    return tuple(link._replace(false=link.true, true=link.false) for link in reversed(chain))


def _ruled_out_by_both_ends(implied: Implications, chain: Chain) -> int:
    return implied.ruled_out_by(chain[0].false) & implied.ruled_out_by(chain[-1].true)


def _chain(board: Board, implied: Implications, chain: Chain) -> Deduction:
    graph, needs = board.graph, 0
    for (cells, digit), (other_cells, _), group, digits in chain:
        if group:
            needs |= needs_for_digit(board, group, digits, digit, cells | other_cells)
        else:
            needs |= graph.options(cells, ~digits)
    strikes, reasons = _ruled_out_by_both_ends(implied, chain), implied.clues.reasons
    between = [reasons(a.true, graph.options_of(*b.false)) for a, b in pairwise(chain)]
    at_ends = reasons(chain[0].false, strikes) + reasons(chain[-1].true, strikes)
    through = [*at_ends, *(reason for each in between for reason in each)]
    for reason in through:
        needs |= reason.needs
    name = "Clue Chain" if through else chain_name(graph, chain)
    tell = partial(tell_chain, chain, between, at_ends)
    return Deduction("chain", name, needs, strikes, tell, size=len(chain))
