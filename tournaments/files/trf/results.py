"""What the rounds in the players' lines mean, and whether they agree with each other."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from games.engine.refusals import gettext_noop
from tournaments.entrants import FIXED_POINTS, Outcome, Result
from tournaments.files.trf.player_line import Cell, PlayerLine
from tournaments.files.trf.report import BadTrf

_NOTHING = Fraction(0)
_PLAYED = dict.fromkeys("1W", Fraction(1)) | dict.fromkeys("=D½", Fraction(1, 2)) | dict.fromkeys("0L", _NOTHING)
_AT_A_TABLE = {
    **dict.fromkeys(_PLAYED, Outcome.PLAYED),
    **dict.fromkeys(("", "*", "?"), Outcome.PENDING),
    "+": Outcome.FORFEIT_WIN,
    "-": Outcome.FORFEIT_LOSS,
}
# Before 2016 the format had no letters for byes, so a result without an opponent stands for one.
_ALONE = {
    **dict.fromkeys("U+1W", Outcome.PAIRING_BYE),
    **dict.fromkeys("H=D½", Outcome.HALF_BYE),
    **dict.fromkeys(("Z", "-", "0", "L", "", "*", "?"), Outcome.ABSENT),
    "F": Outcome.FULL_BYE,
}
_FORFEITS = {Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS}


def was_paired(cell: Cell | None) -> bool:
    return cell is not None and cell.opponent > 0


def rounds_paired(players: Collection[PlayerLine]) -> int:
    """A bye may be entered in advance, `U` too. So it shows a pairing only if nobody is left to be paired."""
    paired = max((i + 1 for player in players for i, cell in enumerate(player.cells) if was_paired(cell)), default=0)
    while True:
        marks = {cell.mark if (cell := player.cell(paired)) else "" for player in players}
        if "U" not in marks or not marks <= set("UFHZ"):
            return paired
        paired += 1


def result_of(player: PlayerLine, index: int, players: Mapping[int, PlayerLine]) -> Result:
    cell = player.cell(index)
    if cell is None:
        return Result(Outcome.ABSENT)
    if not cell.opponent:
        return Result(_ALONE[cell.mark], FIXED_POINTS.get(_ALONE[cell.mark], _NOTHING))
    if fault := _fault(player, cell, index, players):
        raise BadTrf(fault, line=player.line, round=index + 1, player=player.number, opponent=cell.opponent)
    reply = players[cell.opponent].cell(index)
    assert reply
    has_colours = cell.colour or reply.colour  # A forfeit may have none.
    starts = (cell.colour == "W" or reply.colour == "B") if has_colours else player.number < cell.opponent
    return Result(_AT_A_TABLE[cell.mark], _points(cell), (cell.opponent,), seat=0 if starts else 1)


def _points(cell: Cell) -> Fraction:
    return _PLAYED.get(cell.mark, FIXED_POINTS.get(_AT_A_TABLE[cell.mark], _NOTHING))


def _fault(player: PlayerLine, cell: Cell, index: int, players: Mapping[int, PlayerLine]) -> str | None:
    if cell.opponent == player.number:
        return gettext_noop("Line {line}: in round {round}, player {player} is their own opponent.")
    if cell.opponent not in players:
        return gettext_noop("Line {line}: the opponent in round {round}, number {opponent}, is not in the file.")
    reply = players[cell.opponent].cell(index)
    if reply is None or reply.opponent != player.number:
        return gettext_noop(
            "Line {line}: in round {round}, player {player} meets {opponent}, but {opponent} does not meet {player}."
        )
    if cell.mark not in _AT_A_TABLE or reply.mark not in _AT_A_TABLE:
        return gettext_noop("Line {line}: in round {round}, players {player} and {opponent} meet, but one has a bye.")
    if cell.colour and cell.colour == reply.colour:
        return gettext_noop("Line {line}: in round {round}, players {player} and {opponent} have the same colour.")
    outcomes = {_AT_A_TABLE[cell.mark], _AT_A_TABLE[reply.mark]}
    # An arbiter may give less than one point in all, but never more.
    if _points(cell) + _points(reply) > 1 or (len(outcomes) > 1 and outcomes != _FORFEITS):
        return gettext_noop(
            "Line {line}: in round {round}, the results of players {player} and {opponent} contradict each other."
        )
    return None
