"""Reads the game that a mail is about, in one statement that also says what else is worth fetching."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Subquery

from games.models import Event, Game, Move, Seat
from games.outbox.models import Mail
from games.social.chat.reading import copies_for


@dataclass(frozen=True)
class Outline:
    last_own_turn: int
    """0 if the mail's reader has not moved."""
    has_events: bool
    has_chat: bool
    """For this mail to carry."""


def game_and_outline(mail: Mail) -> tuple[Game, Outline]:
    assert mail.game_id is not None
    moves = Move.objects.filter(game=mail.game_id, seat=OuterRef("number"))
    seats = list(
        Seat.objects.filter(game=mail.game_id)
        .select_related("game", "player")
        .annotate(
            last_turn=Subquery(moves.reverse().values("turn")[:1]),
            has_events=Exists(Event.objects.filter(game=mail.game_id)),
            has_chat=Exists(copies_for(mail, mail.game_id)),
        )
    )
    if not seats:
        raise Game.DoesNotExist(f"There is no game {mail.game_id}.")
    game = seats[0].game
    for seat in seats:
        seat.game = game
    game.ordered_seats = list(seats)
    last_own_turn = next((seat.last_turn for seat in seats if seat.player_id == mail.player_id), None)
    return game, Outline(last_own_turn or 0, seats[0].has_events, seats[0].has_chat)
