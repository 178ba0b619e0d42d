"""Lists and counts in English."""

from collections.abc import Sequence

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def listed(words: Sequence[str], last: str = "and") -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def spelled(count: int, noun: str) -> str:
    """For a count that stands among a puzzle's own numbers, and must not be taken for one."""
    text = counted(count, noun)
    return _WORDS[count] + text[1:] if count < len(_WORDS) else text


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]
