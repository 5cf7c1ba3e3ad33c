"""The page on which organisers name the friends who type in for entrants with no address."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.lib.errors import Refused
from games.lib.text import one_line
from games.players.handles import handle_key
from games.players.models import Player
from games.views.access import player_of
from games.views.refusals import with_refusal
from games.views.versions import Precondition, Version
from tournaments.actions.friends import drop_friend, name_friend
from tournaments.actions.locking import check_runs
from tournaments.models import MEMBERS, Tournament
from tournaments.views.locks import lock_tournament_on_post
from tournaments.views.pages import frame
from tournaments.visibility import find_tournament


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_tournament_on_post
def friends(request: HttpRequest, tournament_id: int) -> HttpResponse:
    organiser = player_of(request)
    tournament = find_tournament(tournament_id, organiser)
    check_runs(tournament, organiser)
    if request.method != "POST":
        return _page(request, tournament)
    entrant, friend = request.POST.get("entrant", ""), request.POST.get("friend", "")
    named = tournament.friends.filter(entry__player__handle_key=handle_key(one_line(entrant)), is_current=True).first()
    try:
        _get_friend_version(named.player if named else None).check_submission(request.POST)
        if friend:
            name_friend(tournament.pk, organiser, entrant, friend)
        else:
            drop_friend(tournament.pk, organiser, entrant)
    except Refused as refusal:
        return with_refusal(_page(request, tournament, refusal.message), refusal)
    messages.success(request, _("The friend is named, and gets a mail.") if friend else _("Nobody is named now."))
    return redirect("tournament_friends", tournament.pk)


def about_friends(tournament: Tournament) -> dict[str, object]:
    """What the organisers' page says of them."""
    entries = tournament.entries.filter(player__kind=Player.Kind.OFFLINE).select_related("player")
    if not tournament.is_by_post or tournament.is_over or not entries.exists():
        return {}
    friendless = entries.filter(is_withdrawn=False).exclude(friends__is_current=True)
    return {"needs_friends": True, "friendless": [entry.player for entry in friendless]}


def _get_friend_version(friend: Player | None) -> Version:
    if friend is None:
        return Version({"friend": Precondition(None, _("Nobody is named now."))})
    return Version({"friend": Precondition(friend.pk, _("The friend is now {name}.").format(name=friend.introduction))})


def _page(request: HttpRequest, tournament: Tournament, refusal: str = "") -> HttpResponse:
    named = list(tournament.friends.select_related("player"))
    people = Player.objects.filter(kind=Player.Kind.PERSON).exclude(entries__tournament=tournament)
    own_clubs = [club for club in tournament.clubs if club.is_run_by(player_of(request))]
    free = {club: list(people.filter(pk__in=club.players(*MEMBERS)).order_by("handle_key")) for club in own_clubs}
    entries = tournament.entries.filter(player__kind=Player.Kind.OFFLINE).select_related("player")
    rows = []
    for entry in entries if tournament.is_by_post else ():
        current = next((each.player for each in named if each.entry_id == entry.pk and each.is_current), None)
        taken = {each.player for each in named if each.entry_id != entry.pk}
        if (club := tournament.club_of(entry)) in free:
            choices = [player for player in free[club] if player not in taken]
            selected = current.username if current else ""
            if request.POST.get("entrant") == entry.player.username:
                selected = request.POST.get("friend", "")
            rows.append((entry.player, current, choices, selected, _get_friend_version(current)))
    return render(request, "tournaments/friends.html", frame(request, tournament) | {"rows": rows, "refusal": refusal})
