"""What people write beside the moves on paper: whose move it was, what it scored, and the result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.engine.notation import tidy

MOST_NAME_WORDS = 6

_POINTS = r"(?:points?|pts?|punkte?|pkt|poeng|p)\b\.?"
_GAP = r"[ ,;:|=(\[>→-]"
_SCORE = re.compile(
    rf"(?:{_GAP}{{1,5}}|(?=\+))(?P<plus>\+ ?)?(?P<score>\d{{1,4}})(?: ?{_POINTS})?[ )\].]{{0,3}}$", re.IGNORECASE
)
_RESULT_WORD = re.compile(
    r"(?:final )?(?:results?|scores?|totals?)\b|(?:end|zwischen|spiel)?(?:ergebnis|stand)\b"
    r"|(?:slutt)?(?:resultat|stilling)\b|(?:final|summe|gesamt|punkte|sum|totalt|poeng)\b",
    re.IGNORECASE,
)
_TOTAL = re.compile(rf"(?<!\w)(\d{{1,4}})(?: ?{_POINTS}|(?!\w))", re.IGNORECASE)
_PUNCTUATION = " ,;:|=()[].*-"


@dataclass(frozen=True)
class Scores:
    """What follows a move."""

    points: int | None = None
    total: int | None = None
    either: int | None = None
    """A bare number, which some use for the move's points and others for the running total."""


@dataclass(frozen=True)
class Totals:
    numbers: tuple[int, ...]
    seats: tuple[int, ...] | None
    """Whose they are, if each has a name."""
    is_plain: bool
    """The line holds no other words."""


def seats_called(label: str, players: Sequence[str]) -> list[int]:
    """By the whole name, or else by its start or by one of its words."""
    if not (key := _key(label)):
        return []
    whole = [seat for seat, name in enumerate(players) if _key(name) == key]
    return whole or [
        seat for seat, name in enumerate(players) if _key(name).startswith(key) or key in map(_key, name.split())
    ]


def named_readings(text: str, players: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each way to take the line's start for a name, with the rest. Only a colon can mark a name that no player has."""
    for word, _ in zip(re.finditer(r"[^ ,;:|]+", text), range(MOST_NAME_WORDS), strict=False):
        label, rest = text[: word.end()], text[word.end() :]
        if (rest.lstrip().startswith(":") and ":" not in label) or seats_called(label, players):
            yield label.strip(_PUNCTUATION), rest.lstrip(_PUNCTUATION)


def scored_readings(text: str) -> Iterator[tuple[str, Scores]]:
    """The line as it is, then without a score at its end, then without two: the move's points and the total."""
    yield text, Scores()
    if last := _SCORE.search(text):
        rest, number = text[: last.start()], int(last["score"])
        yield rest, Scores(points=number) if last["plus"] else Scores(either=number)
        if first := _SCORE.search(rest):
            yield rest[: first.start()], Scores(points=int(first["score"]), total=number)


def totals_in(text: str, players: Sequence[str]) -> Totals | None:
    """For a line like `Result: 61-71`, `Anna 61, Ben 71` or `61:71`."""
    word = _RESULT_WORD.match(text.lstrip(_PUNCTUATION))
    parts = _TOTAL.split(word.string[word.end() :] if word else text)
    numbers, labels = tuple(map(int, parts[1::2])), [part.strip(_PUNCTUATION) for part in parts[::2]]
    called = [seats_called(label, players) for label in labels if label]
    is_plain = all(called)
    is_named = len(called) == len(numbers) > 0 and all(len(seats) == 1 for seats in called)
    if word or (is_plain and (is_named or len(numbers) == len(players) > 1)):
        return Totals(numbers, tuple(seats[0] for seats in called) if is_named else None, is_plain)
    return None


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, tidy(name).casefold()))
