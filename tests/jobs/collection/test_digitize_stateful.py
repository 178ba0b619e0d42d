"""Whatever is done to a collection, it loses no correction, and no page that was not asked to go.

With `COLLECTION_EXAMPLES=1000` in the environment it searches for longer.
"""

import os
import tempfile
from contextlib import ExitStack, chdir
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from shelves import MENDED, PRINTED, Reader, digitize, givens, interrupt, records, save_book

from puzzlelens.jobs.collection import Collection

BOOKS = ((0, 1, 2), (3, 4), (5, 6))
SPOTS = {puzzle.givens: divmod(number, 2) for number, puzzle in enumerate(PRINTED)}
books = st.sampled_from(BOOKS)
names = st.sampled_from(["in/a.tif", "in/b.tif", "in/c.tif", "in/deep/a.tif", "a.tif", "d.tif"])
options = st.sampled_from(
    [(*kind, "--timeout", timeout) for kind in ((), ("--kind", "sudoku")) for timeout in (10, 20)]
)
readers = st.builds(
    Reader,
    shift=st.sampled_from([0, -2, 2]),
    backwards=st.booleans(),
    missed=st.sampled_from([set(), set(), {0}, {1}, {0, 1}]),
    tint=st.integers(0, 3),
)


class Shelf(RuleBasedStateMachine):
    """A spot is a page and a side of it, and stays the same wherever its book goes."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(chdir(self.stack.enter_context(tempfile.TemporaryDirectory())))
        self.reader = Reader().install(self.stack.enter_context(pytest.MonkeyPatch.context()))
        self.names = {}  # Of the books that are there.
        self.listed = {}  # Each book's name when it was last given.
        self.owed = set()  # The spots that must be in the collection.
        self.ids, self.verdicts, self.mine = {}, {}, {}
        self.is_published = False

    def teardown(self):
        self.stack.close()

    @initialize(data=st.data())
    def start(self, data):
        for book, name in zip(BOOKS, ("in/a.tif", "in/b.tif", "d.tif"), strict=True):
            self.move(book, name)
        self.run(["in"], "1-", (), Reader(), None)
        self.correct(data, MENDED[0])

    @rule(book=books, name=names)
    def move(self, book, name):
        """Also renames, brings back, and changes places with a book that has the name."""
        old = self.names.get(book)
        other = next((each for each in self.names if self.names[each] == name), book)
        self.remove(book)
        self.remove(other)
        for each, place in {other: old, book: name}.items():
            if place:
                save_book(place, *each)
                self.names[each] = place

    @rule(book=books)
    def remove(self, book):
        if name := self.names.pop(book, None):
            Path(name).unlink()

    @rule(
        chosen=st.lists(st.sampled_from([*BOOKS, "in"]), min_size=1, max_size=3),
        pages=st.sampled_from(["1-", "1", "2", "2-3"]),
        options=options,
        reader=readers,
        stop=st.none() | st.integers(0, 12),
    )
    def run(self, chosen, pages, options, reader, stop):
        vars(self.reader).update(vars(reader))
        inputs = [self.names.get(each, "in") for each in chosen]
        given = {
            book: name
            for book, name in self.names.items()
            if name in inputs or ("in" in inputs and name.startswith("in/"))
        }
        if stop != 0:  # The first write is the list of files.
            self.let_go(given, "in" in inputs)
            self.listed |= given
        self.is_published = False
        with pytest.MonkeyPatch.context() as patch:
            interrupt(patch, stop)
            code = digitize(*inputs, *options, "--pages", pages).exit_code
        assert code != 2
        if code != 130:
            self.is_published = True
            failed = {line["source"]["file"] for line in records() if "error" in line}
            assert failed <= {f"corrections/{self.ids[spot]}.txt" for spot in self.verdicts}
            assert not failed or code == 3
            for entry in self.entries().values():
                if entry.record["source"]["file"] in given.values() and not entry.dismissed:
                    assert Path("out/solved", entry.solved).is_file()
        self.owed -= {
            spot
            for spot in self.owed
            if spot[1] in self.reader.missed and spot not in self.verdicts
        }
        self.check_entries()
        # An interrupted run may still show pages of a book that it was asked to replace.
        homes = {page: name for book, name in self.listed.items() for page in book}
        for spot, entry in self.entries().items():
            if entry.record["source"]["file"] == homes.get(spot[0]):
                self.owed.add(spot)

    def let_go(self, given, has_folder):
        """A book is asked to go if another is given under its name, or its folder without it."""
        for book, name in list(self.listed.items()):
            is_replaced = name in given.values()
            has_left = has_folder and name.startswith("in/")
            if book not in given and (is_replaced or has_left):
                kept = set() if is_replaced else set(self.verdicts)
                self.owed -= {spot for spot in self.owed - kept if spot[0] in book}
                if is_replaced:
                    del self.listed[book]

    @precondition(lambda self: self.owed)
    @rule(data=st.data(), puzzle=st.sampled_from([None, *MENDED]))
    def correct(self, data, puzzle):
        spot = data.draw(st.sampled_from(sorted(self.owed)))
        pictures_before = set(Path("out/solved").iterdir())
        Collection(Path("out")).correct(self.ids[spot], puzzle)
        self.verdicts[spot] = puzzle
        if self.is_published and not self.names:
            assert set(Path("out/solved").iterdir()) == pictures_before
        self.is_published = True

    @rule(
        name=st.sampled_from(
            ["solved/c.p1.solved.jpg", "solved/a.p2.solved.jpg", "crops/0123456789ab.jpg"]
        )
    )
    def save_a_file_of_my_own(self, name):
        self.mine[Path("out", name)] = name.encode()
        Path("out", name).write_bytes(name.encode())

    def entries(self):
        """By spot. An id that is new to us is of a reading that nobody has corrected yet."""
        spots, found = {id: spot for spot, id in self.ids.items()}, {}
        for entry in Collection(Path("out")).entries():
            spot = spots.get(entry.id) or SPOTS[givens(entry.record)]
            assert self.ids.setdefault(spot, entry.id) == entry.id
            found[spot] = entry
        return found

    @invariant()
    def check_entries(self):
        entries = self.entries()
        assert self.owed <= entries.keys()
        for (page, side), entry in entries.items():
            puzzle = self.verdicts.get((page, side), PRINTED[2 * page + side])
            assert entry.dismissed == (puzzle is None)
            assert entry.dismissed or givens(entry.record) == puzzle.givens
        assert all(path.read_bytes() == data for path, data in self.mine.items())

    @precondition(lambda self: self.is_published)
    @invariant()
    def check_outputs(self):
        lines, entries = records(), self.entries()
        shown = {entry.id for entry in entries.values() if not entry.dismissed}
        assert {line["id"] for line in lines if "id" in line} == shown
        assert all(Path(f"out/crops/{id}.jpg").is_file() for id in shown)
        failed = {line["source"]["file"] for line in lines if "error" in line}
        for spot in self.verdicts:
            name = f"corrections/{self.ids[spot]}.txt"
            assert Path("out", name).is_file()
            assert (spot in entries) != (name in failed)


TestShelf = seed(9)(Shelf).TestCase
TestShelf.settings = settings(
    max_examples=int(os.environ.get("COLLECTION_EXAMPLES", 12)),
    stateful_step_count=25,
    deadline=None,
    database=None,
    phases=[Phase.generate],  # Shrinking takes minutes, and the steps are few enough to read.
    suppress_health_check=list(HealthCheck),
)
