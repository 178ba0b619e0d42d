"""A chain's name and its sentences."""

from collections.abc import Sequence

from .graph import PeerGraph, bit_of
from .implications import StrongLink
from .scene import Account, Claim, Scene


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


def tell_chain(chain: Sequence[StrongLink], scene: Scene) -> Account:
    claims = _claims(chain)
    start, end = claims[0], claims[-1]
    sentences = [f"If {_is_not(scene, start)}, {_forced(scene, chain[0])}."]
    for link in chain[1:]:
        sentences.append(f"Then {_is_not(scene, link.false)}, so {_forced(scene, link)}.")
    if start == end:
        sentences.append(f"So {_is(scene, start)} after all, and {scene.losses()}.")
    elif start[1] == end[1]:
        ends = start[0] | end[0]
        sentences.append(
            f"So {_is(scene, (ends, start[1]))}. {scene.targets_see(ends)}, so {scene.losses()}."
        )
    elif start[0] == end[0] and start[0].bit_count() == 1:
        both = scene.digits(bit_of(start[1]) | bit_of(end[1]), "or")
        sentences.append(f"So {scene.cells(start[0])} is {both}, and {scene.losses()}.")
    else:
        sentences.append(
            f"So {_is(scene, start)}, or {_is(scene, end)}. Either way {scene.losses()}."
        )

    cells = groups = 0
    for link in chain:
        cells |= link.false[0] | link.true[0]
        if link.group not in scene.board.graph.houses:
            groups |= link.group
    block = scene.block_of(start[0])
    if len({digit for _, digit in claims}) == 1:
        subject = "the places of one digit"
    elif any(link.group for link in chain):
        subject = "cells and digits with few choices"
    else:
        subject = "cells with two options"
    nudge = (
        f"Look for a chain of {len(chain)} strong link{'s' * (len(chain) > 1)} "
        f"through {subject}, starting in {scene.house(block)}."
    )
    return Account(" ".join(sentences), nudge, block, cells, groups, scene.chain(claims))


def _claims(chain: Sequence[StrongLink]) -> list[Claim]:
    return [claim for link in chain for claim in (link.false, link.true)]


def _within(cells: int, houses: Sequence[int]) -> bool:
    return any(not cells & ~house for house in houses)


def _is(scene: Scene, claim: Claim) -> str:
    return f"{scene.cells(claim[0], 'or')} is {scene.digit(claim[1])}"


def _is_not(scene: Scene, claim: Claim) -> str:
    cells, digit = claim
    return f"{scene.cells(cells)} {'are' if cells & cells - 1 else 'is'} not {scene.digit(digit)}"


def _forced(scene: Scene, link: StrongLink) -> str:
    cells, symbol = link.true[0], scene.digit(link.true[1])
    if not link.group:
        return f"it is {symbol}"
    if link.group in scene.board.graph.houses:
        return f"the {symbol} of {scene.house(link.group)} is in {scene.cells(cells, 'or')}"
    return (
        f"the {symbol} of the group {scene.cells(link.group)} (sharing "
        f"{scene.digits(link.digits)}) is in {scene.cells(cells, 'or')}"
    )
