"""Joining a league and leaving it. Both count from the next season on."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Refused
from games.lib.limits.rates import DAY, Rate
from games.players.accounts import nobody_called
from games.players.models import Player
from games.visibility import visible_player
from tournaments.actions.locking import stated
from tournaments.admission import members_named
from tournaments.clubs import actions as clubs
from tournaments.entrants import MOST_ENTRIES
from tournaments.leagues import notices, roll, tables
from tournaments.leagues.locking import check_goes_on, check_is_not_over, lock, lock_as_organiser
from tournaments.leagues.models import League, Member

JOININGS = Rate("entries of one player in a league", 10, DAY)
"""Each goes into the log."""


@transaction.atomic
def join(league_id: int, player: Player) -> League:
    """Also joins the club, if the player may. Twice is the same as once."""
    league = lock(league_id)
    check_goes_on(league)
    clubs.check_is_not_closed(league.club)
    player = clubs.join(league.club, player, quietly=True)
    if _put_in(league, player) and league.season:
        league.log.create(act="joined", player=player)
    return league


@transaction.atomic
def enter_member(league_id: int, organiser: Player, name: str) -> None:
    """The member is told, and can leave."""
    league = lock_as_organiser(league_id, organiser)
    check_goes_on(league)
    (player,) = members_named(clubs.lock(league.club), [name])
    if _put_in(league, player):
        notices.tell(league.log.create(act="entered", organiser=organiser, player=player), {player} - {organiser})


@transaction.atomic
def leave(league_id: int, player: Player) -> League:
    """Games that have begun go on. Whoever comes back before the next season has their place again."""
    league = lock(league_id)
    check_is_not_over(league)
    _take_out(place_of(league, player))
    if league.season:
        league.log.create(act="left", player=player)
    return league


@transaction.atomic
def remove(league_id: int, organiser: Player, name: str, reason: str) -> None:
    league = lock_as_organiser(league_id, organiser)
    check_is_not_over(league)
    place = place_named(league, name, organiser)
    entry = league.log.create(act="removed", organiser=organiser, player=place.player, reason=stated(reason))
    notices.tell(entry, [place.player])
    _take_out(place)


def place_of(league: League, player: Player) -> Member:
    place = roll.staying(league).filter(player=player).first()
    if place is None:
        raise Conflict("not_entered", _("{name} is not in this league.").format(name=player.username))
    return place


def place_named(league: League, name: str, organiser: Player) -> Member:
    player = visible_player(name, organiser)
    if player is None:
        raise Refused("unknown_player", nobody_called(name))
    return place_of(league, player)


def _put_in(league: League, player: Player) -> bool:
    """Says whether they were not in yet."""
    if roll.is_in(league, player):
        return False
    if roll.staying(league).count() >= MOST_ENTRIES:
        raise Conflict("full", _("All {count} places are taken.").format(count=MOST_ENTRIES))
    if not JOININGS.allows((league.pk, player.pk)):
        sentence = _("{name} has been entered {count} times today.").format(name=player.username, count=JOININGS.most)
        raise JOININGS.refusal((league.pk, player.pk), sentence)
    if tables.entries_of(league, league.season).filter(player=player, is_withdrawn=True).exists():
        league.members.filter(player=player).delete()
    league.members.update_or_create(player=player, defaults={"has_left": False})
    return True


def _take_out(place: Member) -> None:
    if place.level is None:
        place.delete()
    else:
        place.has_left = True
        place.save(update_fields=["has_left"])
