"""The helper page in Chromium: nothing entered is lost, or lands on another puzzle."""

import json
from dataclasses import dataclass, field
from random import Random

import pytest
from browsing import filled
from page_examples import png
from pictures import scan
from serving import serving

from puzzlelens import Puzzle, PuzzleLensError, generate
from puzzlelens.formats.native import puzzle_fields
from puzzlelens.jobs.collection import Collection, version_of

# All of one kind and size, so that any digit could land on any of them.
PUZZLES = [generate("sudoku", 4, 4, seed=seed) for seed in range(4)]
OPEN = [Puzzle("sudoku", [[digit, 0, 0, 0], *[[0] * 4] * 3]) for digit in (1, 2)]
DIGITS = "given.digit", "entry", "printed"


@dataclass
class Work:
    """What a board should show: the last of its `history`."""

    history: list[set]
    fixed: set = field(default_factory=set)
    saved: set | None = None


@pytest.fixture
def book(run, tmp_path):
    lines = (json.dumps(puzzle_fields(puzzle)) + "\n" for puzzle in OPEN)
    (tmp_path / "typed.jsonl").write_text("".join(lines))
    run("digitize", "typed.jsonl", "-o", "book")
    return Collection(tmp_path / "book")


def address(tab):
    tab.page.locator("main:not([inert]) > *").wait_for()
    return tab.page.evaluate("location.hash")


def visit(tab, where):
    tab.page.evaluate(
        "(hash) => new Promise((done) => setTimeout(done, 0, location = hash))", where
    )


def shows(tab, digits):
    """Waits, since another tab's change takes a moment to come."""
    script = """([selector, wanted]) => {
        const place = (sign) => ["y", "x"].map((axis) => Math.floor(sign.getAttribute(axis) / 100));
        const signs = [...document.querySelectorAll(selector)];
        return signs.map((sign) => [...place(sign), sign.textContent]).sort().join() === wanted;
    }"""
    selector = ", ".join(f"main:not([inert]) .viewport text.{each}" for each in DIGITS)
    wanted = ",".join(str(number) for sign in sorted(digits) for number in sign)
    tab.page.wait_for_function(script, arg=[selector, wanted], polling=20)


def shuffled(items, rng):
    return rng.sample(items, len(items))


def begin_works(user, book):
    works = {}
    for puzzle in PUZZLES[:2]:
        user.drop(json.dumps(puzzle_fields(puzzle)))
        shows(user, filled(puzzle.givens))
        works[address(user)] = Work([filled(puzzle.givens)], {c[:2] for c in filled(puzzle.givens)})
    for puzzle in PUZZLES[2:]:
        user.go("Start")
        user.choose("photo.png", png(scan(puzzle)))
        shows(user, filled(puzzle.givens))
        works[address(user)] = Work([filled(puzzle.givens)])
    user.go("Draw")
    works[address(user)] = Work([set()])
    for entry in book.entries():
        givens = filled(entry.record["givens"])
        works[f"#review/{entry.id}"] = Work([givens], saved=givens)
    return works


def test_random_actions_in_two_tabs_lose_and_mix_up_nothing(users, book):
    rng = Random(15)
    with (
        serving("book") as server,
        users["desktop"].visiting(server.link) as user,
        user.second_tab() as other,
    ):
        works = begin_works(user, book)
        # Dealt from shuffled decks, so that any seed gets to every board and every action.
        mishaps = shuffled([enter_offline, undo, reload, back, enter] * 3, rng)
        for where in shuffled([*works] * 2, rng):
            work = works[where]
            for action in [enter, mishaps.pop(), *[save] * (work.saved is not None)]:
                tab = rng.choice([user, other])
                if address(tab) != where:
                    visit(tab, where)
                shows(tab, work.history[-1])
                action(tab, work, rng)
        for where, work in works.items():
            visit(other, where)
            shows(other, work.history[-1])
        for tab in user, other:
            tab.forgive("ERR_FAILED")
    saved = {f"#review/{entry.id}": filled(entry.record["givens"]) for entry in book.entries()}
    assert saved == {where: work.saved for where, work in works.items() if where in saved}


def enter(tab, work, rng):
    cell = rng.choice([(r, c) for r in range(4) for c in range(4) if (r, c) not in work.fixed])
    now = work.history[-1]
    digit = rng.choice([digit for digit in range(1, 5) if (*cell, digit) not in now])
    tab.tap((cell[1] + 0.5, cell[0] + 0.5))
    tab.keys(str(digit))
    work.history.append({sign for sign in now if sign[:2] != cell} | {(*cell, digit)})
    shows(tab, work.history[-1])


def enter_offline(tab, work, rng):
    with tab.page.route("**/page/**", lambda route: route.abort()):
        enter(tab, work, rng)
        tab.button("Try again").wait_for()
    tab.press("Try again")


def undo(tab, work, rng):
    tab.keys("Control+z")
    work.history = work.history[:-1] or work.history
    shows(tab, work.history[-1])


def reload(tab, work, rng):
    tab.page.reload()
    shows(tab, work.history[-1])


def back(tab, work, rng):
    here = address(tab)
    tab.go("Start")
    tab.page.go_back()
    shows(tab, work.history[-1])
    assert address(tab) == here


def save(tab, work, rng):
    tab.press("Save and go on")
    tab.page.locator(".notice").get_by_text("saved").wait_for()
    work.saved = work.history[-1]


def test_a_correction_typed_by_hand_makes_an_earlier_version_stale(book, tmp_path):
    entry = book.entries()[0]
    by_hand = tmp_path / "book" / "corrections" / f"{entry.id}.txt"
    by_hand.parent.mkdir(exist_ok=True)
    by_hand.write_text("not a puzzle")
    with pytest.raises(PuzzleLensError, match="changed elsewhere"):
        book.correct(entry.id, PUZZLES[0], version_of(entry.record, entry.dismissed))
    assert book.entry(entry.id).dismissed


def test_an_old_draft_replaces_no_correction_from_elsewhere_unasked(users, book):
    first = book.entries()[0].id
    mine, theirs = filled(OPEN[0].givens) | {(3, 3, 4)}, filled(PUZZLES[0].givens)
    with serving("book") as server, users["desktop"].visiting(server.link) as user:
        user.go("Review")
        user.enter((3, 3), 4)
        user.sees("(not saved)")
        user.press("Drop my edits")
        shows(user, filled(OPEN[0].givens))
        user.press("Undo")

        # With no version, as the release's page and any other client send it.
        server.http.post(f"/page/collection/{first}", json=puzzle_fields(PUZZLES[0]))
        user.press("Save and go on")
        user.sees("so nothing was saved")
        user.forgive("409")
        assert filled(book.entry(first).record["givens"]) == theirs
        shows(user, mine)
        user.press("Show theirs")
        user.sees("(saved)")
        shows(user, theirs)

        user.press("Undo", "Save and go on")
        user.sees("saved, but it has no single solution")
        assert filled(book.entry(first).record["givens"]) == mine
        user.press("Not a puzzle")
        user.sees("1 reading with no single solution")
