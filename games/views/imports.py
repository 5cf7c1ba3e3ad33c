"""Importing a game that was played elsewhere, and its pages."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.engine.decoding import decode_text
from games.engine.length import LENGTH
from games.engine.notes import LONGEST_NOTES
from games.engine.record import LARGEST_RECORD
from games.engine.rule_sets import rules_named
from games.history.archive import imports
from games.history.archive.models import ImportedGame
from games.history.replays import replayed
from games.lib.errors import Refused
from games.lib.limits.sizes import accept_long_fields
from games.notices.vocabulary import option_terms
from games.players.models import Player
from games.views.access import player_of, viewer_of
from games.views.game.replaying import replay_context
from games.views.listing import import_row
from games.views.refusals import with_refusal
from games.views.rules_form import RulesForm
from games.views.search_form import OWN_IMPORTS, DayField

_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


class NotesForm(RulesForm):
    players = forms.CharField(
        label=_("Players"), help_text=_("In the order of their first turns, with commas between them."), max_length=600
    )
    date = DayField(label=_("Played on"), initial=timezone.localdate)
    moves = forms.CharField(
        label=_("Moves"),
        help_text=_(
            "One turn a line, such as 3/5 M50 down, or H8=3 H9=5, or pass. An opening is one line too. "
            "A name before a move, a score after it and a closing “Result: 61-71” are checked."
        ),
        strip=False,
        widget=forms.Textarea(_TYPED | {"rows": 12}),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # The moves show the length.
        del self.fields[LENGTH.name]

    def save(self, uploader: Player) -> ImportedGame:
        given = self.cleaned_data
        rules = rules_named(given["rules"], self.options())
        players = [name for name in re.split("[,;]", given["players"]) if name.strip()]
        return imports.import_notes(uploader, rules, players, given["moves"], given["date"], timezone.localdate())


class RecordForm(forms.Form):
    file = forms.FileField(label=_("File"), help_text=_("One game in JSON, of at most 1 MB."), required=False)
    record = forms.CharField(label=_("Or its text"), required=False, widget=forms.Textarea(_TYPED | {"rows": 4}))
    played_on = DayField(
        label=_("Played on"), help_text=_("If empty, the record's date, or else today."), required=False
    )

    def save(self, uploader: Player) -> ImportedGame:
        given = self.cleaned_data
        saved = given["file"].read(LARGEST_RECORD + 1) if given["file"] else given["record"].encode()
        if not saved:
            raise Refused("no_record", str(_("Choose a file, or paste a record's text.")))
        if given["file"] and len(saved) <= LONGEST_NOTES:
            # A browser cannot be given its file back, so a refused one returns as text, ready to be corrected.
            self.data = {**{name: self.data.get(name) for name in self.fields}, "record": decode_text(saved)}
        return imports.import_record(uploader, saved, given["played_on"], timezone.localdate())


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@accept_long_fields(moves=2 * LONGEST_NOTES, record=LARGEST_RECORD + LONGEST_NOTES)
def import_game(request: HttpRequest) -> HttpResponse:
    offered: dict[str, NotesForm | RecordForm] = {"notes": NotesForm(), "upload": RecordForm()}
    limits = {"most_imports": imports.MOST_IMPORTS, "most_tries": imports.TRIES.most}
    status = 200
    if request.method == "POST":
        kind = "notes" if "moves" in request.POST else "upload"
        form = offered[kind] = type(offered[kind])(request.POST, request.FILES)
        status = Refused.status
        try:
            if form.is_valid():
                game = form.save(player_of(request))
                _say_what_became_of(game, request)
                return redirect(game)
        except Refused as refusal:
            form.add_error(None, refusal.message)
            return with_refusal(render(request, "games/archive/import.html", {**offered, **limits}), refusal)
    return render(request, "games/archive/import.html", {**offered, **limits}, status=status)


def _say_what_became_of(game: ImportedGame, request: HttpRequest) -> None:
    if game.is_repeat:
        messages.info(request, _("You have already imported this game, so nothing was added. Here it is."))
    elif twin := imports.twin_of(game, player_of(request)):
        sentence = _(
            "The game is imported, but {name} has already imported the same one, dated {date}. "
            "If yours is one too many, delete it on this page."
        )
        messages.info(request, sentence.format(name=twin.uploader.username, date=date_format(twin.played_on)))
    else:
        messages.success(request, _("The game is imported."))


@require_safe
def imported_game(request: HttpRequest, game_id: int, number: int | None = None) -> HttpResponse:
    """Without a number, the last move."""
    game = imports.find_import(game_id, viewer_of(request))
    record = game.record()
    played = replayed(record)
    context = replay_context(
        played.turns,
        played.position,
        record.players,
        lambda move: reverse("imported_move", args=[game.pk, move]),
        len(played.turns) if number is None else number,
        has_hands=bool(record.deal),
        shows_top="top" in request.GET,
    )
    about = {"row": import_row(game), "is_uploader": game.uploader == viewer_of(request)}
    options = {"options": option_terms(record.rules, with_defaults=False)}
    return render(request, "games/archive/imported_game.html", context | about | options)


@require_safe
def imported_record(request: HttpRequest, game_id: int) -> HttpResponse:
    return JsonResponse(
        imports.published_import(imports.find_import(game_id, viewer_of(request))),
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": f'attachment; filename="zatre-imported-{game_id}.json"'},
    )


@login_required
@require_POST
def delete_import(request: HttpRequest, game_id: int) -> HttpResponse:
    imports.delete_import(game_id, player_of(request))
    messages.success(request, _("The imported game is deleted."))
    return redirect(reverse("archive", query={"source": OWN_IMPORTS}))
