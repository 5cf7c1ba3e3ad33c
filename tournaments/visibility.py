"""Which clubs and tournaments a viewer may see. Every page, list, count and export about them starts here.

What a viewer may not see is not there: the answer is the same as for something that never was.
"""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from games.lib.errors import NotFound
from games.lib.text import one_line
from games.players.models import Player
from games.visibility import LARGEST_ID
from tournaments.models import MEMBERS, Club, Entry, Membership, SingleGame, SingleSeat, Table, Tournament

_UNFINISHED = (Tournament.Status.WAITING, Tournament.Status.PLAYING)


def public_clubs(path: str = "") -> Q:
    """`path` leads from the model that is filtered to its club, as in `"tournament__club__"`."""
    return Q(**{f"{path}is_members_only": False, f"{path}is_hidden": False, f"{path}is_closed": False})


def public_tournaments(path: str = "") -> Q:
    """Of a match's two clubs, the stricter decides."""
    has_no_private_guest = Q(**{f"{path}guest_club": None}) | public_clubs(f"{path}guest_club__")
    return Q(**{f"{path}is_hidden": False}) & public_clubs(f"{path}club__") & has_no_private_guest


def held_by(clubs: Iterable[Club | int], path: str = "") -> Q:
    """A condition on tournaments: one of these clubs holds it, or is its guest."""
    return Q(**{f"{path}club__in": clubs}) | Q(**{f"{path}guest_club__in": clubs})


def visible_clubs(viewer: Player | None, *, or_invited: bool = False) -> QuerySet[Club]:
    """`or_invited` is for where an invitation is answered. Those who are invited may know the name, and no more."""
    is_visible = public_clubs() | Q(pk__in=_clubs_of(viewer))
    if or_invited:
        is_visible |= Q(pk__in=_clubs_of(viewer, (Membership.Role.INVITED,)), is_closed=False)
    return Club.objects.filter(is_visible)


def visible_tournaments(viewer: Player | None) -> QuerySet[Tournament]:
    """Whoever leaves a club stays in the tournaments that they have entered, and sees those until they end."""
    entered = Entry.objects.filter(player=viewer.pk if viewer else 0, is_withdrawn=False).values("tournament")
    is_playing_in = Q(pk__in=entered, status__in=_UNFINISHED)
    return Tournament.objects.filter(public_tournaments() | held_by(_clubs_of(viewer)) | is_playing_in)


def find_club(slug: str, viewer: Player | None, *, or_invited: bool = False) -> Club:
    return club_among(visible_clubs(viewer, or_invited=or_invited), slug)


def find_tournament(tournament_id: int, viewer: Player | None) -> Tournament:
    return tournament_among(visible_tournaments(viewer), tournament_id)


def club_among(clubs: QuerySet[Club], slug: str) -> Club:
    club = clubs.filter(slug=one_line(slug).lower()).first()
    if club is None:
        raise NotFound("no_club", _("There is no club “{slug}”.").format(slug=one_line(slug)[:80]))
    return club


def tournament_among(tournaments: QuerySet[Tournament], tournament_id: int) -> Tournament:
    found = tournaments.select_related("club").filter(pk=min(tournament_id, LARGEST_ID)).first()
    if found is None:
        raise NotFound("not_found", _("There is no tournament {id}.").format(id=tournament_id))
    return found


def is_game_of_own_club(viewer: Player) -> Exists:
    """A condition on games. It is tried only for those that are not public, and each try reads from indexes."""
    return Exists(Table.objects.filter(held_by(_clubs_of(viewer), "round__tournament__"), game=OuterRef("pk")))


def is_member_kept_from(viewer: Player | None) -> Q:
    """A condition on players: they are or were in a club, and in no club or event that the viewer may see.

    An invitation counts for nothing, or any organiser could make a player vanish.
    """
    clubs, player = visible_clubs(viewer), OuterRef("pk")
    memberships = Membership.objects.filter(player=player).exclude(role=Membership.Role.INVITED)
    entries = Entry.objects.filter(player=player)
    singles = SingleSeat.objects.filter(player=player)
    # With `club__in`, SQLite would try every club for each player.
    in_sight = Exists(clubs.filter(pk=OuterRef("club")))
    is_inside = Exists(memberships.filter(~in_sight)) | Exists(entries) | Exists(singles)
    is_seen = (
        Exists(memberships.filter(in_sight, role__in=MEMBERS))
        | Exists(entries.filter(Exists(visible_tournaments(viewer).filter(pk=OuterRef("tournament")))))
        | Exists(singles.filter(Exists(clubs.filter(pk=OuterRef("game__club")))))
    )
    return Q(is_inside) & ~Q(is_seen)


def _clubs_of(viewer: Player | None, roles: tuple[Membership.Role, ...] = MEMBERS) -> QuerySet[Membership, int]:
    own = Membership.objects.filter(player=viewer, role__in=roles) if viewer else Membership.objects.none()
    return own.values_list("club", flat=True)


def is_noted_game_kept_from(viewer: Player | None) -> Q:
    """A condition on imported games: it is attached to a result that the viewer may not see."""
    singles = SingleGame.objects.filter(noted_game=OuterRef("pk")).exclude(club__in=visible_clubs(viewer))
    tables = Table.objects.filter(noted_game=OuterRef("pk"))
    return Q(Exists(singles)) | Q(Exists(tables.exclude(round__tournament__in=visible_tournaments(viewer))))
