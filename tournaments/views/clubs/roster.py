"""Importing a member list: the file, a preview, and then how the invitations are going."""

from dataclasses import astuple
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.lib.errors import NotFound, Refused
from games.lib.limits.sizes import MAX_BODY_BYTES, accept_long_fields
from games.views.access import player_of
from games.visibility import LARGEST_ID
from tournaments.clubs import importing, roster_queue
from tournaments.clubs.preview import preview_of
from tournaments.files.roster import Fault, Person, Roster
from tournaments.files.roster.limits import LARGEST_FILE
from tournaments.models import Club
from tournaments.views.clubs.forms import RosterForm
from tournaments.views.clubs.organising import invited_sentence, known_sentence, own_club
from tournaments.views.clubs.roster_columns import ColumnsForm, has_changed_columns, load_sheets, parse_choices

PREVIEW_LIFE = timedelta(days=1)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@accept_long_fields(sheets=MAX_BODY_BYTES, people=MAX_BODY_BYTES)
def import_roster(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)
    form = RosterForm()
    if "sheets" in request.POST:
        return _refresh_preview(request, club)
    if request.method == "POST":
        form = RosterForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            return _preview(request, club, importing.read_source(form.cleaned_data["file"].read(LARGEST_FILE + 1)))
        except Refused as refusal:
            form.add_error("file", refusal.message)
    context = {"club": club, "form": form, "imports": club.imports.order_by("-pk"), **importing.LIMITS}
    return render(request, "tournaments/clubs/import.html", context, status=Refused.status if form.errors else 200)


@login_required
@require_POST
@accept_long_fields(sheets=MAX_BODY_BYTES, people=MAX_BODY_BYTES)
def confirm_roster(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)
    if has_changed_columns(request.POST.dict()):
        messages.error(request, _("You changed the columns, so nobody was invited yet. Check the list again."))
        return _refresh_preview(request, club)
    try:
        rows = signing.loads(request.POST.get("people", ""), salt=_salt(club), max_age=PREVIEW_LIFE)
    except signing.BadSignature:
        return _restart_import(request, club)
    ticked = set(request.POST.getlist("also"))
    listed = enumerate(Person(*row) for row in rows)
    people = [person for number, person in listed if not person.needs_a_tick or str(number) in ticked]
    if not people:
        messages.error(request, _("Nobody was ticked, so nothing was done. Choose the file again."))
        return redirect("import_roster", club.slug)
    form = " ".join([request.POST["people"], *sorted(ticked)])
    return redirect(roster_queue.queue(club, player_of(request), people, form=form))


@login_required
@require_safe
def roster_progress(request: HttpRequest, slug: str, import_id: int) -> HttpResponse:
    club = own_club(request, slug)
    roster = club.imports.filter(pk=min(import_id, LARGEST_ID)).first()
    if roster is None:
        sentence = _("There is no such import. An outcome is kept for {days} days.")
        raise NotFound("not_found", sentence.format(days=roster_queue.KEPT_FOR.days))
    progress = roster_queue.progress_of(roster)
    counts = ((invited_sentence, progress.invited), (_added_sentence, progress.added), (known_sentence, progress.known))
    context = {
        "club": club,
        "roster": roster,
        "progress": progress,
        "outcome": [worded(count) for worded, count in counts if count],
        "remarks": [] if progress.waiting else roster_queue.refusals_of(roster),
    }
    return render(request, "tournaments/clubs/progress.html", context)


def _restart_import(request: HttpRequest, club: Club) -> HttpResponse:
    messages.error(request, _("That preview is out of date, and nobody was invited. Choose the file again."))
    return redirect("import_roster", club.slug)


def _refresh_preview(request: HttpRequest, club: Club) -> HttpResponse:
    data = request.POST.dict()
    try:
        sheets = load_sheets(club, data, PREVIEW_LIFE)
    except signing.BadSignature:
        return _restart_import(request, club)
    return _preview(request, club, importing.read_source(sheets, parse_choices(data)))


def _preview(request: HttpRequest, club: Club, roster: Roster) -> HttpResponse:
    """The form carries the list, so that the server keeps no address that the organiser has not confirmed."""
    preview = preview_of(club, player_of(request), roster.people, importing.describe_problems(roster))
    listed = [astuple(person) for person in (*preview.new, *preview.offers)]
    signed_people = signing.dumps(listed, salt=_salt(club), compress=True)
    offers = list(enumerate(preview.offers, len(preview.new)))
    context = {
        "club": club,
        "new": preview.new,
        "known": preview.known,
        "sharing": [(number, person) for number, person in offers if person.is_sharing],
        "offline": [(number, person) for number, person in offers if not person.address],
        "remarks": preview.remarks,
        "columns": ColumnsForm(club, roster, len(signed_people)),
        "asks_for_columns": any(problem.fault == Fault.AMBIGUOUS_COLUMN for problem in roster.problems),
        "signed": signed_people,
    }
    return render(request, "tournaments/clubs/preview.html", context)


def _added_sentence(count: int) -> str:
    return ngettext(
        "{count} member without an address was added.", "{count} members without an address were added.", count
    ).format(count=count)


def _salt(club: Club) -> str:
    return f"roster of club {club.pk}"
