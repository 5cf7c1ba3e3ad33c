"""A club's members as a file, which the import reads again."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.views.access import player_of
from tournaments.clubs import roll
from tournaments.clubs.actions import Role
from tournaments.files.cells import as_text
from tournaments.views.clubs.organising import own_club
from tournaments.views.spreadsheets import csv_download


@login_required
@require_safe
@never_cache
def export_members(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)
    roles: dict[str, str] = {Role.ORGANISER: _("Organiser"), Role.MEMBER: _("Member"), Role.INVITED: _("Invited")}
    rows = [[_("Name"), _("E-mail address"), _("Player name"), _("Status"), _("Since")]]
    for line in roll.lines_of(club, player_of(request)):
        since = timezone.localdate(line.membership.since).isoformat()
        rows.append([*map(as_text, (line.name, line.address, line.handle)), roles[line.membership.role], since])
    return csv_download(f"{club.slug}.csv", rows)
