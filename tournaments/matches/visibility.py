"""Which matches a viewer may see: those of two public clubs, and those of a club that they belong to."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.lib.errors import Forbidden, NotFound, Refused
from games.lib.text import one_line
from games.players.models import Player
from games.visibility import LARGEST_ID
from tournaments.clubs.actions import check_is_not_closed
from tournaments.matches.models import Match
from tournaments.models import MEMBERS, Club, Membership, Tournament
from tournaments.visibility import public_clubs, visible_clubs, visible_tournaments


def visible_matches(viewer: Player | None) -> QuerySet[Match]:
    """Each has a `name`, a `status` and a page. One that has started is seen as its tournament is."""
    own = Membership.objects.filter(player=viewer.pk if viewer else 0, role__in=MEMBERS).values("club")
    by_its_clubs = (public_clubs("home__") & public_clubs("away__")) | Q(home__in=own) | Q(away__in=own)
    is_visible = (Q(tournament=None) & by_its_clubs) | Q(tournament__in=visible_tournaments(viewer))
    return Match.objects.filter(is_visible).select_related("home", "away", "tournament")


def has_status(status: str) -> Q:
    """`Match.status`, as a condition."""
    if status == Tournament.Status.WAITING:
        return Q(lapses_at__isnull=False)
    return Q(tournament__status=status) | (~Q(refusal="") if status == Tournament.Status.CANCELLED else Q())


def find_match(match_id: int, viewer: Player | None) -> Match:
    found = visible_matches(viewer).filter(pk=min(match_id, LARGEST_ID)).first()
    if found is None:
        raise NotFound("not_found", _("There is no match {id}.").format(id=match_id))
    return found


def check_runs_side(match: Match, organiser: Player, club_slug: str) -> Club:
    """Returns that club. Whoever sees the match knows both, even one that is for members only."""
    club = next((club for club in match.clubs if club.slug == one_line(club_slug).lower()), None)
    if club is None:
        raise Refused("not_in_match", _("“{slug}” does not play in this match.").format(slug=one_line(club_slug)[:80]))
    if not club.is_run_by(organiser):
        raise Forbidden("not_an_organiser", _("Only the organisers of {club} can do that.").format(club=club.name))
    check_is_not_closed(club)
    return club


def clubs_known_to(organiser: Player, club: Club) -> QuerySet[Club]:
    """Those that they can challenge. One for members only must have invited them, or have challenged their club."""
    challengers = Match.objects.filter(away=club).values("home")
    opponents = Match.objects.filter(home=club).exclude(tournament=None).values("away")
    known = Q(pk__in=visible_clubs(organiser, or_invited=True)) | Q(pk__in=challengers) | Q(pk__in=opponents)
    return Club.objects.filter(known)
