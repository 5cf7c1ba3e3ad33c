"""What still follows from a restore."""

from datetime import datetime, timedelta

from games.history.restores.models import Restore, Rewind
from games.models import Game, Seat

AFTERMATH = timedelta(days=14)
"""For this long, a reply address that we do not know is taken for one that the restore has lost."""


def recent_restore(now: datetime) -> Restore | None:
    return Restore.objects.filter(restored_at__gt=now - AFTERMATH).order_by("pk").last()


def rewind_of(game: Game) -> Rewind | None:
    """None once the game is over."""
    is_running = game.status == Game.Status.PLAYING
    return Rewind.objects.filter(game=game).select_related("restore").first() if is_running else None


def deciders(game: Game) -> list[Seat]:
    """Those who must all agree to call the game off."""
    return [seat for seat in game.ordered_seats if not seat.is_automatic]


def offering(game: Game, rewind: Rewind) -> list[Seat]:
    """The seats whose offer to call the game off stands.

    To move without having agreed declines it, as with a draw in chess. Otherwise one could wait to see who wins.
    """
    turns: dict[int | None, int] = dict(rewind.offers.values_list("player", "turn"))
    since = {seat.number: turns.get(seat.player_id) for seat in deciders(game)}
    moves = game.moves.filter(seat__in=since, turn__gte=min(turns.values())) if turns else ()
    declined = max((move.turn for move in moves if move.turn < (since[move.seat] or game.turn)), default=0)
    return [game.ordered_seats[number] for number, turn in since.items() if turn and turn > declined]
