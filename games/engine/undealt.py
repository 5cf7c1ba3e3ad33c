"""Follows a game whose deal nobody noted: whose turn it is, where the pieces go, and what they score."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.board.rules import TURN_TILES
from games.engine.card.deck import TURNS_PER_ROUND
from games.engine.card.rules import CardRules
from games.engine.length import LENGTH, SHORT
from games.engine.notation import read_move, tidy
from games.engine.pieces import Move, piece_of
from games.engine.position import Aside, AsideKind, Position, Rules, Turn, with_seat
from games.engine.refusals import IllegalMove, Refusal, RefusedMove, gettext_noop
from games.engine.rule_sets import rules_named
from games.engine.sheet import Sheet

PASS = "pass"
_PASS_WORDS = (PASS, "passed", "passes", "passe", "passt")


def is_pass(text: str) -> bool:
    return tidy(text).lower().strip(" .,;!()") in _PASS_WORDS


def seat_of_move(rules: Rules, seats: int, number: int) -> int:
    """Moves count from 1, passes included. Each round of the card game is opened by the next seat."""
    rounds_over, turn = divmod(number - 1, TURNS_PER_ROUND) if isinstance(rules, CardRules) else (0, number - 1)
    return (rounds_over + turn) % seats


def follow(rules: Rules, seats: int, moves: Sequence[str]) -> tuple[tuple[Turn, ...], Position]:
    """The turns and the last position, all with empty hands. Raises `RefusedMove`, whose number counts passes too.

    As in a game that is played here, a pass is no turn but an aside of the turn before it.
    """
    has_rounds = isinstance(rules, CardRules)
    position = Position(rules, ((),) * rules.rounds(seats), (Sheet(),) * seats, ((),) * seats, ())
    turns: list[Turn] = []
    most_held = [0] * seats
    for number, text in enumerate(moves, 1):
        seat = position.to_move
        try:
            if seat is None:
                raise IllegalMove("game_over", gettext_noop("The game ended after move {last}."), last=number - 1)
            move = () if is_pass(text) else read_move(text)
            asides = _passing(position, seat, has_rounds) if not move else ()
            if move:
                turns.append(_lay(position, seat, move))
                position = turns[-1].laid
        except Refusal as refusal:
            raise RefusedMove(number, refusal) from None
        most_held[seat] = max(TURN_TILES, most_held[seat] + 1) - len(move)
        position = replace(position, to_move=(seat + 1) % seats)
        if has_rounds and number % TURNS_PER_ROUND == 0:
            position, asides = _next_round(position, asides)
        elif len(position.layout) == rules.pieces_per_round():
            position = position.stopped()
        turns[-1] = replace(turns[-1], after=position, asides=turns[-1].asides + asides)
    # Nobody noted what was held at the end, so the bag counts as used up if it can have been.
    if not has_rounds and len(position.layout) + sum(most_held) + TURN_TILES > rules.pieces_per_round():
        position = position.stopped()
    return tuple(turns), position


def infer_length(rules: Rules, seats: int, moves: Sequence[str]) -> Rules:
    """Return `rules` with the short length if `moves` are a complete short game, and otherwise unchanged."""
    short_rules = rules_named(rules.name, {**rules.options(), LENGTH.name: SHORT}, rules.version)
    try:
        _turns, position = follow(short_rules, seats, moves)
    except RefusedMove:
        return rules
    return short_rules if position.is_over else rules


def _lay(position: Position, seat: int, move: Move) -> Turn:
    rules = position.rules
    numbers = {number for piece in rules.pieces for number in piece}
    for cell, number in move:
        if number not in numbers:
            sentence = gettext_noop("This game has no {number} to lay on {cell}.")
            raise IllegalMove("not_in_hand", sentence, number=number, cell=cell)
    pieces = rules.split(move)
    score = replace(position, hands=with_seat(position.hands, seat, tuple(map(piece_of, pieces)))).score(move)
    if len(position.layout) + len(pieces) > (most := rules.pieces_per_round()):
        raise IllegalMove("wrong_count", gettext_noop("This game has only {count} pieces."), count=most)
    sheets = with_seat(position.sheets, seat, score.sheet)
    laid = replace(position, layout=position.layout + pieces, sheets=sheets, turn=position.turn + 1)
    return Turn(seat, move, score, position, laid, laid, ())


def _passing(position: Position, seat: int, has_rounds: bool) -> tuple[Aside, ...]:
    if not position.layout:
        raise IllegalMove("wrong_count", gettext_noop("The opening cannot be passed: on an empty table anything fits."))
    return (Aside(AsideKind.DISCARDED if has_rounds else AsideKind.PASSED, seat),)


def _next_round(position: Position, asides: tuple[Aside, ...]) -> tuple[Position, tuple[Aside, ...]]:
    index = position.round + 1
    if index == len(position.deal):
        return position.stopped(), asides
    return replace(position, round=index, to_move=index, layout=()), (*asides, Aside(AsideKind.NEW_ROUND, index))
