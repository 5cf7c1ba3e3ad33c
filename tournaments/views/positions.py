"""One position of a deal that has ended: its top move, who found it, and what the others played."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.engine.drawing import picture
from games.lib.errors import NotFound
from games.notices.story import spoken
from games.visibility import LARGEST_ID
from tournaments.scores import finds, ledger
from tournaments.views.pages import frame


@require_safe
def position(request: HttpRequest, tournament_id: int, round_number: int, number: int) -> HttpResponse:
    tournament = ledger.find_tournament(tournament_id)
    round_ = tournament.rounds.filter(number=min(round_number, LARGEST_ID)).first()
    turns = finds.turns_of(round_) if round_ else ()
    if round_ is None or not 1 <= number <= len(turns):
        raise NotFound("not_found", _("That position was never played, or is still secret."))
    turn, rules = turns[number - 1], tournament.rules
    most, choices = finds.worth(turn.before, turn.placed), finds.choices(round_, turn)
    context = {
        "round": round_,
        "number": number,
        "last_move": len(turns),
        "picture": picture(rules, turn.laid.layout, {cell for cell, _number in turn.placed}),
        "hand": turn.before.hands[turn.seat],
        "top": spoken(rules, turn.placed),
        "worth": most,
        "found": [(spoken(rules, each.move), each) for each in choices if each.worth >= most],
        "missed": [(spoken(rules, each.move), each) for each in choices if each.worth < most],
    }
    return render(request, "tournaments/position.html", frame(request, tournament) | context)
