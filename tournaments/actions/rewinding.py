"""Tournaments whose games a restore has set back."""

from datetime import datetime, timedelta
from math import ceil

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions.rewinding import check_is_rewound
from games.clocks.clock import length, merged
from games.clocks.outages.heartbeats import outages_since
from games.deadlines import latest_end
from games.history.restores.models import Restore
from games.lib.errors import NotFound
from games.models import Game
from games.players.models import Player
from games.visibility import LARGEST_ID
from tournaments.actions import calendar, organising, outages
from tournaments.actions.locking import lock, lock_as_organiser
from tournaments.models import Round, Tournament
from tournaments.notices import send
from tournaments.notices.rewinding import rewound_tables


@transaction.atomic
def take_up_tournaments(restore: Restore) -> None:
    """Once the games' turns have begun anew. A round that is yet to start moves the calendar when it does."""
    for round_ in calendar.rounds_on_the_clock():
        tournament = lock(round_.tournament_id)
        _make_room(tournament, round_, timezone.now())
        organisers = tournament.organisers()
        send(rewound_tables, tournament, organisers, restore=restore.pk, round=round_.number)


@transaction.atomic
def void_rewound(tournament_id: int, organiser: Player, game_id: int) -> None:
    """A correction that needs no reason of the organiser's own."""
    tournament = lock_as_organiser(tournament_id, organiser)
    game = Game.objects.filter(pk=min(game_id, LARGEST_ID), tournament_table__round__tournament=tournament).first()
    if game is None:
        raise NotFound("not_found", _("Game {id} is not part of this tournament.").format(id=game_id))
    reason = _("It was set back to move {turn}, from a backup.").format(turn=check_is_rewound(game).turn)
    organising.correct(tournament.pk, organiser, game.pk, [None] * len(game.ordered_seats), reason)


def _make_room(tournament: Tournament, round_: Round, now: datetime) -> None:
    """A turn that begins anew also gives back the time used before the backup, which no outage accounts for."""
    since = round_.credited_until or now
    lost = length(merged(outages_since(since, now), since=since))
    games = Game.objects.filter(tournament_table__round__tournament=tournament, status=Game.Status.PLAYING)
    overrun = max((latest_end(game, now) - round_.needed_until for game in games), default=timedelta())
    if overrun > timedelta():
        Round.objects.filter(pk=round_.pk).update(credited_until=now)
        outages.postpone(tournament, ceil(max(lost, overrun) / outages.WORTH_A_MAIL) * outages.WORTH_A_MAIL)
