"""What organisers can do. After the start none of it is needed, and each act goes into the log with its reason."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Refused
from games.lib.limits.rates import DAY, Rate
from games.lib.locks import lock_in_order
from games.lib.text import one_line
from games.models import Game
from games.players.models import Player
from tournaments.actions import organising as divisions
from tournaments.actions.locking import stated
from tournaments.actions.moderation import rename_tournament
from tournaments.actions.plan import check_range
from tournaments.clubs import actions as clubs
from tournaments.leagues import ladder, notices, roll, seasons, tables
from tournaments.leagues.joining import place_named
from tournaments.leagues.locking import check_goes_on, check_is_not_over, lock, lock_as_organiser
from tournaments.leagues.models import League, LogEntry
from tournaments.leagues.plan import LeaguePlan, division_name
from tournaments.models import LONGEST_NAME, MEMBERS, Club, Tournament

OPENINGS = Rate("leagues opened", 20, DAY)
MESSAGES = Rate("messages to a league", 10, DAY)


@transaction.atomic
def open_league(club: Club, organiser: Player, plan: LeaguePlan) -> League:
    """Opens it for entries, and invites the club."""
    clubs.check_organiser(club, organiser)
    league = plan.new_league(club, timezone.now(), organiser.language)
    if not OPENINGS.allows(club.pk):
        raise OPENINGS.refusal(club.pk, _("A club can open {count} leagues a day.").format(count=OPENINGS.most))
    league.save()
    notices.send(notices.opened, league, club.players(*MEMBERS))
    return league


@transaction.atomic
def start(league_id: int, organiser: Player) -> None:
    league = lock_as_organiser(league_id, organiser)
    league.club = clubs.lock(league.club)
    if league.status != League.Status.WAITING:
        raise Conflict("already_started", _("This league is past its start."))
    if roll.staying(league).count() < 2:
        raise Conflict("too_few_players", _("A league needs at least two players."))
    league.status = League.Status.PLAYING
    league.log.create(act="started", organiser=organiser)
    seasons.start_season(league, timezone.now())


@transaction.atomic
def move(league_id: int, organiser: Player, name: str, level: int | None, reason: str) -> None:
    """For the next season. Others make room, so the sizes stay even. None leaves it to the results again."""
    league = lock_as_organiser(league_id, organiser)
    check_goes_on(league)
    place = place_named(league, name, organiser)
    if level == place.moved_to:
        return
    if level is not None:
        others = roll.staying(league).exclude(pk=place.pk)
        sizes = ladder.division_sizes(max(others.count() + 1, 2), league.division_size)
        check_range(_("The division"), level, 1, len(sizes))
        if others.filter(moved_to=level).count() >= sizes[level - 1]:
            raise Conflict("full", _("Division {level} is full of players who were moved there.").format(level=level))
    place.moved_to = level
    place.save(update_fields=["moved_to"])
    facts = {"level": level, "season": league.season + 1}
    entry = _log(league, organiser, "moved" if level else "not_moved", reason, place.player, **facts)
    notices.tell(entry, [place.player])


@transaction.atomic
def pause(league_id: int, organiser: Player, time: timedelta, reason: str) -> None:
    """Stops every division's clocks, and holds the next season back. It ends by itself, so it can hang nothing."""
    league, now = lock_as_organiser(league_id, organiser), timezone.now()
    check_is_not_over(league)
    if league.status == League.Status.WAITING:
        raise Conflict("not_started", _("This league has not started."))
    if league.is_paused(now):
        raise Conflict("paused", _("The league is already paused."))
    if not timedelta() < time <= divisions.LONGEST_DELAY:
        raise Refused("bad_time", _("Give a time of up to {days} days.").format(days=divisions.LONGEST_DELAY.days))
    league.paused_until = now + time
    league.save()
    entry = _log(league, organiser, "paused", reason, seconds=time.total_seconds())
    stopped = [each.pk for each in _lock_running(league) if not each.is_paused(now)]
    for tournament_id in stopped:
        divisions.pause(tournament_id, organiser, time, reason)
    _tell_others(entry, stopped)


@transaction.atomic
def resume(league_id: int, organiser: Player, reason: str) -> None:
    league, now = lock_as_organiser(league_id, organiser), timezone.now()
    if not league.is_paused(now):
        raise Conflict("not_paused", _("The league is not paused."))
    league.paused_until = now
    league.save()
    entry = _log(league, organiser, "resumed", reason)
    stopped = [each.pk for each in _lock_running(league) if each.is_paused(now)]
    for tournament_id in stopped:
        divisions.resume(tournament_id, organiser, reason)
    _tell_others(entry, stopped)


@transaction.atomic
def announce(league_id: int, organiser: Player, message: str) -> None:
    league = lock_as_organiser(league_id, organiser)
    entry = league.log.create(act="announced", organiser=organiser, reason=stated(message, divisions.LONGEST_MESSAGE))
    if not MESSAGES.allows(league.pk):
        raise MESSAGES.refusal(league.pk, _("A league can send {count} messages a day.").format(count=MESSAGES.most))
    notices.tell_all(entry)


@transaction.atomic
def end(league_id: int, organiser: Player, reason: str) -> None:
    """A season that runs is played out, and is the last."""
    _end(lock_as_organiser(league_id, organiser), organiser, reason)


@transaction.atomic
def close_down(league: League, reason: str) -> None:
    """For staff. The admin checks who asks."""
    _end(lock(league.pk), None, reason)


@transaction.atomic
def rename(league: League, name: str) -> None:
    """For staff. Its divisions and their games carry the name too."""
    league, name = lock(league.pk), one_line(name)
    check_range(_("The length of the name"), len(name), 1, LONGEST_NAME)
    league.name = name
    league.save()
    tournaments = Tournament.objects.filter(division__league=league)
    lock_in_order(tournaments, Game.objects.filter(tournament_table__round__tournament__in=tournaments))
    for division in league.divisions.select_related("tournament"):
        rename_tournament(division.tournament, division_name(league, division.season, division.level))


def _end(league: League, organiser: Player | None, reason: str) -> None:
    check_goes_on(league)
    entry = _log(league, organiser, "ending" if league.is_in_season else "ended", reason, season=league.season)
    if league.is_in_season:
        league.is_ending = True
        league.save()
    else:
        seasons.finish(league, timezone.now())
    notices.tell_all(entry)


def _log(
    league: League, organiser: Player | None, act: str, reason: str, player: Player | None = None, **facts: object
) -> LogEntry:
    return league.log.create(act=act, organiser=organiser, player=player, reason=stated(reason), facts=facts)


def _lock_running(league: League) -> QuerySet[Tournament]:
    running = tables.tournaments_of(league, league.season).filter(status=Tournament.Status.PLAYING)
    games = Game.objects.filter(tournament_table__round__tournament__in=running, status=Game.Status.PLAYING)
    lock_in_order(running, games)
    return running


def _tell_others(entry: LogEntry, tournament_ids: list[int]) -> None:
    """The players of these divisions have had the news from there."""
    notices.tell(entry, roll.players_of(entry.league).exclude(entries__tournament__in=tournament_ids))
