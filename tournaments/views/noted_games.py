"""Attaching the noted moves to a single game, or to the result of a real table."""

import re
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from games.engine.length import LENGTH
from games.engine.position import Rules
from games.engine.record import LARGEST_RECORD
from games.engine.rule_sets import OPTIONS, RULE_SETS, rules_named
from games.history.archive import imports
from games.lib.errors import Conflict, Refused
from games.players.models import Player
from games.views.access import player_of
from games.views.imports import NotesForm, RecordForm
from games.views.refusals import with_refusal
from games.views.rules_form import RulesForm
from games.views.versions import Precondition, Preconditions, VersionedForm
from tournaments.actions import noting
from tournaments.actions.locking import check_runs
from tournaments.actions.totals import find_table
from tournaments.clubs.noted_games import Result, facts_of
from tournaments.clubs.single_games import find_single_game
from tournaments.models import Club
from tournaments.views.clubs.organising import own_club
from tournaments.views.locks import lock_club_on_post, lock_tournament_on_post
from tournaments.views.preconditions import get_noted_game_preconditions
from tournaments.visibility import find_tournament


class NotedGameForm(VersionedForm, RulesForm):
    """A tournament has its `fixed_rules`. A single game knows its rule set and length, so the form asks the rest."""

    players = NotesForm.base_fields["players"]
    moves = NotesForm.base_fields["moves"]
    file = RecordForm.base_fields["file"]

    def __init__(self, result: Result, fixed_rules: Rules | None, *args: Any) -> None:
        self.result, self.fixed_rules, self.facts = result, fixed_rules, facts_of(result)
        super().__init__(*args, initial={"players": ", ".join(player.username for player in self.facts.totals)})
        offers = () if fixed_rules else RULE_SETS[self.facts.rules_name].offers
        self.asked = [option.name for option in offers if option != LENGTH]
        for name in {"rules", *OPTIONS} - set(self.asked):
            del self.fields[name]
        self.fields["players"].required = self.fields["moves"].required = False
        self.fields["file"].label = _("Or a record")
        self.order_fields(["players", *self.asked, "moves", "file"])

    def get_preconditions(self) -> Preconditions:
        totals = self.facts.totals.items()
        result = ", ".join(f"{player.introduction} {total}" for player, total in totals)
        return {
            "totals": Precondition(
                [(player.pk, total) for player, total in totals],
                gettext("The result is now: {totals}.").format(totals=result),
            ),
            **get_noted_game_preconditions(self.result),
        }

    def save(self, organiser: Player) -> None:
        given, day, today = self.cleaned_data, self.facts.played_on, timezone.localdate()
        attach = partial(noting.attach_noted_game, self.result, organiser)
        if given["file"]:
            imports.import_record(organiser, given["file"].read(LARGEST_RECORD + 1), day, today, then=attach)
            return
        options = {name: given[name] for name in self.asked} | {LENGTH.name: self.facts.length}
        rules = self.fixed_rules or rules_named(self.facts.rules_name, options)
        players = [name for name in re.split("[,;]", given["players"]) if name.strip()]
        imports.import_notes(organiser, rules, players, given["moves"], day, today, is_length_known=True, then=attach)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_club_on_post
def of_single_game(request: HttpRequest, slug: str, single_id: int) -> HttpResponse:
    club = own_club(request, slug)
    return _page(request, club, find_single_game(club, single_id), None)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_tournament_on_post
def of_table(request: HttpRequest, tournament_id: int, round_number: int, table_number: int) -> HttpResponse:
    tournament = find_tournament(tournament_id, player_of(request))
    check_runs(tournament, player_of(request))
    table = find_table(tournament, round_number, table_number)
    noting.check_was_played(table)
    return _page(request, tournament.club, table, tournament.rules)


def _page(request: HttpRequest, club: Club, result: Result, rules: Rules | None) -> HttpResponse:
    form = NotedGameForm(result, rules, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if "remove" in request.POST and form.status_code != Conflict.status:
        noting.remove_noted_game(result, player_of(request))
        messages.success(request, _("The noted game is deleted."))
        return redirect(request.path)
    template, context = "tournaments/clubs/noted_game.html", {"club": club, "result": result, "form": form}
    if not form.is_valid():
        return render(request, template, context, status=form.status_code)
    try:
        form.save(player_of(request))
    except Refused as refusal:
        form.add_error(None, refusal.message)
        return with_refusal(render(request, template, context), refusal)
    messages.success(request, _("The noted game agrees with the result, and is in the archive."))
    return redirect(request.path)
