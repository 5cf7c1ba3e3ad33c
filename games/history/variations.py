"""Moves laid freely from a position of a revealed game, and what `bot-strong` would play there. Nothing is stored."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random
from threading import BoundedSemaphore

from django.utils.translation import gettext as _

from games.bots import strong
from games.engine.notation import read_move, write_move
from games.engine.pieces import Move
from games.engine.position import Position, Turn
from games.history.replays import replay_of
from games.lib.child_processes import Child
from games.lib.errors import Conflict, NotFound, Refused, refusals_worded
from games.lib.limits.rates import HOUR, Rate
from games.models import Game

MOST_MOVES = 100
QUESTIONS = Rate("questions to bot-strong", 120, HOUR)
ADVICE_CHILD = Child()
ASKERS = BoundedSemaphore(2)
"""One is answered while one waits. More would leave the process too few threads for its pages."""


@dataclass(frozen=True)
class Variation:
    played: tuple[Turn, ...]
    """The game's own moves, up to where this branches off."""
    start: Position
    turns: tuple[Turn, ...] = ()

    @property
    def position(self) -> Position:
        return self.turns[-1].after if self.turns else self.start

    @property
    def moves(self) -> list[str]:
        return [write_move(turn.move) for turn in self.turns]

    def then(self, typed: str) -> Variation:
        """Raises `Refused`."""
        if len(self.turns) >= MOST_MOVES:
            raise Refused("too_long", _("You can lay up to {limit} moves here.").format(limit=MOST_MOVES))
        with refusals_worded():
            return replace(self, turns=(*self.turns, self.position.lay(read_move(typed))))


def variation_from(game: Game, number: int) -> Variation:
    """After the move with this number. A game that ended early can be played on. Raises `Forbidden` until revealed."""
    turns = replay_of(game).turns
    if number > len(turns):
        raise NotFound("not_found", _("This game has no move {number}.").format(number=number))
    if number:
        return Variation(turns[:number], turns[number - 1].after)
    return Variation((), game.rules.start(game.position.deal, len(game.ordered_seats)))


def advice(position: Position, who: object) -> Move:
    """The bot sees only what the seat to move sees, and answers one position always alike. Raises `Refused`."""
    if position.to_move is None:
        raise Conflict("game_over", _("The game has ended."))
    if not ASKERS.acquire(blocking=False):
        raise Conflict("busy", _("bot-strong is thinking for someone else. Ask again in a moment."))
    try:
        if not QUESTIONS.allows(who):
            sentence = _("You can ask bot-strong {limit} times an hour. You can still lay moves yourself.")
            raise QUESTIONS.refusal(who, sentence.format(limit=QUESTIONS.most))
        return ADVICE_CHILD.compute(partial(strong.choose, position.view(position.to_move), Random(0)))
    finally:
        ASKERS.release()
