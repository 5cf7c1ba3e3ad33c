"""The organiser's page that merges a member without an address, and the page on which the other member consents."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from games.lib.errors import Refused
from games.players.models import Player
from games.views.access import player_of
from games.views.versions import Precondition, Preconditions, VersionedForm
from tournaments.actions import merging
from tournaments.clubs.offline import find_offline_member
from tournaments.models import MEMBERS, Club, MergeRequest
from tournaments.views.clubs.organising import own_club


class MergeForm(VersionedForm):
    target = forms.TypedChoiceField(label=gettext_lazy("The same person as"), coerce=int)
    is_sure = forms.BooleanField(label=gettext_lazy("I know that this cannot be undone"))

    def __init__(self, club: Club, source: Player, data: QueryDict | None) -> None:
        super().__init__(data)
        self.merge = MergeRequest.objects.filter(source=source).first()
        members = sorted(club.players(*MEMBERS).exclude(pk=source.pk), key=lambda each: each.introduction.casefold())
        self.fields["target"].choices = [("", "–"), *((each.pk, each.introduction) for each in members)]  # type: ignore[attr-defined]

    def get_preconditions(self) -> Preconditions:
        return {
            "merge": Precondition(self.merge and self.merge.pk, _("A merge of this member has been requested already."))
        }


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def merge_member(request: HttpRequest, slug: str, member: str) -> HttpResponse:
    club = own_club(request, slug)
    source = find_offline_member(club, member)
    form = MergeForm(club, source, request.POST if request.method == "POST" else None)
    status = form.status_code
    if form.is_valid():
        try:
            is_merged = merging.request_merge(club, player_of(request), member, form.cleaned_data["target"])
        except Refused as refusal:
            form.add_error(None, refusal.message)
            status = refusal.status
        else:
            is_asked = _("We have asked them by mail. The results move once they agree.")
            messages.success(request, _("The two members are merged.") if is_merged else is_asked)
            return redirect("offline_members", club.slug)
    merge = form.merge
    # The account behind an invited address is revealed only by joining.
    target = merge.target if merge and club.role_of(merge.target) in MEMBERS else None
    context = {"club": club, "player": source, "form": form, "merge": merge, "target": target}
    return render(request, "tournaments/clubs/merge.html", context, status=status)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def answer_merge(request: HttpRequest, slug: str, merge_id: int) -> HttpResponse:
    merge = merging.find_merge_request(merge_id, player_of(request))
    if request.method != "POST":
        return render(request, "tournaments/clubs/answer_merge.html", {"club": merge.club, "merge": merge})
    answer = request.POST.get("answer")
    if answer not in ("accept", "decline"):
        raise Refused("no_answer", _("Choose whether to accept or to decline."))
    merging.answer_merge_request(merge.pk, player_of(request), is_accepted=answer == "accept")
    messages.success(request, _("The results are now yours") if answer == "accept" else _("You have declined"))
    return redirect(merge.club)
