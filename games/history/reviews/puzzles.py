"""Finds a player's puzzles, and sets one up on its table."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from games.engine.notation import read_move
from games.engine.pieces import Laid, Move
from games.engine.position import Rules, SeatView, Turn
from games.history.replays import replay_of
from games.history.reviews.models import Puzzle
from games.lib.errors import NotFound
from games.models import Game
from games.players.models import Player

MOST_HINTS = 2


@dataclass(frozen=True)
class Problem:
    """A puzzle with the position in which its player stood."""

    puzzle: Puzzle
    turn: Turn

    @cached_property
    def view(self) -> SeatView:
        return self.turn.before.view(self.turn.seat)

    @property
    def rules(self) -> Rules:
        return self.turn.before.rules

    @property
    def layout(self) -> tuple[Laid, ...]:
        return self.turn.before.layout

    @property
    def best(self) -> Move:
        return read_move(self.puzzle.best_move)

    @property
    def answer(self) -> Move:
        """The player's own, if they have found one."""
        return read_move(self.puzzle.found_move or self.puzzle.best_move)


def puzzles_of(player: Player) -> QuerySet[Puzzle]:
    """In the order in which they are set: the latest game first, and in it the earliest move."""
    own = Puzzle.objects.filter(player=player, game__status=Game.Status.FINISHED, game__is_sealed=False)
    return own.order_by("-game__ended_at", "-game_id", "number")


def open_puzzles(player: Player) -> QuerySet[Puzzle]:
    return puzzles_of(player).filter(state=Puzzle.State.OPEN)


def next_puzzle(player: Player, game_id: int = 0, after: int = 0) -> Puzzle | None:
    """This game's first open one, or else the latest game's. After a move it is the next in the order, going round."""
    waiting = open_puzzles(player)
    later = Q(game=game_id, number__gt=after)
    if after and (ended_at := Game.objects.filter(pk=game_id).values_list("ended_at", flat=True).first()):
        later |= Q(game__ended_at__lt=ended_at) | Q(game__ended_at=ended_at, game__lt=game_id)
    return waiting.filter(later).first() or waiting.first()


def tally(player: Player) -> dict[str, int]:
    """How many are in each state."""
    return puzzles_of(player).aggregate(**{state: Count("pk", Q(state=state)) for state in Puzzle.State.values})


def find_problem(player: Player, game_id: int, number: int) -> Problem:
    puzzle = puzzles_of(player).filter(game=game_id, number=number).select_related("game").first()
    if puzzle is None:
        sentence = _("You have no puzzle from move {number} of game {id}. A game has puzzles only while it is over.")
        raise NotFound("no_puzzle", sentence.format(number=number, id=game_id))
    return Problem(puzzle, replay_of(puzzle.game).turns[number - 1])
