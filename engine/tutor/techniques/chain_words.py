"""A chain's name and its sentences."""

from collections.abc import Sequence

from ...masks import bit_of
from ...phrases import listed
from ..graph import PeerGraph
from ..wording import Account, Claim, Wording
from .clue_links import Reason
from .implications import StrongLink


def chain_name(graph: PeerGraph, chain: Sequence[StrongLink]) -> str:
    if not any(link.group for link in chain):
        return "XY-Chain"
    claims = _claims(chain)
    prefix = "Grouped " if any(cells.bit_count() > 1 for cells, _ in claims) else ""
    if len({digit for _, digit in claims}) > 1:
        return f"{prefix}Alternating Chain"
    if len(chain) == 2:
        one, other = (link.false[0] | link.true[0] for link in chain)
        joint = chain[0].true[0] | chain[1].false[0]
        for along, across in ((graph.rows, graph.columns), (graph.columns, graph.rows)):
            if _within(one, along) and _within(other, along) and _within(joint, across):
                return f"{prefix}Skyscraper"
            if _within(one, along) and _within(other, across) and _within(joint, graph.blocks):
                return f"{prefix}Two-String Kite"
    return f"{prefix}X-Chain"


def tell_chain(
    chain: Sequence[StrongLink],
    between: Sequence[Sequence[Reason]],
    at_ends: Sequence[Reason],
    words: Wording,
) -> Account:
    """With the clues that each weak link `between` the strong ones rests on, and the result."""
    claims = _claims(chain)
    start, end = claims[0], claims[-1]
    sentences = [f"If {_is_not(words, start)}, {_forced(words, chain[0])}."]
    for link, reasons in zip(chain[1:], between, strict=True):
        denial = _is_not(words, link.false) + _because_of(words, reasons)
        sentences.append(f"Then {denial}, so {_forced(words, link)}.")
    if at_ends:
        ends = " or ".join(_is(words, claim) for claim in dict.fromkeys((start, end)))
        lead = "Then" if start == end else "Either way"
        sentences.append(f"So {ends}. {lead} {words.losses()}{_because_of(words, at_ends)}.")
    elif start == end:
        sentences.append(f"So {_is(words, start)} after all, and {words.losses()}.")
    elif start[1] == end[1]:
        ends = start[0] | end[0]
        sentences.append(
            f"So {_is(words, (ends, start[1]))}. {words.targets_see(ends)}, so {words.losses()}."
        )
    elif start[0] == end[0] and start[0].bit_count() == 1:
        both = words.digits(bit_of(start[1]) | bit_of(end[1]), "or")
        sentences.append(f"So {words.cells(start[0])} is {both}, and {words.losses()}.")
    else:
        sentences.append(
            f"So {_is(words, start)}, or {_is(words, end)}. Either way {words.losses()}."
        )

    cells = groups = 0
    for link in chain:
        cells |= link.false[0] | link.true[0]
        if link.group not in words.board.graph.houses:
            groups |= link.group
    area = words.area_of(start[0])
    if len({digit for _, digit in claims}) == 1:
        subject = "the places of one digit"
    elif any(link.group for link in chain):
        subject = "cells and digits with few choices"
    else:
        subject = "cells with two options"
    nudge = (
        f"Look for a chain of {len(chain)} strong link{'s' * (len(chain) > 1)} "
        f"through {subject}, starting in {words.house(area)}."
    )
    rules = dict.fromkeys(reason.rule for each in (*between, at_ends) for reason in each)
    clues = tuple(rule.clue for rule in rules if rule.clue)
    text = " ".join(sentences)
    return Account(text, nudge, area, cells, groups, words.chain(claims), clues=clues)


def _because_of(words: Wording, reasons: Sequence[Reason]) -> str:
    names = dict.fromkeys(reason.rule.name(words.puzzle) for reason in reasons)
    return f" because of {listed([*names])}" if names else ""


def _claims(chain: Sequence[StrongLink]) -> list[Claim]:
    return [claim for link in chain for claim in (link.false, link.true)]


def _within(cells: int, houses: Sequence[int]) -> bool:
    return any(not cells & ~house for house in houses)


def _is(words: Wording, claim: Claim) -> str:
    return f"{words.cells(claim[0], 'or')} is {words.digit(claim[1])}"


def _is_not(words: Wording, claim: Claim) -> str:
    cells, digit = claim
    return f"{words.cells(cells)} {'are' if cells & cells - 1 else 'is'} not {words.digit(digit)}"


def _forced(words: Wording, link: StrongLink) -> str:
    cells, symbol = link.true[0], words.digit(link.true[1])
    if not link.group:
        return f"it is {symbol}"
    if link.group in words.board.graph.houses:
        return f"the {symbol} of {words.house(link.group)} is in {words.cells(cells, 'or')}"
    return (
        f"the {symbol} of the group {words.cells(link.group)} (sharing "
        f"{words.digits(link.digits)}) is in {words.cells(cells, 'or')}"
    )
