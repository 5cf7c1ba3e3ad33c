"""The records that are about the whole tournament: FIDE's, and the XX and BB lines of the pairing programs."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from games.engine.refusals import gettext_noop
from games.lib.text import one_line
from tournaments.files.trf.report import MOST_ROUNDS, BadTrf

_WORTH = {
    **dict.fromkeys(("W", "WW", "BW", "FW", "F", "FPB", "P", "PAB", "U"), Fraction(1)),
    **dict.fromkeys(("D", "WD", "BD", "H", "HPB"), Fraction(1, 2)),
    **dict.fromkeys(("L", "WL", "BL", "FL", "Z", "ZPB", "A"), Fraction(0)),
}
_MOST_BYES = 20_000
_BBP_RESULTS = {"BBW": "W", "BBD": "D", "BBL": "L", "BBZ": "Z", "BBF": "FL", "BBU": "U"}
_OTHER_SYSTEMS = re.compile("BAKU|DUBOV|BURSTEIN|TEAM|DOUBLESWISS|KNOCKOUT|SCHILLER|SCHEVENINGEN")
_ROUND_ROBIN = re.compile(r"ROBIN|BERGER|RUNDENTURNIER|\bRR\b")


@dataclass(frozen=True)
class Bye:
    line: int
    number: int
    mark: str
    round: int | None
    """None is the round to be paired."""


@dataclass
class Heading:
    name: str = ""
    rounds: int | None = None
    top_starts: bool | None = None
    is_round_robin: bool = False
    pairs_in_file_order: bool = False
    byes: list[Bye] = field(default_factory=list)
    other_pairing_rules: list[str] = field(default_factory=list)
    tiebreaks: tuple[str, ...] = ()

    def read(self, line: int, code: str, text: str) -> None:
        """Lines with any other code say nothing about pairings or points."""
        said = text.upper()
        match code:
            case "012":
                self.name = one_line(text)
            case "XXR" | "142" if said:
                self.rounds = _rounds(line, said)
            case "XXC" | "152":
                self._read_options(said.split())
            case "XXT":
                self.tiebreaks = tuple(said.replace(",", " ").split())
            case "092" | "192":
                self._read_system(code, said)
            case "XXZ" | "240":
                self.byes += _byes(line, code, said)
                if len(self.byes) > _MOST_BYES:
                    raise BadTrf(gettext_noop("The file lists more than {limit} byes."), limit=_MOST_BYES)
            case "XXA" | "XXP" | "250" | "260" | "310" if _has_effect(code, said):
                self.other_pairing_rules.append(code)
            case _:
                _check_points(line, code, said)

    def _read_options(self, words: list[str]) -> None:
        for word in words:
            if word in ("WHITE1", "WHITE", "W", "BLACK1", "BLACK", "B"):
                self.top_starts = word.startswith("W")
            self.pairs_in_file_order |= word == "RANK"

    def _read_system(self, code: str, said: str) -> None:
        self.is_round_robin |= bool(_ROUND_ROBIN.search(said))
        if code == "192" and _OTHER_SYSTEMS.search(said):
            self.other_pairing_rules.append(f"192 {one_line(said)[:40]}")


def _rounds(line: int, said: str) -> int | None:
    written = re.match(r"\d{1,4}\b", said)
    if not written or int(written[0]) > MOST_ROUNDS:
        raise BadTrf(
            gettext_noop("Line {line}: the number of rounds must be from 1 to {limit}."), line=line, limit=MOST_ROUNDS
        )
    return int(written[0]) or None


def _byes(line: int, code: str, said: str) -> list[Bye]:
    if not re.fullmatch(r"[\d\s,/]*" if code == "XXZ" else r"[FHZ]?\s*0*[1-9]\d?(\s+\d+)*", said):
        raise BadTrf(gettext_noop("Line {line}: cannot read who sits out. Give their starting numbers."), line=line)
    numbers = [int(number) for number in re.findall(r"\d+", said)]
    if code == "XXZ":
        return [Bye(line, number, "Z", None) for number in numbers if number]
    return [Bye(line, number, said[0] if said[0] in "FH" else "Z", numbers[0]) for number in numbers[1:] if number]


def _has_effect(code: str, said: str) -> bool:
    """Some programs write a line of acceleration for every player, with nothing but zeros after the number."""
    return bool(re.search("[1-9]", "".join(said.split()[1:]) if code == "XXA" else said))


def _check_points(line: int, code: str, said: str) -> None:
    if code not in ("XXS", "162", "299", *_BBP_RESULTS) or not said:
        return
    given = re.findall(r"([A-Z]{1,3})\s*+=?\s*+(-?\d+(?:[.,]\d+)?)", _BBP_RESULTS.get(code, "") + said)
    differs = any(Fraction(value.replace(",", ".")) != _WORTH[result] for result, value in given if result in _WORTH)
    if differs or code == "299":
        raise BadTrf(
            gettext_noop(
                "Line {line}: “{text}” changes the points. "
                "Only 1 for a win or the pairing's bye, ½ for a draw and 0 for a loss can be read."
            ),
            line=line,
            text=one_line(f"{code} {said}")[:60],
        )
