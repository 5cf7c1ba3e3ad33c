"""Where everyone plays at their own pace: the one last day, the end of entries, and the reminders."""

from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import actions as game_actions
from games.engine.replay import replay
from games.engine.top import top_move
from games.lib.errors import Conflict
from games.lib.locks import lock_in_order
from games.models import Game
from games.notices import remind_of_turn
from tournaments import pace
from tournaments.actions import calendar
from tournaments.actions.locking import lock
from tournaments.entrants import Outcome
from tournaments.formats import SELF_PACED
from tournaments.models import Entry, Round, Sitting, Tournament
from tournaments.schedule import DAY
from tournaments.scores.finds import furthest_game

REMINDERS_PER_SWEEP = 500

_AWAITED = Sitting.objects.filter(outcome=Outcome.PENDING, entry__is_withdrawn=False)


def holds_rounds_open(tournament: Tournament, now: datetime) -> bool:
    """They all end together, so that nothing is revealed before the end."""
    if not tournament.format.is_self_paced:
        return False
    pending = Sitting.objects.filter(round__tournament=tournament, outcome=Outcome.PENDING)
    return tournament.takes_latecomers(now) or pending.exists()


def check_is_self_paced(tournament: Tournament) -> None:
    if not tournament.format.is_self_paced:
        raise Conflict("has_clocks", _("That is only for a tournament that everyone plays at their own pace."))


def ready_to_end(now: datetime) -> QuerySet[Round]:
    """One round for each tournament that takes no more entries, and waits for nobody."""
    is_closed = Q(ends_by__lte=now) | Q(tournament__entries_close_at__lte=now)
    waits = Exists(_AWAITED.filter(round__tournament=OuterRef("tournament")))
    return calendar.rounds_on_the_clock().filter(is_closed, ~waits, tournament__system__in=SELF_PACED)


def prepare_end(tournament: Tournament, now: datetime) -> None:
    """If it is due, closes the games of those who have withdrawn. Needs the tournament's lock."""
    if not tournament.format.is_self_paced or tournament.takes_latecomers(now):
        return
    games = Game.objects.filter(tournament_table__round__tournament=tournament)
    if not _AWAITED.filter(round__tournament=tournament, table__has_news=False).exists():
        # The end reveals them deal by deal, and a late entrant's do not come in that order.
        lock_in_order(games)
        for game_id in list(games.filter(status=Game.Status.PLAYING).values_list("pk", flat=True)):
            game_actions.close_solo(game_id, now, is_quiet=True)


def top_total(round_: Round) -> int:
    """What the top moves score in the whole deal, also where nobody got that far."""
    if (game := furthest_game(round_)) is None:
        return 0
    position = replay(replace(game.record(), events=())).position
    while not position.is_over:
        top = top_move(position.rules, position.grid, position.hands[0])
        position = position.play(top, top).after
    return position.top_sheet.total


def with_reminders(now: datetime) -> QuerySet[Round]:
    """One round for each tournament in which someone may be behind by now."""
    return Round.objects.filter(number=1, tournament__in=Entry.objects.filter(remind_at__lte=now).values("tournament"))


@transaction.atomic
def remind(tournament_id: int, now: datetime) -> None:
    """A move writes nothing here: whoever has caught up is only looked at again later."""
    tournament = lock(tournament_id)
    due = list(tournament.entries.filter(remind_at__lte=now).select_related("player")[:REMINDERS_PER_SWEEP])
    for entry in due:
        entry.remind_at = None if entry.is_withdrawn else _remind_if_behind(entry, now)
    Entry.objects.bulk_update(due, ["remind_at"])


def _remind_if_behind(entry: Entry, now: datetime) -> datetime | None:
    """Of the one game that is furthest behind. Returns when to look again."""
    games = Game.objects.filter(tournament_table__sittings__entry=entry, status=Game.Status.PLAYING)
    game = min(games, key=_reminder_due, default=None)
    if game is None or game.closes_at is None:
        return None
    if (due := _reminder_due(game)) > now:
        return due
    if now >= game.closes_at or entry.player.vacations.filter(start__lte=now, end__gt=now).exists():
        return now + DAY
    remind_of_turn(game, entry.player, now)
    return pace.next_reminder(game.closes_at, now)


def _reminder_due(game: Game) -> datetime:
    assert game.closes_at is not None
    return pace.reminder_due(game.closes_at, game.moves_left, game.turn_started_at or timezone.now())
