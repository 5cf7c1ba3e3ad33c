"""A game in sentences. It tells only what everyone at the table saw."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import get_language, gettext_noop, ngettext
from django.utils.translation import gettext as _

from games.clocks.clock import NO_TIME
from games.engine.notation import read_move, write_laid
from games.engine.outcome import LEAVING, EventKind
from games.engine.pieces import Move as Placements
from games.engine.position import AsideKind, Rules
from games.engine.top import is_same_move, share
from games.models import Event, Game, Move, Seat, events_after
from games.notices.vocabulary import WORDS, words_for
from games.players.zones import how_long, when

RULES_TITLES = {name: words.title for name, words in WORDS.items()}

_HAPPENINGS: dict[str, str] = {
    AsideKind.EXCHANGED: gettext_noop("No card in {name}'s hand fitted, so the hand was exchanged."),
    AsideKind.DISCARDED: gettext_noop("None of {name}'s cards fitted: one was discarded, and the turn passed."),
    AsideKind.PASSED: gettext_noop("None of {name}'s tiles fitted, so the turn passed."),
    AsideKind.NEW_ROUND: gettext_noop("The table was cleared for a new round, which {name} opens."),
    EventKind.RESIGNED: gettext_noop("{name} resigned."),
    EventKind.TIMED_OUT: gettext_noop("{name} ran out of time."),
    EventKind.TAKEN_OVER: gettext_noop("An automatic player finishes {name}'s seat."),
    EventKind.FORGIVEN: gettext_noop("That was forgiven, and {name} plays on."),
    EventKind.NO_SHOW: gettext_noop("{name} did not show up."),
    EventKind.VOID: gettext_noop("The game is void."),
    EventKind.CORRECTED: gettext_noop("An organiser has set the result."),
}


@dataclass(frozen=True)
class Entry:
    sentence: str
    move: Move | None = None


def story(game: Game, known_turn: int, after_turn: int = 0, *, may_have_events: bool = True) -> list[Entry]:
    """What happened after the move with one number, up to the turn of the viewer's `Sight`, oldest first."""
    events = events_after(game.pk, after_turn) if may_have_events else []
    return list(_entries(game, known_turn, after_turn, events))


def last_turn_of(game: Game, seat: int) -> int:
    """0 for a seat that has not moved."""
    return game.moves.filter(seat=seat).values_list("turn", flat=True).last() or 0


def moves_between(game_id: int, first_turn: int, before_turn: int) -> list[Move]:
    moves = Move.objects.filter(game=game_id, turn__gte=first_turn, turn__lt=before_turn)
    return list(moves.prefetch_related("typed_by"))


def rules_title(rules: Rules) -> str:
    return _(words_for(rules).title)


def spoken(rules: Rules, move: Placements) -> str:
    """A move as people type it."""
    return ", ".join(write_laid(laid, get_language() or "en") for laid in rules.split(move))


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def earnings(sums: list[int], count: int, has_super_bonus: bool, crosses: int = 0) -> str:
    if not sums:
        return _("no score")
    reasons = [*map(str, sums), *([_("super bonus")] if has_super_bonus else [])]
    facts = {"points": points(count), "sums": ", ".join(reasons), "crosses": crosses}
    if not crosses:
        return _("{points} for {sums}").format(**facts)
    sentence = ngettext(
        "{points} for {sums}, with {crosses} cross", "{points} for {sums}, with {crosses} crosses", crosses
    )
    return sentence.format(**facts)


def crosses(rules: Rules, move: Placements) -> int:
    return sum(cell in rules.light_cells for cell, _number in move)


def earned_by(rules: Rules, move: Move) -> str:
    return earnings(move.sums, move.points, move.has_super_bonus, crosses(rules, read_move(move.text)))


def you_laid(rules: Rules, move: Move) -> str:
    return _("You laid {move}: {earnings}. Your total is {total}.").format(
        move=spoken(rules, read_move(move.text)), earnings=earned_by(rules, move), total=move.total
    )


def top_told(rules: Rules, own: Placements, top: Placements, top_points: int) -> str:
    if is_same_move(rules, own, top):
        return _("That was the top move.")
    sentence = _("The top move, {move}, was laid instead: {points}.")
    return sentence.format(move=spoken(rules, top), points=points(top_points))


def time_control(game: Game) -> str:
    if game.is_solo:
        return _("Solo, at one's own pace")
    times = {"allowance": how_long(game.allowance), "bank": how_long(game.bank)}
    if not game.bank:
        return _("{allowance} a move").format(**times)
    if not game.allowance:
        return _("{bank} each for the whole game").format(**times)
    return _("{allowance} a move, and a bank of {bank}").format(**times)


def rests(seat: Seat) -> list[str]:
    """When a player's own pauses stop their clock."""
    player, sentences = seat.player, []
    if player is None or seat.is_automatic or not seat.name or seat.reserve == NO_TIME:
        return []
    if player.away_until and player.away_until > (now := timezone.now()):
        for away in player.vacations.filter(end__gt=now).order_by("start"):
            dates = {"start": when(away.start), "end": when(away.end)}
            sentences.append(_("{name}'s clock rests from {start} until {end}.").format(name=seat.name, **dates))
    if player.pauses_weekends:
        sentences.append(_("{name}'s clock rests at weekends.").format(name=seat.name))
    if sentences and seat.reserve:
        sentences.append(_("That holds while the reserve of {time} lasts.").format(time=how_long(seat.reserve)))
    return sentences


def result(game: Game) -> str:
    if game.status == Game.Status.FINISHED and not any(seat.place for seat in game.ordered_seats):
        return _("The game is void, and is not rated.")
    if game.is_solo:
        return solo_result(game.position.totals[0], game.position.top_sheet.total, game.ordered_seats[0].has_left)
    return who_won([seat.name for seat in game.ordered_seats if seat.place == 1])


def solo_result(total: int, top_total: int, is_unfinished: bool = False) -> str:
    if (part := share(total, top_total)) is None:
        return _("A solo with {points}.").format(points=points(total))
    if is_unfinished:
        sentence = _("{points}, which is {share} of the {top} that the top moves had scored by then.")
    else:
        sentence = _("{points}, which is {share} of the {top} that the top moves score.")
    return sentence.format(points=points(total), share=_("{percent}%").format(percent=part), top=top_total)


def who_won(winners: list[str]) -> str:
    if not winners:
        return _("Nobody won.")
    if len(winners) == 1:
        return _("{name} won.").format(name=winners[0])
    return _("{names} share first place.").format(names=", ".join(winners))


def _entries(game: Game, known_turn: int, after_turn: int, events: list[Event]) -> Iterator[Entry]:
    names = [seat.name for seat in game.ordered_seats]
    moves = {move.turn: move for move in moves_between(game.pk, after_turn, known_turn)}
    for turn in range(after_turn, known_turn + 1):
        for event in events:
            if event.before_move == turn:
                name = "" if event.seat is None else names[event.seat]
                yield Entry(_happening(game, event, events).format(name=name))
        if move := moves.get(turn):
            if turn > after_turn:
                yield Entry(told(game.rules, move, names[move.seat]), move)
            for kind, seat in move.asides:
                yield Entry(_(_HAPPENINGS[kind]).format(name=names[seat]))


def _happening(game: Game, event: Event, events: list[Event]) -> str:
    """Whoever had no turn yet needs to hear why the other's absence has won them nothing."""
    if game.is_solo and event.kind in LEAVING and not event.is_imposed:
        return _("The solo ended here, and keeps its score.")
    if event.kind == EventKind.VOID and any(each.kind == EventKind.NO_SHOW and each.at == event.at for each in events):
        return _("Nobody had moved or replied “ready”, so the game is void.")
    return _("{name} was disqualified.") if event.is_imposed else _(_HAPPENINGS[event.kind])


def told(rules: Rules, move: Move, name: str) -> str:
    sentence = _("{name} laid {move}: {earnings}.").format(
        name=name, move=spoken(rules, read_move(move.text)), earnings=earned_by(rules, move)
    )
    if move.top:
        sentence += " " + top_told(rules, read_move(move.text), read_move(move.top), move.top_points)
    if move.typed_by is None:
        return sentence
    return " ".join([sentence, _("{name} typed it in.").format(name=move.typed_by.username)])
