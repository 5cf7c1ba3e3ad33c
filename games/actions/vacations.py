"""Stopping all of a player's clocks, out of a yearly allowance."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from math import ceil
from operator import attrgetter
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import deadlines, hooks, notices
from games.actions.alarms import reset_alarms
from games.actions.locking import lock, lock_player
from games.clocks.clock import Interval
from games.lib.errors import Conflict, Refused
from games.lib.limits.rates import DAY, Rate
from games.lib.locks import Rows, lock_in_order
from games.models import Game, Move
from games.outbox.notices import queue
from games.players.models import Player, Vacation
from games.players.zones import when

LONGEST_NOTICE = 365 * DAY
TIME_TO_MOVE = timedelta(hours=12)
"""The least that dropping a vacation may leave on a clock."""
ANNOUNCEMENTS = Rate("vacations announced to one opponent", 4, DAY)


@dataclass(frozen=True)
class Return:
    """What ending a vacation has changed."""

    player: Player
    vacation: Vacation
    had_begun: bool
    sooner: list[Game]
    """The games in which the player must now move sooner, the most urgent first."""
    undone: list[str] = field(default_factory=list)
    """What it means for the rounds that they were to sit out."""

    def sentences(self) -> list[str]:
        dates = {"start": when(self.vacation.start), "end": when(self.vacation.end)}
        cancelled = _("Your vacation from {start} until {end} is cancelled.").format(**dates)
        words = [_("Your clocks run again.") if self.had_begun else cancelled]
        for game in self.sooner:
            assert game.deadline is not None
            names = ", ".join(seat.name for seat in game.ordered_seats if seat.player != self.player)
            sentence = _("In game {id} against {names}, you must now move by {deadline}.")
            words.append(sentence.format(id=game.pk, names=names, deadline=when(game.deadline)))
        return words + self.undone


def vacation_days_left(player: Player, at: datetime) -> int:
    """In the calendar year of that moment. A vacation counts in the year that it begins, and a day begun is a day."""
    zone = ZoneInfo(player.time_zone)
    year = at.astimezone(zone).year
    taken = (away for away in player.vacations.all() if away.start.astimezone(zone).year == year)
    return max(int(settings.VACATION_DAYS) - sum(_days_of(away, zone) for away in taken), 0)


def vacations_ahead(player: Player, now: datetime) -> QuerySet[Vacation]:
    """The one that runs and those that are planned, in their order."""
    return player.vacations.filter(end__gt=now).order_by("start")


def vacation_span(player: Player, days: int, start: datetime) -> Interval:
    """The vacation that `take_vacation` would book, or its refusal.

    It ends at the time of day at which it began, on the player's own clock, whatever summer time does in between.
    """
    now, start = timezone.now(), start.astimezone(UTC)
    if start > now + LONGEST_NOTICE:
        raise Refused("bad_vacation", _("A vacation can be planned up to a year ahead."))
    _check_is_free(player, start, start)
    left = vacation_days_left(player, start)
    if not 0 < days <= left:
        sentence = _("Vacation days left in that year: {left}. You asked for {days}.")
        raise Refused("no_vacation_left", sentence.format(left=left, days=days))
    end = (start.astimezone(ZoneInfo(player.time_zone)) + days * DAY).astimezone(UTC)
    _check_is_free(player, start, end)
    return Interval(start, end)


@transaction.atomic
def take_vacation(player: Player, days: int, start: datetime) -> Vacation:
    """`start` is when the wish reached us, or any time after. Moves can be made all the same."""
    player = lock_player(player)
    span = vacation_span(player, days, start)
    vacation = player.vacations.create(start=span.start, end=span.end)
    _apply(player)
    return vacation


@transaction.atomic
def end_vacation(player: Player, vacation_id: int | None = None, *, is_on_hold: bool = False) -> Return:
    """Without an id, the one that runs, or else the next. Gives back the days that have not begun.

    One that `is_on_hold` is undone as if it had never been, unless the player has needed it.
    """
    lock_in_order(*rows_for_return(player), Player.objects.filter(pk=player.pk))
    player, now = lock_player(player), timezone.now()
    ahead = vacations_ahead(player, now)
    vacation = (ahead if vacation_id is None else ahead.filter(pk=vacation_id)).first()
    if vacation is None:
        raise Conflict("not_away", _("You have no vacation to end."))
    before = dict(games_in_play(player).values_list("pk", "deadline"))
    row, had_begun = player.vacations.filter(pk=vacation.pk), vacation.start <= now
    if is_on_hold and not _was_needed(vacation, now):
        had_begun = False
    if had_begun and vacation.start < now:
        row.update(end=now)
    else:
        row.delete()
    games = _apply(player, is_back=had_begun)
    sooner = [game for game in games if game.deadline and game.deadline < (before.get(game.pk) or game.deadline)]
    own = sorted((game for game in sooner if game.is_turn_of(player)), key=attrgetter("deadline"))
    undone = [sentence for events in hooks.events_with_rounds for sentence in events.come_back(player, now)]
    return Return(player, vacation, had_begun, own, undone)


def rows_for_return(player: Player) -> list[Rows]:
    """What `end_vacation` locks besides the player."""
    return [*(rows for events in hooks.events_with_rounds for rows in events.locks(player)), games_in_play(player)]


@transaction.atomic
def reset_clocks_of(player: Player) -> list[Game]:
    """After a change to what a player's clocks depend on. Returns the games in which they still play."""
    games = [lock(pk) for pk in games_in_play(player).order_by("pk").values_list("pk", flat=True)]
    for game in games:
        reset_alarms(game)
    return games


def games_in_play(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(status=Game.Status.PLAYING, seats__player=player, seats__has_left=False)


def _was_needed(vacation: Vacation, now: datetime) -> bool:
    """Whether a move was made on its time, or a clock would be all but used up without it."""
    player = vacation.player
    others = tuple(Interval(*times) for times in player.vacations.exclude(pk=vacation.pk).values_list("start", "end"))
    own_moves = Move.objects.filter(game__seats__player=player, game__seats__number=F("seat"))
    return own_moves.filter(received_at__gt=vacation.start).exists() or any(
        replace(deadlines.alarm_clock(game, now), vacations=others).deadline < now + TIME_TO_MOVE
        for game in games_in_play(player).exclude(deadline=None)
        if game.is_turn_of(player)
    )


def _days_of(vacation: Vacation, zone: ZoneInfo) -> int:
    """The hour that a change of summer time adds begins no new day."""
    on_the_wall = vacation.end.astimezone(zone) - vacation.start.astimezone(zone)
    return ceil(min(on_the_wall, vacation.end - vacation.start) / DAY)


def _check_is_free(player: Player, start: datetime, end: datetime) -> None:
    if other := vacations_ahead(player, start).filter(Q(start__lte=start) | Q(start__lt=end)).first():
        sentence = _("You already have a vacation from {start} until {end}. Choose other days, or end it first.")
        raise Conflict("away", sentence.format(start=when(other.start), end=when(other.end)))


def _apply(player: Player, is_back: bool = False) -> list[Game]:
    latest = player.vacations.order_by("end").last()
    player.away_from, player.away_until = (latest.start, latest.end) if latest else (None, None)
    player.save(update_fields=["away_from", "away_until"])
    games = reset_clocks_of(player)
    # One mail for each opponent, however many games they share.
    shared = {other: game for game in games for other in game.people if other != player}
    told = (other for other in shared if ANNOUNCEMENTS.allows((player.pk, other.pk)))
    queue([notices.away.row(other, shared[other].pk, player=player.pk, is_back=is_back) for other in told])
    return games
