"""The tables that `benchmarks.tutor` prints."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import correlation, mean, median

from puzzlelens.engine.tutor import LABELS, Grade

SLOW_HINT_MS = 1000


@dataclass(frozen=True)
class Lesson:
    """What was measured on one puzzle with one solution. Times are CPU milliseconds."""

    index: int
    shape: str
    rating: float | None
    level: str
    finished: bool
    steps: int
    wrong_steps: int
    has_trial: bool
    takes_solvers_word: bool
    grade: Grade | None
    solve_ms: float
    explain_ms: float
    hint_ms: float
    stuck_ms: float | None
    worst_hint_ms: float


def print_tables(results: dict[str, list[Lesson]]) -> None:
    _report_steps(results)
    _report_times(results)
    for name, lessons in results.items():
        if slow := [each for each in lessons if each.worst_hint_ms > SLOW_HINT_MS]:
            lines = (f"line {each.index + 1} ({each.worst_hint_ms:.0f} ms)" for each in slow)
            print(f"\nSlow hints in {name}: {', '.join(lines)}")
    if any(each.grade for lessons in results.values() for each in lessons):
        _report_grades(results)


def _report_steps(results: dict[str, list[Lesson]]) -> None:
    ways = "finished", "without trial", "on the solver's word"
    _header("set", "unique", *ways, "steps checked", "wrong")
    for name, lessons in results.items():
        few_ratings = len({lesson.rating for lesson in lessons}) <= len(LABELS)
        parts = _split(name, lessons, _rated)
        for title, part in parts if few_ratings else parts[:1]:
            plain = sum(each.finished and not each.has_trial for each in part)
            _row(
                *(title, len(part), sum(each.finished for each in part)),
                f"{plain} ({plain / len(part):.1%})",
                sum(each.takes_solvers_word for each in part),
                *(sum(each.steps for each in part), sum(each.wrong_steps for each in part)),
            )


def _report_times(results: dict[str, list[Lesson]]) -> None:
    medians = "solve ms", "hint ms", "hint when stuck ms", "explain ms"
    _header("set", *medians, "worst hint ms", "worst explain ms")
    for name, lessons in results.items():
        parts = _split(name, lessons, lambda each: each.shape)
        for title, part in parts if len(parts) <= 4 else parts[:1]:
            base = median(each.solve_ms for each in part)
            stuck = [each.stuck_ms for each in part if each.stuck_ms is not None]
            explained = [each.explain_ms for each in part]
            figures = [
                f"{median(times):.1f} ({median(times) / base:.1f}×)" if times else ""
                for times in ([each.hint_ms for each in part], stuck, explained)
            ]
            worst_hint = max(each.worst_hint_ms for each in part)
            _row(title, f"{base:.2f}", *figures, f"{worst_hint:.0f}", f"{max(explained):.0f}")


def _report_grades(results: dict[str, list[Lesson]]) -> None:
    _header("set", "Spearman, all", "1st, 3rd, … line", "2nd, 4th, … line", *LABELS)
    for name, lessons in results.items():
        graded = [(each.index, each.rating, each.grade) for each in lessons if each.grade]
        if graded:
            halves = [[each for each in graded if each[0] % 2 == half] for half in (0, 1)]
            figures = [
                _spearman([(rating or 0, ours.score) for _, rating, ours in part])
                for part in (graded, *halves)
            ]
            labels = Counter(ours.label for _, _, ours in graded)
            _row(name, *figures, *(labels[label] for label in LABELS))


def _rated(lesson: Lesson) -> str:
    return lesson.level or ("unrated" if lesson.rating is None else f"rated {lesson.rating:g}")


def _split(
    name: str, lessons: list[Lesson], key: Callable[[Lesson], str]
) -> list[tuple[str, list[Lesson]]]:
    """The whole set, then its parts if it has several."""
    parts = defaultdict(list)
    for lesson in lessons:
        parts[f"{name}, {key(lesson)}"].append(lesson)
    return [(name, lessons), *(sorted(parts.items()) if len(parts) > 1 else ())]


def _spearman(pairs: Sequence[tuple[float, float]]) -> str:
    sides = [_ranks(side) for side in zip(*pairs, strict=True)]
    if not sides or any(len(set(side)) < 2 for side in sides):
        return ""
    return f"{correlation(*sides):.3f}"


def _ranks(values: Iterable[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    values, places = list(values), defaultdict(list)
    for place, value in enumerate(sorted(values)):
        places[value].append(place)
    ranks = {value: mean(tied) for value, tied in places.items()}
    return [ranks[value] for value in values]


def _header(*titles: str) -> None:
    print()
    _row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1))


def _row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |")
