"""Who is in a league.

That is read from the rows that say it, so a ban, leaving the club and a withdrawal from a division need no step of
their own here, and cannot be missed.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.players.models import Player
from tournaments.leagues.models import League, Member
from tournaments.leagues.visibility import visible_leagues
from tournaments.models import MEMBERS, Entry, Membership


def all_staying() -> QuerySet[Member]:
    """The places that count for their league's next season."""
    in_club = Membership.objects.filter(club=OuterRef("league__club"), player=OuterRef("player"), role__in=MEMBERS)
    withdrawn = Entry.objects.filter(
        player=OuterRef("player"),
        is_withdrawn=True,
        tournament__division__league=OuterRef("league"),
        tournament__division__season=OuterRef("league__season"),
    )
    has_not_withdrawn = Q(level=None) | ~Exists(withdrawn)
    return Member.objects.filter(Exists(in_club), has_not_withdrawn, has_left=False, player__is_active=True)


def staying(league: League) -> QuerySet[Member]:
    return all_staying().filter(league=league)


def players_of(league: League) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=staying(league).values("player"))


def is_in(league: League, player: Player | None) -> bool:
    return player is not None and staying(league).filter(player=player).exists()


def is_open_to(league: League, player: Player | None) -> bool:
    """Whether its invitation still holds for that player."""
    return league.goes_on and not is_in(league, player)


def open_to(player: Player) -> QuerySet[League]:
    """The leagues of the player's clubs that they are not in, and that will have another season."""
    own_clubs = player.memberships.filter(role__in=MEMBERS, club__is_closed=False).values("club")
    going_on = Q(status__in=[League.Status.WAITING, League.Status.PLAYING], is_ending=False)
    joined = all_staying().filter(player=player).values("league")
    return visible_leagues(player).filter(going_on, club__in=own_clubs).exclude(pk__in=joined)
