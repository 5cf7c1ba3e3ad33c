"""The page of a game, in whatever state it is."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import deadlines
from games.actions.reaching import note_seen
from games.engine.cells import Cell
from games.engine.drawing import picture
from games.engine.notation import read_move
from games.engine.position import AsideKind
from games.evidence import is_waiting_for_mail
from games.history.restores.reading import offering, rewind_of
from games.lib.errors import Refused
from games.models import Game
from games.notices import solos, story
from games.notices.plans import plan_in_words
from games.notices.vocabulary import option_terms, words_for
from games.plans import can_plan
from games.players.models import Player
from games.social.chat.models import LONGEST_REMARK, Remark
from games.social.chat.reading import muted_seats, remarks_for
from games.social.notes.models import LONGEST_NOTE
from games.views.access import viewer_of
from games.views.game.choices import Scored, choices, example
from games.views.game.stamps import stamp_of
from games.views.refusals import with_refusal
from games.visibility import Sight, find_game, games_waiting_for, sight


@require_safe
@never_cache
def show(request: HttpRequest, game_id: int) -> HttpResponse:
    return game_page(request, game_id)


@require_safe
@never_cache
def stamp(request: HttpRequest, game_id: int) -> HttpResponse:
    """An open page asks for this now and then, and brings itself up to date once it differs."""
    viewer = viewer_of(request)
    game = find_game(game_id, viewer)
    seen = sight(game, viewer)
    return HttpResponse(stamp_of(seen, _news(game, seen, viewer)), content_type="text/plain")


def game_page(
    request: HttpRequest, game_id: int, typed: str = "", refusal: Refused | None = None, tried: Scored | None = None
) -> HttpResponse:
    viewer = viewer_of(request)
    game = find_game(game_id, viewer)
    note_seen([game], viewer, timezone.now())
    seen = sight(game, viewer)
    news = _news(game, seen, viewer)
    context = about(game, seen) | news
    context |= {"stamp": stamp_of(seen, news), "typed": typed, "refusal": refusal and refusal.message}
    if seen.status in (Game.Status.WAITING, Game.Status.CANCELLED):
        template = "games/game/challenge.html"
        context["has_open_seat"] = any(seat.is_open for seat in seen.seats)
        context["took_open_seat"] = (own := game.seat_of(viewer)) and own.was_open
    else:
        template = "games/game/game.html"
        context |= _table(game, seen, tried)
        if viewer and seen.own_seat:
            context |= _company(request, game, seen, viewer, news["remarks"])
    page = render(request, template, context)
    return with_refusal(page, refusal) if refusal else page


def about(game: Game, seen: Sight) -> dict[str, Any]:
    """What every page of a game says of it."""
    options = option_terms(seen.rules)
    return {
        "seen": seen,
        "names": " · ".join(seat.label for seat in seen.seats),
        "words": words_for(seen.rules),
        "rules_title": story.rules_title(seen.rules),
        "terms": [story.time_control(game), *options, _("Public game") if seen.is_public else _("Private game")],
        "last_move": seen.turn - 1,
    }


def at_table(game: Game, seen: Sight, tried: Scored | None) -> dict[str, Any]:
    """All that a page needs to draw the table and take a move, and nothing of the company."""
    return about(game, seen) | _table(game, seen, tried)


def _table(game: Game, seen: Sight, tried: Scored | None) -> dict[str, Any]:
    entries = story.story(game, seen.turn)
    if tried:
        layout = picture(seen.rules, seen.layout + tried.pieces, {cell for cell, _number in tried.cells})
    else:
        layout = picture(seen.rules, seen.layout, set(_latest_cells(seen, entries)))
    context: dict[str, Any] = {"picture": layout, "entries": entries, "tried": tried}
    if seen.is_solo and seen.own_seat and (moves := [entry.move for entry in entries if entry.move]):
        context["comparison"] = solos.compare(seen, moves[-1])
    if seen.status == Game.Status.FINISHED:
        context |= {
            "result": story.result(game),
            "ranking": sorted(seen.seats, key=lambda seat: seat.place or len(seen.seats) + 1),
        }
    if seen.deadline:
        context["time_left"] = seen.deadline - timezone.now()
    if seen.is_own_turn:
        legal = choices(seen)
        context["example"] = example(legal)
        # A tried move is drawn into the layout, where the script would take it for part of the table.
        context["choices"] = None if tried else legal
    return context


def _news(game: Game, seen: Sight, viewer: Player | None) -> dict[str, Any]:
    """What can change beside the table while nobody moves. It goes into the stamp, so an open page follows it."""
    if viewer is None or seen.own_seat is None or seen.status in (Game.Status.WAITING, Game.Status.CANCELLED):
        return {}
    return {
        "remarks": remarks_for(game, viewer),
        "plan": plan_in_words(game, seen),
        "rematch": game.rematch if game.rematch and game.rematch.status != Game.Status.CANCELLED else None,
        "other_turns": games_waiting_for(viewer).exclude(pk=game.pk).count(),
        **_clocks(game, seen, viewer),
        **_rewind(game, seen),
    }


def _clocks(game: Game, seen: Sight, viewer: Player) -> dict[str, Any]:
    late, has_clock = deadlines.forgivable(game, viewer, timezone.now()), seen.view and not seen.is_solo
    rests = [sentence for seat in game.ordered_seats for sentence in story.rests(seat)] if has_clock else []
    if seen.view and seen.to_move and not seen.is_own_turn and is_waiting_for_mail(game, timezone.now()):
        rests.append(_("{name}'s clock waits until our mail has reached them.").format(name=seen.to_move.name))
    return {
        "rests": rests,
        "may_give_time": seen.view and seen.deadline and not seen.is_own_turn and not game.is_refereed,
        "forgivable": late and late.name,
    }


def _rewind(game: Game, seen: Sight) -> dict[str, Any]:
    rewind = rewind_of(game) if seen.view else None
    if rewind is None or seen.own_seat is None:
        return {}
    names = [seat.name for seat in offering(game, rewind)]
    return {"rewind": rewind, "void_offers": names, "has_offered_void": seen.own_seat.name in names}


def _company(request: HttpRequest, game: Game, seen: Sight, viewer: Player, remarks: list[Remark]) -> dict[str, Any]:
    spoke = {remark.seat for remark in remarks}
    return {
        "chat": [(seen.seats[remark.seat], remark) for remark in remarks],
        "speakers": [seat for seat in seen.seats if seat.number in spoke and seat != seen.own_seat],
        "muted": [seen.seats[number] for number in muted_seats(game, viewer)],
        "longest_remark": LONGEST_REMARK,
        "note": request.POST.get("note")
        or game.notes.filter(player=viewer).values_list("text", flat=True).first()
        or "",
        "longest_note": LONGEST_NOTE,
        "may_plan": seen.view is not None and not seen.is_own_turn and can_plan(seen.view),
    }


def _latest_cells(seen: Sight, entries: list[story.Entry]) -> Iterator[Cell]:
    """What was laid in this round since the viewer's own move. Failing that, and for onlookers, the last move."""
    moves = [entry.move for entry in reversed(entries) if entry.move]
    for age, move in enumerate(moves):
        is_cleared = any(kind == AsideKind.NEW_ROUND for kind, _seat in move.asides)
        is_known = seen.view is None or seen.view.seat in (move.seat, moves[0].seat)
        if is_cleared or (age and is_known):
            return
        yield from (cell for cell, _number in read_move(move.placed))
