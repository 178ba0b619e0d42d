"""Following the sources of a collection as they are moved, renamed and deleted."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

from .sources import Sources, free_stem, holds, is_gone
from .store import File, Store


def follow_moves(store: Store, given: Sequence[File]) -> list[File]:
    """Stores these files, each with its stem and with what was read of it under another name."""
    known, now = {file.key: file for file in store.files()}, {file.key: file for file in given}
    copies: defaultdict[str, list[File]] = defaultdict(list)
    for file in given:
        copies[file.digest].append(file)
    names = {file.name: file for file in given}
    moved: list[tuple[File, str]] = []
    stems = {key: file.stem for key, file in known.items()}
    for old in known.values():
        namesake = names.get(old.name)
        # A file that was recovered from its records has only its name to go by.
        heirs = copies[old.digest] if old.digest else [namesake] if namesake else []
        if not heirs or now.get(old.key) in heirs:
            continue
        # The same name leads elsewhere once the collection and its sources have been copied.
        if old.key in now or namesake in heirs or not holds(old, old.digest):
            heir = min(heirs, key=lambda each: (each.key in known, _base(each) != _base(old)))
            moved.append((store.set_aside(old), heir.key))
            store.move_places(old, heir)
            if old.key not in now:
                stem = stems.pop(old.key)
                if _base(heir) == _base(old):
                    stems.setdefault(heir.key, stem)
    # The stems of those that have left stay taken for this run, as their pictures are still there.
    taken = {file.stem.casefold() for file in known.values()}
    for file in given:
        now[file.key] = replace(file, stem=stems.get(file.key) or free_stem(file.name, taken))
        store.put_file(now[file.key])
    for old, key in moved:
        for part in store.parts(old):
            own = store.part(now[key], part.number)
            if not own or own.digest != now[key].digest or (part.grids and not own.grids):
                part.outdated |= bool(part.solved) and old.stem != now[key].stem
                store.put_part(now[key], part)
        store.drop_file(old)
    return list(now.values())


def drop_departed(store: Store, sources: Sources, corrected: Container[str]) -> None:
    """Earlier inputs stay, unless they gave only failures or left a folder that was given again.

    Even then a page stays while a correction has no other.
    """
    absent = [file for file in store.files() if file.key not in sources.found]
    departed = {
        file.key
        for file in absent
        if any(map(Path(file.key).is_relative_to, sources.searched)) and is_gone(Path(file.key))
    }
    staying = (part for file, part in store.all_parts() if file.key not in departed)
    placed = {grid.id for part in staying for grid in part.grids} if departed else set()
    for file in absent:
        for part in store.parts(file) if file.key in departed else ():
            if not any(grid.id in corrected and grid.id not in placed for grid in part.grids):
                store.drop_part(file, part)
        if all(part.error and not part.grids for part in store.parts(file)):
            store.drop_file(file)
    store.commit()


def _base(file: File) -> str:
    return Path(file.name).name
