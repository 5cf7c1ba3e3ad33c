"""Members who have no address: making one, offering them their account, and claiming it."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.actions.claiming import claim_account
from games.lib.errors import Refused
from games.lib.text import one_line
from games.players.accounts import LONGEST_ADDRESS
from games.players.claims import Claim
from games.players.handles import handle_key
from games.players.models import LONGEST_DISPLAY_NAME, Player
from games.privacy.deletion import lock_for_deletion
from games.views.access import player_of
from games.views.language import readers_locale
from games.views.refusals import with_refusal
from games.views.versions import Precondition, Preconditions, VersionedForm, lock_on_post
from tournaments.clubs import offline
from tournaments.clubs.matching import QUESTION_NOTICE, MatchPolicy, PossibleDuplicateError, Question
from tournaments.models import MEMBERS, Club
from tournaments.views.clubs.organising import own_club
from tournaments.visibility import find_club


class NameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Full name"), max_length=LONGEST_DISPLAY_NAME)


class AddressForm(VersionedForm):
    address = forms.CharField(
        label=gettext_lazy("Their new e-mail address"), max_length=LONGEST_ADDRESS, widget=forms.EmailInput
    )

    def __init__(self, player: Player, data: QueryDict | None) -> None:
        super().__init__(data)
        self.player = player

    def get_preconditions(self) -> Preconditions:
        return {"link": Precondition(self.player.turn_link_series, _("A link to this account has been sent already."))}


@lock_on_post
def lock_member_on_post(slug: str, member: str) -> None:
    """The locks for a deletion include the club's."""
    members = Player.objects.filter(memberships__club__slug=slug, kind=Player.Kind.OFFLINE)
    if player := members.filter(handle_key=handle_key(one_line(member))).first():
        lock_for_deletion(player)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def offline_members(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)
    form = NameForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _page(request, club, form, status=Refused.status if form.is_bound else 200)
    try:
        player = offline.add_offline_member(
            club, player_of(request), form.cleaned_data["name"], MatchPolicy(request.POST)
        )
    except PossibleDuplicateError as error:
        form.add_error(None, QUESTION_NOTICE)
        return _page(request, club, form, error.status, [error.question])
    except Refused as refusal:
        form.add_error("name", refusal.message)
        return with_refusal(_page(request, club, form), refusal)
    messages.success(request, _("{name} is now a member.").format(name=player.introduction))
    return redirect("offline_members", club.slug)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_member_on_post
def offline_member(request: HttpRequest, slug: str, member: str) -> HttpResponse:
    club, organiser = own_club(request, slug), player_of(request)
    player = offline.find_offline_member(club, member)
    form = AddressForm(player, request.POST if request.method == "POST" else None)
    status = form.status_code
    if request.POST.get("act") == "delete" and request.POST.get("is_sure") and not form.is_stale:
        offline.delete_offline_member(club, organiser, member)
        messages.success(request, _("The member is removed, and their name is erased."))
        return redirect("offline_members", club.slug)
    if form.is_valid():
        try:
            offline.offer_account(club, organiser, member, form.cleaned_data["address"])
        except Refused as refusal:
            form.add_error("address", refusal.message)
            status = refusal.status
        else:
            messages.success(request, _("The link is on its way."))
            return redirect("offline_members", club.slug)
    context = {"club": club, "player": player, "form": form}
    return render(request, "tournaments/clubs/offline_member.html", context, status=status)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def claim(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    """Mail scanners open links, so only a POST changes anything."""
    offer = Claim.from_key(key)
    club = find_club(slug, offer.player)
    with readers_locale(request, offer.player):
        # An organiser's offer ends with the membership.
        offline.find_offline_member(club, offer.player.username)
        if request.method != "POST":
            return render(request, "tournaments/clubs/claim.html", {"claim": offer})
        member = claim_account(key)
        login(request, member)
        sentence = _("Welcome! You play as {name}, which you can change in your settings.")
        messages.success(request, sentence.format(name=member.username))
    return redirect(club)


def _page(
    request: HttpRequest, club: Club, form: NameForm, status: int = 200, questions: Sequence[Question] = ()
) -> HttpResponse:
    members = club.players(*MEMBERS).filter(kind=Player.Kind.OFFLINE).order_by("handle_key")
    context = {"club": club, "form": form, "members": members, "questions": questions}
    return render(request, "tournaments/clubs/offline_members.html", context, status=status)
