"""Reads a season's tables from its divisions, and the next season from those."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime

from django.db.models import F, QuerySet

from games.history.ratings.reading import ratings_of
from tournaments import scores
from tournaments.absences import missing
from tournaments.entrants import Remark
from tournaments.leagues import ladder, roll
from tournaments.leagues.models import Division, League
from tournaments.leagues.plan import sample_division
from tournaments.models import Entry, Sitting, Tournament

FINISHED = Tournament.Status.FINISHED


def divisions_of(league: League, season: int) -> QuerySet[Division]:
    return league.divisions.filter(season=season).select_related("tournament")


def tournaments_of(league: League, season: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(division__league=league, division__season=season)


def entries_of(league: League, season: int) -> QuerySet[Entry]:
    """Division by division, best first. Of those who share a rank, the lower starting number comes first."""
    entries = Entry.objects.filter(tournament__in=tournaments_of(league, season))
    return entries.order_by("tournament__division__level", F("rank").asc(nulls_last=True), "number")


def levels_in(league: League, season: int) -> dict[int, int]:
    """By player."""
    return dict(entries_of(league, season).values_list("player", "tournament__division__level"))


def champions(league: League) -> QuerySet[Entry]:
    """The winners of the top division, the latest first."""
    top = Tournament.objects.filter(division__league=league, division__level=1, status=FINISHED)
    winners = Entry.objects.filter(tournament__in=top, rank=1).select_related("player", "tournament__division")
    return winners.order_by("-tournament__division__season", "number")


def finals(league: League) -> list[ladder.Final]:
    """Of the latest season, as it stands. They are read afresh, so a correction in the break still counts."""
    players, is_decided = defaultdict(list), {}
    columns = ("tournament", "tournament__status", "player", "rank")
    for tournament, status, player, rank in entries_of(league, league.season).values_list(*columns):
        players[tournament].append(player)
        is_decided[tournament] = rank is not None and status != Tournament.Status.CANCELLED
    return [ladder.Final(tuple(table), is_decided[tournament]) for tournament, table in players.items()]


def next_divisions(league: League, without: Collection[int] = ()) -> list[list[int]]:
    """As things stand. Newcomers, and so everyone in the first season, go by rating and then by order of joining."""
    places = roll.staying(league).values_list("player", "level", "moved_to")
    field = [ladder.Candidate(*place) for place in places if place[0] not in without]
    ratings = ratings_of((each.player for each in field if each.level is None), league.rules_name)
    field.sort(key=lambda each: -ratings[each.player].value if each.player in ratings else 0)
    return ladder.line_up(finals(league), field, size=league.division_size, promoted=league.promoted)


def next_levels(league: League) -> dict[int, int]:
    """By player. Once the next season has a date, it leaves out those who will be away."""
    divisions = next_divisions(league, away(league, league.next_start) if league.next_start else ())
    return {player: level for level, players in enumerate(divisions, 1) for player in players}


def away(league: League, start: datetime) -> set[int]:
    """Those whom a division that starts then would leave out. They keep their place instead of going down."""
    return set(missing(roll.players_of(league), sample_division(league, start), start))


def forfeiters(tournament: Tournament) -> dict[int, tuple[int, int]]:
    """By player, the forfeits and the games of those who have too many.

    A forfeit is a game missed or lost on time. One that is void through no fault of theirs is a game like any other.
    """
    sittings = Sitting.objects.filter(round__tournament=tournament, table__isnull=False)
    seated = Counter(sittings.values_list("entry__player", flat=True))
    missed = Counter(sittings.filter(is_missed=True).values_list("entry__player", flat=True))
    found = {}
    for entry, standing in scores.lines(tournament, scores.ranks(tournament)):
        results, player = standing.entrant.results, entry.player_id
        forfeits = missed[player] + sum(result.remark == Remark.ON_TIME for result in results)
        if ladder.has_forfeited_too_many(forfeits, seated[player]):
            found[player] = forfeits, seated[player]
    return found
