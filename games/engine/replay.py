"""Plays a record from its deal to its last move."""

from dataclasses import dataclass

from games.engine import outcome, undealt
from games.engine.notation import read_move
from games.engine.position import Position, Turn
from games.engine.record import Record
from games.engine.refusals import Refusal, RefusedMove
from games.engine.retelling import retold
from games.engine.shuffle import seed_hash


@dataclass(frozen=True)
class Replay:
    turns: tuple[Turn, ...]
    position: Position
    places: list[int | None] | None
    """None for a game that is not over."""


def replay(record: Record) -> Replay:
    """Raises `RefusedMove`."""
    turns, position = _play(record) if record.deal else _follow(record)
    places = outcome.final_places(position.totals, _events_until(record, position)) if position.is_over else None
    return Replay(turns, position, places)


def _play(record: Record) -> tuple[tuple[Turn, ...], Position]:
    position = _unless_ended(record, record.rules.start(record.deal, len(record.players)))
    turns = []
    tops = map(read_move, record.known_tops)
    for number, text in enumerate(record.moves, 1):
        try:
            turns.append(position.play(read_move(text), next(tops, None)))
        except Refusal as refusal:
            raise RefusedMove(number, retold(refusal, record.players[position.to_move or 0])) from None
        position = _unless_ended(record, turns[-1].after)
    return tuple(turns), position


def _follow(record: Record) -> tuple[tuple[Turn, ...], Position]:
    seats = len(record.players)
    try:
        return undealt.follow(record.rules, seats, record.moves)
    except RefusedMove as refused:
        mover = record.players[undealt.seat_of_move(record.rules, seats, refused.number)]
        raise RefusedMove(refused.number, retold(refused.refusal, mover)) from None


def deal_matches_seed(record: Record) -> bool | None:
    """Whether the seed has the published hash and gives the record's deal. None for a record without a seed."""
    if record.seed is None:
        return None
    is_the_seed = record.seed_hash in (None, seed_hash(record.seed))
    return is_the_seed and record.rules.deal(record.seed, len(record.players)) == record.deal


def _events_until(record: Record, position: Position) -> list[outcome.Event]:
    return [event for event in record.events if event.before_move <= position.turn]


def _unless_ended(record: Record, position: Position) -> Position:
    events = _events_until(record, position)
    has_ended = outcome.last_ruling(events) or outcome.is_deserted(record.players, outcome.leavers(events))
    return position.stopped() if has_ended else position
