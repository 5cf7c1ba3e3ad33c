"""What everyone can see and do: the list of clubs, founding one, and a club's page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Case, Count, OuterRef, Q, Subquery, When
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.lib.errors import Refused
from games.players.admission import check_may_found_club, may_found_club
from games.views.access import player_of, viewer_of
from games.views.refusals import with_refusal
from tournaments import visibility
from tournaments.clubs import actions
from tournaments.clubs.actions import Role
from tournaments.models import MEMBERS, Entry, Membership, Tournament
from tournaments.views.clubs.forms import ClubForm

CLUBS_A_PAGE = 50


@require_safe
def clubs(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    own = Membership.objects.filter(club=OuterRef("pk"), player=viewer.pk if viewer else 0)
    listed = (
        visibility.visible_clubs(viewer, or_invited=True)
        .annotate(
            role=Subquery(own.values("role")),
            size=Count("memberships", filter=Q(memberships__role__in=MEMBERS, memberships__player__is_active=True)),
        )
        .order_by(Case(When(role=Role.INVITED, then=0), When(role__in=MEMBERS, then=1), default=2), Lower("name"), "pk")
    )
    page = Paginator(listed, CLUBS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/clubs/list.html", {"page": page, "may_found": may_found_club(viewer)})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_club(request: HttpRequest) -> HttpResponse:
    check_may_found_club(player_of(request))
    if request.method != "POST":
        return render(request, "tournaments/clubs/new.html", {"form": ClubForm()})
    form = ClubForm(request.POST)
    if form.is_valid():
        try:
            return redirect(actions.found_club(player_of(request), **form.cleaned_data))
        except Refused as refusal:
            form.add_error(None, refusal.message)
            return with_refusal(render(request, "tournaments/clubs/new.html", {"form": form}), refusal)
    return render(request, "tournaments/clubs/new.html", {"form": form}, status=Refused.status)


@require_safe
def club(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_of(request)
    club = visibility.find_club(slug, viewer, or_invited=True)
    role = club.role_of(viewer)
    if role not in MEMBERS and not club.is_public:
        return render(request, "tournaments/clubs/invited.html", {"club": club, "role": role})
    members = club.memberships.filter(role__in=MEMBERS, player__is_active=True).select_related("player")
    visible = visibility.visible_tournaments(viewer).filter(guest_club=None, club=club)
    tournaments = visible.filter(division=None).annotate(size=Count("entries", filter=Q(entries__is_withdrawn=False)))
    titles = visible.filter(Q(division=None) | Q(division__level=1), status=Tournament.Status.FINISHED)
    winners = Entry.objects.filter(tournament__in=titles, rank=1)
    context = {
        "club": club,
        "role": role,
        "size": members.count(),
        "is_member": role in MEMBERS,
        "merge_requests": viewer.merge_requests.filter_pending().filter(club=club)
        if viewer and role in MEMBERS
        else [],
        "join_requests": club.get_pending_requests() if role == Role.ORGANISER else (),
        "has_requested": bool(viewer and not role and club.join_requests.filter(player=viewer).exists()),
        # Others learn only whom to ask.
        "members": (members if role in MEMBERS else members.filter(role=Role.ORGANISER)).order_by(
            "-role", "player__handle_key"
        ),
        "tournaments": sorted(tournaments.order_by("-pk"), key=lambda tournament: tournament.is_over),
        "winners": winners.select_related("player", "tournament").order_by("-tournament__ended_at", "tournament", "pk"),
    }
    return render(request, "tournaments/clubs/club.html", context)


@login_required
@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    club = actions.find_club(slug)
    actions.join(club, player_of(request))
    messages.success(request, _("You are a member, and get a mail when the club opens a tournament."))
    return redirect(club)


@login_required
@require_POST
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    """Declines an invitation, too."""
    club = actions.find_club(slug)
    try:
        actions.leave(club, player_of(request))
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, _("You are not a member, and the club will not invite you again."))
        if not club.is_public:
            return redirect("clubs")
    return redirect(club)
