"""The words that publishers print with puzzles, in small letters and without accents."""

import re
import unicodedata
from dataclasses import replace
from difflib import get_close_matches

from ...engine import all_kinds
from ..picture import Word

_LEVELS = (
    "beginner novice gentle mild easy easier easiest simple moderate medium intermediate normal "
    "tricky challenging tough hard harder hardest difficult advanced expert extreme fiendish evil "
    "diabolical devilish deadly insane",
    "debutant facile moyen moyenne confirme difficile diabolique demoniaque superieur",
    "leicht einfach mittel mittelschwer schwer schwierig knifflig teuflisch extrem experte",
    "makkelijk gemakkelijk eenvoudig gemiddeld moeilijk",
    "facil medio media intermedio dificil experto diabolico esperto",
    "latt medel medelsvar svar lett middels vanskelig latwy latwe sredni srednie trudny trudne",
    "легкии легкие среднии средние сложныи сложные 初級 中級 上級",
)
_LABELS = (
    "level difficulty class niveau difficulte force schwierigkeit schwierigkeitsgrad stufe "
    "moeilijkheid moeilijkheidsgraad nivel dificultad dificuldade livello difficolta poziom"
)
LEVELS = frozenset(" ".join(_LEVELS).split())
LABELS = frozenset(_LABELS.split())
DEGREES = frozenset(("very", "super", "extra", "ultra", "tres", "sehr", "zeer", "muy", "muito"))
KIND_WORDS = frozenset(
    name.split()[0].lower()
    for kind in all_kinds()
    for name in (kind.title, *kind.other_names)
    if len(name) > len("hyper")
) - {"diagonal", "unequal"}
ANY_KIND = frozenset(("puzzle", "grille"))

NUMBERED = re.compile(r"(?i)(\bn[or°ºe]?\b|\bn[or°º]|№|#|\b(puzzle|grille))[.°º:\s#]*\d+(,\d{3})*")
VOLUME = re.compile(
    r"(?i)\b(vol(ume|umen)?|book|booklet|issue|band|heft|tome|livre|deel|libro)\b\W*(no\W*)?\d+"
)
SOLUTION = re.compile(r"(?i)\b(solu[tcz]|answer|l[oö]sung|oplossing)")

CERTAIN = 95  # Tesseract's confidence, past which a word is taken as it is.
SHORTEST_MENDED, CLOSE = 6, 0.82  # So one letter in six may be wrong.
_KNOWN = sorted(word for word in LEVELS | LABELS | KIND_WORDS if len(word) >= SHORTEST_MENDED)


def plain(word: str) -> str:
    """As the lists have it."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold())))


def is_known(word: str) -> bool:
    return any(plain(word) in words for words in (LEVELS, LABELS, KIND_WORDS, ANY_KIND))


def mended(word: Word) -> Word:
    """A near miss of a known word is that word."""
    if word.text in ("Ne", "ne", "N?"):  # Tesseract's English has no º.
        return replace(word, text="Nº")
    if is_known(word.text):
        return replace(word, text=re.sub(r"^[^\w(]+|\|", "", word.text))
    letters = plain(word.text)
    if letters.isalpha() and len(letters) >= SHORTEST_MENDED and (word.confidence or 0) < CERTAIN:
        for known in get_close_matches(letters, _KNOWN, 1, CLOSE):
            # A plural, or a word with another glued on, is no misreading.
            if known not in letters:
                is_upper = sum(map(str.isupper, word.text)) > len(letters) / 2
                shown = known.upper() if is_upper else known.capitalize()
                return replace(word, text=known if word.text.islower() else shown)
    return word
