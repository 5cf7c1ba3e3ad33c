"""The page behind the link in a guest's invitation."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.lib.errors import NotFound, Refused
from games.lib.locks import lock_in_order
from games.players.guests import agree_to_share, clean_invited_name, guest_with_key
from games.players.models import Player
from games.views.access import viewer_of
from games.views.language import readers_locale
from tournaments.actions import merging
from tournaments.clubs import actions
from tournaments.models import Club, Membership


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    """Mail scanners open links, so only a POST changes anything."""
    guest = guest_with_key(key)
    if guest is None:
        return _key_is_spent(request, reverse("club", args=[slug]))
    with readers_locale(request, guest):
        # Neither answer tells whether there is such a club.
        club = Club.objects.filter(slug=slug.lower(), memberships__player=guest).first()
        if club is None:
            raise NotFound("not_invited", _("This invitation was taken back."))
        membership = club.memberships.get(player=guest)
        role, name = membership.role, clean_invited_name(membership.invited_name, guest.mail_address)
        if request.method == "POST":
            return _answer(request, club, guest)
        context = {"club": club, "has_declined": role == Membership.Role.DECLINED, "address": guest.mail_address}
        return render(request, "tournaments/clubs/invitation.html", context | {"guest": guest, "name": name})


def _answer(request: HttpRequest, club: Club, guest: Player) -> HttpResponse:
    answer = request.POST.get("answer")
    if answer == "decline":
        actions.decline(club, guest)
        return redirect(request.path)
    if answer != ("share" if guest.awaits_consent else "accept"):
        raise Refused("no_answer", _("Choose whether to accept or to decline."))
    with transaction.atomic():
        lock_in_order(*merging.get_pending_locks(club, guest))
        member = merging.accept_invitation(club, agree_to_share(guest), request.POST.get("name", ""))
    login(request, member)
    sentence = _("Welcome! You play as {name}, which you can change in your settings.")
    messages.success(request, sentence.format(name=member.username))
    return redirect(club)


def _key_is_spent(request: HttpRequest, clubs_page: str) -> HttpResponse:
    if viewer_of(request):
        return redirect(clubs_page)
    messages.info(request, _("That link works only until you have an account. Log in with a code to go on."))
    return redirect_to_login(clubs_page, reverse("account_request_login_code"))
