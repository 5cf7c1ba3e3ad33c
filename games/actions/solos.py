"""Games with one seat. Nobody waits for one, so it has no clock and no reminders."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import flow
from games.actions.locking import lock
from games.actions.terms import Terms
from games.engine.outcome import EventKind
from games.lib.limits.rates import DAY, Rate
from games.models import Game, Seat
from games.players.models import Player

SOLOS = Rate("solos", 100, DAY)


@transaction.atomic
def start_solo(player: Player, terms: Terms, *, on_page: bool = False) -> Game:
    """The terms' clock is passed over. `on_page` is for a page that shows the first turn by itself."""
    now = timezone.now()
    game = terms.new_solo()
    if not SOLOS.allows(player.pk):
        raise SOLOS.refusal(player.pk, _("You have started {count} solos today.").format(count=SOLOS.most))
    game.host = player
    game.save()
    seat = Seat(game=game, number=0, player=player, has_accepted=True, moved_on_page_at=now if on_page else None)
    seat.save()
    game.ordered_seats = [seat]
    flow.start(game, now)
    return game


@transaction.atomic
def close_solo(game_id: int, now: datetime, *, is_quiet: bool = False) -> Game:
    """Ends it where it stands, with its score. Does nothing to one that is over. `is_quiet` sends no result mail."""
    game = lock(game_id)
    if game.is_solo and (seat := game.mover):
        seat.has_left = True
        seat.save(update_fields=["has_left"])
        game.events.create(kind=EventKind.TIMED_OUT, seat=seat.number, before_move=game.turn, at=now)
        game.set_position(game.position.stopped())
        game.expires_at = None
        flow.finish(game, now, is_quiet=is_quiet)
    return game
