"""A round whose games outlast its last day. It takes used-up reserves, and mail that failed or a very long game."""

from datetime import datetime

from django.db import transaction

from games.deadlines import latest_end
from games.models import Game
from tournaments import notices
from tournaments.actions import calendar
from tournaments.actions.locking import lock


@transaction.atomic
def wait_for_games(tournament_id: int, now: datetime) -> None:
    """Moves the calendar as far as those games can need, so that no page or mail names a day that has passed."""
    tournament = lock(tournament_id)
    round_ = calendar.rounds_on_the_clock().filter(tournament=tournament, ends_by__lt=now).first()
    games = Game.objects.filter(tournament_table__round__tournament=tournament, status=Game.Status.PLAYING)
    # A game whose time is up only waits for its flag.
    ends = [latest_end(game, now) for game in games.filter(deadline__gt=now)]
    if round_ and ends and (moved := calendar.make_room(tournament, max(ends) - round_.needed_until)):
        notices.tell_entrants(tournament.log.create(act="postponed", facts={"seconds": moved.total_seconds()}))
