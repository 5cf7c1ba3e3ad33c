"""The steps that a league takes by itself. Any number of workers may try the same one at once."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from games.clocks.clock import length, merged
from games.clocks.outages.heartbeats import ended_outages_since
from games.clocks.outages.models import ClockStep
from games.clocks.outages.steps import take_back
from games.players.models import Player
from tournaments.actions import friends, opening
from tournaments.actions.organising import LONGEST_DELAY
from tournaments.clubs import actions as clubs
from tournaments.leagues import notices, roll, tables
from tournaments.leagues.locking import lock
from tournaments.leagues.models import Division, League, LogEntry
from tournaments.leagues.plan import division_plan
from tournaments.leagues.wording import PATIENCE
from tournaments.models import Friend, Membership, Tournament

logger = logging.getLogger(__name__)

TASK = "tournaments.tasks.advance_leagues"
RETRY = timedelta(days=1)
NOTABLE_OUTAGE = timedelta(days=1)
"""A shorter one is no reason to move a date that everyone has been told."""

_UNFINISHED = (League.Status.WAITING, League.Status.PLAYING)
_HAS_ORGANISER = Exists(Membership.objects.filter(club=OuterRef("club"), role=Membership.Role.ORGANISER))
_IS_ABANDONED = Q(club__is_closed=True) | ~_HAS_ORGANISER


def due(now: datetime) -> QuerySet[League]:
    """Those in which nobody plays, and whose season or break or club has ended."""
    running = Division.objects.filter(
        league=OuterRef("pk"), season=OuterRef("season"), tournament__status__in=_UNFINISHED
    )
    season_is_over = Q(status=League.Status.PLAYING, due_at=None)
    break_is_over = Q(due_at__lte=now) & ~Q(paused_until__gt=now)
    return League.objects.filter(
        season_is_over | break_is_over | _IS_ABANDONED, ~Exists(running), status__in=_UNFINISHED
    )


def advance_due(now: datetime) -> int:
    """Returns how many leagues were due."""
    league_ids = list(due(now).order_by("pk").values_list("pk", flat=True))
    for pk in league_ids:
        try:
            while _step(pk, now):
                pass
        except Exception:
            logger.exception("League %s could not take its next step. The others go on.", pk)
    return len(league_ids)


@transaction.atomic
def _step(league_id: int, now: datetime) -> bool:
    league = lock(league_id)
    league.club = clubs.lock(league.club)
    if not due(now).filter(pk=league.pk).exists():
        return False
    is_abandoned = League.objects.filter(_IS_ABANDONED, pk=league.pk).exists()
    if league.is_in_season:
        league.is_ending |= is_abandoned
        _end_season(league, now)
    elif is_abandoned:
        finish(league, now)
        notices.tell_all(league.log.create(act="abandoned"))
    elif not _make_up_for_outages(league, now):
        start_season(league, now)
    return True


def start_season(league: League, now: datetime) -> None:
    """Needs the league's lock and its club's. A worker then starts each division's games, as for any tournament."""
    resting = tables.away(league, now)
    divisions = tables.next_divisions(league, without=resting)
    if not divisions:
        _wait_for_players(league, now)
        return
    league.members.exclude(pk__in=roll.staying(league).values("pk")).delete()
    league.season += 1
    league.due_at = league.credited_until = league.short_since = None
    league.save()
    for level, player_ids in enumerate(divisions, 1):
        tournament = opening.start_with(league.club, division_plan(league, level), player_ids, now)
        league.divisions.create(season=league.season, level=level, tournament=tournament)
        league.members.filter(player__in=player_ids).update(level=level, moved_to=None)
        _keep_friends(league, tournament)
    league.log.create(act="season_started", facts={"season": league.season, "players": sum(map(len, divisions))})
    for player in Player.objects.filter(pk__in=resting):
        notices.tell(league.log.create(act="sits_out", player=player, facts={"season": league.season}), [player])


def finish(league: League, now: datetime) -> None:
    """Needs the league's lock. The caller logs it and tells the players."""
    league.status = League.Status.FINISHED if league.season else League.Status.CANCELLED
    league.due_at, league.ended_at = None, now
    league.save()


def _end_season(league: League, now: datetime) -> None:
    tournaments = tables.tournaments_of(league, league.season)
    ended_at = min(tournaments.aggregate(last=Max("ended_at"))["last"] or now, now)
    league.log.create(act="season_ended", facts={"season": league.season})
    if league.is_ending:
        finish(league, now)
        league.log.create(act="ended")
    else:
        league.due_at, league.credited_until = ended_at + league.break_length, ended_at
        league.save()
        for tournament in tournaments.filter(status=Tournament.Status.FINISHED):
            _drop_forfeiters(league, tournament)
    notices.tell_of_season(league)


def _drop_forfeiters(league: League, tournament: Tournament) -> None:
    found = tables.forfeiters(tournament)
    for member in roll.staying(league).filter(player__in=found).select_related("player"):
        facts = dict(zip(("forfeits", "games"), found[member.player_id], strict=True))
        notices.tell(league.log.create(act="forfeited", player=member.player, facts=facts), [member.player])
    league.members.filter(player__in=found).delete()


def _make_up_for_outages(league: League, now: datetime) -> bool:
    """The break is the time to join or leave, so it gets back what outages took. Says whether it has grown."""
    since, end = league.credited_until, league.next_start
    if since is None or end is None:
        return False
    outages = list(merged(ended_outages_since(since), since=since))
    lost = min(length(outages, until=end), league.break_length)
    if lost < NOTABLE_OUTAGE:
        return False
    league.credited_until = max(end, outages[-1].end)
    league.due_at = league.credited_until + lost
    league.save()
    notices.tell_all(league.log.create(act="outage"))
    return True


def _wait_for_players(league: League, now: datetime) -> None:
    if league.short_since and now >= league.short_since + PATIENCE and roll.staying(league).count() < 2:
        finish(league, now)
        notices.tell_all(league.log.create(act="lapsed"), with_organisers=True)
        return
    if league.short_since is None:
        league.short_since = now
        notices.tell_all(league.log.create(act="too_few"), with_organisers=True)
    league.due_at, league.credited_until = now + RETRY, None
    league.save()


def _keep_friends(league: League, tournament: Tournament) -> None:
    """Whoever typed in a member's moves goes on, so that no season needs an organiser to name them again."""
    for entry in tournament.entries.filter(player__kind=Player.Kind.OFFLINE):
        named = Friend.objects.filter(tournament__division__league=league, entry__player=entry.player_id)
        if (last := named.order_by("tournament", "is_current").last()) and last.is_current:
            friends.keep_friend(tournament, entry, last.player)


def repair_leagues(step: ClockStep) -> None:
    """Once the system clock has been set back, no break and no pause reaches further ahead than one can."""
    now = timezone.now()
    for pk in list(League.objects.filter(status=League.Status.PLAYING).values_list("pk", flat=True)):
        with transaction.atomic():
            league = lock(pk)
            league.due_at = league.due_at and min(league.due_at, now + league.break_length)
            league.paused_until = league.paused_until and min(league.paused_until, now + LONGEST_DELAY)
            league.credited_until = league.credited_until and min(league.credited_until, now)
            league.short_since = league.short_since and min(league.short_since, now)
            league.save()
    if step.is_far and step.jumped_to:
        take_back(LogEntry.objects.all(), "at", step)
