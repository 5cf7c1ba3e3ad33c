"""What a vacation means for a player's games and rounds, in sentences. It need not be booked yet."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.utils.translation import gettext as _

from games import deadlines, hooks
from games.clocks.clock import NO_TIME, Clock, Interval
from games.models import Game, Seat
from games.players.absences import joined
from games.players.models import Player
from games.players.zones import when

MOST_GAMES = 50
"""Those that are listed, the most urgent first."""


@dataclass(frozen=True)
class Outlook:
    at_risk: list[str]
    """The games whose clock runs out before the player is back."""
    safe: list[str]
    unlisted: int
    rounds: list[hooks.CoveredRound]

    @property
    def has_stakes(self) -> bool:
        return bool(self.at_risk) or any(not round_.has_bye for round_ in self.rounds)


@dataclass(frozen=True, order=True)
class _Prospect:
    is_safe: bool
    deadline: datetime
    words: str


def outlook(player: Player, span: Interval, now: datetime) -> Outlook:
    vacations = (span, *(Interval(*times) for times in player.vacations.values_list("start", "end")))
    absence = next(whole for whole in joined(vacations) if whole.start <= span.start < whole.end)
    games = Game.objects.filter(status=Game.Status.PLAYING, seats__player=player, seats__has_left=False)
    games = games.exclude(is_solo=True, is_refereed=False)
    found = (_prospect(game, player, absence, vacations, now) for game in games.prefetch_related("seats__player"))
    prospects = sorted(filter(None, found))
    listed = prospects[:MOST_GAMES]
    return Outlook(
        [each.words for each in listed if not each.is_safe],
        [each.words for each in listed if each.is_safe],
        len(prospects) - len(listed),
        [round_ for events in hooks.events_with_rounds for round_ in events.covered(player, absence, now)],
    )


def _prospect(
    game: Game, player: Player, absence: Interval, vacations: tuple[Interval, ...], now: datetime
) -> _Prospect | None:
    seat, leaving = game.seat_of(player), max(absence.start, now)
    assert seat is not None
    label, sentences = _label(game, seat), []
    is_own_turn = game.is_turn_of(player) and game.deadline is not None
    if is_own_turn:
        deadline = replace(deadlines.alarm_clock(game, now), vacations=vacations).deadline
        sentences.append(_("It is your turn. Move by {deadline}.").format(deadline=when(deadline)))
        if deadline >= leaving or game.closes_at:
            return _Prospect(deadline > absence.end, deadline, " ".join([label, *sentences]))
    if seat.reserve is None:
        sentences.append(_("Your clock rests for the whole vacation."))
        return _Prospect(True, absence.end, " ".join([label, *sentences]))
    if deadlines.latest_end(game, now) <= leaving:
        return _Prospect(True, deadline, " ".join([label, *sentences])) if is_own_turn else None
    deadline = _clock_from(leaving, game, seat, vacations, now).deadline
    if leaving == now:
        sentence = _("If your turn comes now, you must move by {deadline}.")
    else:
        sentence = _("If your turn comes as you leave, you must move by {deadline}.")
    sentences.append(sentence.format(deadline=when(deadline)))
    return _Prospect(deadline > absence.end, deadline, " ".join([label, *sentences]))


def _clock_from(start: datetime, game: Game, seat: Seat, vacations: tuple[Interval, ...], now: datetime) -> Clock:
    """Of a turn that begins then, with the time that the seat has now."""
    assert seat.player is not None
    pauses = tuple(Interval(pause.start, pause.end) for pause in game.pauses.filter(end__gt=start))
    zone = seat.player.time_zone if seat.player.pauses_weekends else ""
    clock = Clock(start, game.allowance, seat.bank, pauses, vacations, zone, seat.reserve)
    limit = seat.first_move_within
    is_first_move = limit and seat != game.mover and start <= now + limit * seat.number
    return replace(clock, allowance=limit, bank=NO_TIME) if limit and is_first_move and limit < clock.budget else clock


def _label(game: Game, own: Seat) -> str:
    names = ", ".join(seat.name for seat in game.ordered_seats if seat != own)
    label = _("Game {id} against {names}") if names else _("Game {id}")
    label = label.format(id=game.pk, names=names)
    return f"{label} ({occasion['name']})." if (occasion := game.worded_occasion) else f"{label}."
