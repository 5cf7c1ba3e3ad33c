"""Reads TRF-06, TRF-16 and TRF-2026."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from games.engine.refusals import gettext_noop
from tournaments.entrants import Entrant, Outcome, Result
from tournaments.files.trf.decoding import numbered_lines
from tournaments.files.trf.heading import Bye, Heading
from tournaments.files.trf.player_line import Cell, PlayerLine, read_player_line
from tournaments.files.trf.report import BadTrf, Report
from tournaments.files.trf.results import result_of, rounds_paired

LARGEST_TRF = 4_000_000
MOST_RESULTS = 100_000

_ZERO_BYE = Cell(0, "", "Z")
_DAMAGED_PLAYER_LINE = re.compile(r"\W*001[\W\d]+\w")
_POINTS_AND_A_ROUND = re.compile(r"\s\d{1,2}[.,]\d\s++(?:\d{1,4}\s++)?\d{1,4}\s++[-wb](?:\s++\S)?(?:\s\s|\s\d|$)", re.I)
_BEFORE_ROUND_ONE = re.compile(r"(?:\S{1,4}\s++)?\d{1,4}\s++[^\W\d].*\s\d[.,]\d(?:\s++\d{1,4})?")
_OF_TEAMS = ("013", "310", "801", "802")
_OF_THE_TOURNAMENT = re.compile(r"(0[1-9]|1\d|2[0-2])2|XX.|#.*")


def read_trf(saved: bytes) -> Report:
    if len(saved) > LARGEST_TRF:
        raise BadTrf(gettext_noop("The file is larger than {limit} MB."), limit=LARGEST_TRF // 1_000_000)
    heading, players = _read_lines(saved)
    if heading.pairs_in_file_order and list(players) != sorted(players):
        heading.other_pairing_rules.append("XXC rank")
    players = dict(sorted(players.items()))
    paired = rounds_paired(players.values())
    for bye in heading.byes:
        players[bye.number] = _with_bye(players, bye, paired)
    if sum(max(paired, len(player.cells)) for player in players.values()) > MOST_RESULTS:
        raise BadTrf(gettext_noop("The players times the rounds come to more than {limit}."), limit=MOST_RESULTS)
    results = {
        number: [result_of(player, index, players) for index in range(max(paired + 1, len(player.cells)))]
        for number, player in players.items()
    }
    _check_stated_points(players, results, paired)
    entrants = tuple(Entrant(n, p.name, tuple(results[n][:paired]), p.rating) for n, p in players.items())
    sitting_out = {
        number: _asked_for(results[number][paired].outcome) for number, p in players.items() if p.cell(paired)
    }
    # Some programs fill the rounds to come with zeros for everyone.
    if len(sitting_out) == len(players) and not any(player.cells[paired] == _ZERO_BYE for player in players.values()):
        sitting_out = {number: outcome for number, outcome in sitting_out.items() if outcome is not Outcome.ABSENT}
    return Report(
        heading.name,
        entrants,
        heading.rounds and max(heading.rounds, paired),
        sitting_out,
        _top_started(entrants) if heading.top_starts is None else heading.top_starts,
        heading.is_round_robin,
        tuple(dict.fromkeys(heading.other_pairing_rules)),
        heading.tiebreaks,
        {number: player.rank for number, player in players.items() if player.rank},
    )


def _read_lines(saved: bytes) -> tuple[Heading, dict[int, PlayerLine]]:
    heading = Heading()
    players: dict[int, PlayerLine] = {}
    for line, text in numbered_lines(saved):
        code = text.split(maxsplit=1)[0].upper()
        if code != "001":
            # Passing over it, as over any unknown line, would lose a player.
            if _is_of_a_player(code, text):
                raise BadTrf(gettext_noop("Line {line}: a player's line must start with 001 and a space."), line=line)
            heading.read(line, code, text[len(code) :].strip())
            continue
        player = read_player_line(line, text)
        if player.number in players:
            raise BadTrf(
                gettext_noop("Line {line}: starting number {number} is already in line {earlier}."),
                line=line,
                number=player.number,
                earlier=players[player.number].line,
            )
        players[player.number] = player
    if not players:
        raise BadTrf(gettext_noop("This is no tournament report file: it has no player's line, which starts with 001."))
    return heading, players


def _is_of_a_player(code: str, text: str) -> bool:
    """By its shape, whatever became of its code."""
    if _DAMAGED_PLAYER_LINE.match(text):
        return True
    if code in _OF_TEAMS:
        return False
    is_free_text = _OF_THE_TOURNAMENT.fullmatch(code)
    return bool(_POINTS_AND_A_ROUND.search(text) or (not is_free_text and _BEFORE_ROUND_ONE.fullmatch(text)))


def _with_bye(players: Mapping[int, PlayerLine], bye: Bye, paired: int) -> PlayerLine:
    """What the player's own line says of that round comes first."""
    if bye.number not in players:
        raise BadTrf(gettext_noop("Line {line}: player {number} is not in the file."), line=bye.line, number=bye.number)
    player = players[bye.number]
    index = paired if bye.round is None else bye.round - 1
    cells = [player.cell(each) for each in range(max(index + 1, len(player.cells)))]
    written = cells[index]
    if written is None or not (written.opponent or written.mark):
        cells[index] = Cell(0, "", bye.mark)
    return replace(player, cells=tuple(cells))


def _asked_for(outcome: Outcome) -> Outcome:
    """A whole point in a round that is not paired yet cannot come from the pairing."""
    return Outcome.FULL_BYE if outcome is Outcome.PAIRING_BYE else outcome


def _check_stated_points(
    players: Mapping[int, PlayerLine], results: Mapping[int, Sequence[Result]], paired: int
) -> None:
    """This shows a line that was cut off, and a system of points that the file does not declare."""
    if not any(player.points for player in players.values()):
        return
    is_running = any(result.outcome is Outcome.PENDING for rounds in results.values() for result in rounds)
    for number, player in players.items():
        sums = list(accumulate((result.points for result in results[number]), initial=Fraction(0)))
        # Programs differ on whether byes count before their round is over.
        if player.points is not None and player.points not in sums[paired - is_running :]:
            raise BadTrf(
                gettext_noop(
                    "Line {line}: player {number} has {stated:g} points, but the results add up to {counted:g}, "
                    "with 1 for a win and ½ for a draw."
                ),
                line=player.line,
                number=number,
                stated=float(player.points),
                counted=float(sums[paired]),
            )


def _top_started(entrants: Sequence[Entrant]) -> bool:
    """Round 1 shows how the lot fell."""
    seats = (entrant.results[0].seat for entrant in entrants if entrant.results)
    return next((seat == 0 for seat in seats if seat is not None), True)
