"""Reads the running turn's clock from the rows. A game's `deadline` column is a cache of what this says."""

from dataclasses import replace
from datetime import datetime, timedelta

from games import evidence
from games.clocks.clock import NO_TIME, WEEK, Clock, Interval
from games.clocks.outages.heartbeats import outages_since
from games.engine.outcome import EventKind
from games.models import Game, Seat
from games.players.models import Player


def running_clock(game: Game, now: datetime) -> Clock:
    seat, started = game.mover, game.turn_started_at
    assert seat is not None and seat.player is not None and started is not None
    # Most moves need none of these queries.
    pauses = outages_since(started, now) if now > started else ()
    untold = evidence.untold(game, now)
    pauses += untold.through_us
    if game.is_refereed:
        pauses += tuple(Interval(pause.start, pause.end) for pause in game.pauses.filter(end__gt=started))
    vacations: tuple[Interval, ...] = ()
    if seat.player.away_until and seat.player.away_until > started:
        vacations = tuple(Interval(away.start, away.end) for away in seat.player.vacations.filter(end__gt=started))
    clock = Clock(started, game.allowance, seat.bank, pauses, vacations, game.weekend_zone, seat.reserve)
    return replace(clock, unreached=untold.through_address, patience=evidence.PATIENCE - seat.unreached)


def alarm_clock(game: Game, now: datetime) -> Clock:
    """The clock that the deadline follows: in a tournament, a first move has less time than the seat has."""
    if game.closes_at:
        return _clock_until(game.closes_at, now)
    clock = running_clock(game, now)
    limit = game.mover.first_move_within if game.mover else None
    return replace(clock, allowance=limit, bank=NO_TIME) if limit and limit < clock.budget else clock


def _clock_until(closes_at: datetime, now: datetime) -> Clock:
    """Only an outage across that moment stops it. For the others, whoever set the moment moves it."""
    across = [each for each in outages_since(closes_at, now) if each.start < closes_at] if now > closes_at else []
    since = min((each.start for each in across), default=closes_at)
    return Clock(since, closes_at - since, NO_TIME, tuple(across))


def refresh(game: Game, now: datetime) -> None:
    """Brings the deadline on show up to date. It needs no lock, because it gives way to any other change."""
    stored, game.deadline = game.deadline, alarm_clock(game, now).deadline
    if game.deadline != stored:
        Game.objects.filter(pk=game.pk, turn=game.turn, deadline=stored).update(deadline=game.deadline)


def reminders(game: Game, clock: Clock) -> list[datetime]:
    if game.closes_at:
        return []
    hours = game.mover.player.reminder_lead_hours if game.mover and game.mover.player else None
    return clock.reminders(timedelta(hours=hours) if hours else None)


def latest_end(game: Game, now: datetime) -> datetime:
    """When a game with total time is over at the latest: once every seat has used its bank and its reserve."""
    if game.closes_at:
        return alarm_clock(game, now).deadline
    playing = [seat for seat in game.ordered_seats if not seat.is_automatic]
    mover_is_done = replace(running_clock(game, now), reserve=NO_TIME).deadline if game.deadline else now
    banks = sum((seat.bank for seat in playing if seat != game.mover), NO_TIME)
    return mover_is_done + sum((seat.reserve or NO_TIME for seat in playing), banks)


def forgivable(game: Game, player: Player | None, now: datetime) -> Seat | None:
    """The seat whose timeout this player may forgive: in a friendly game, the last to leave, within a week."""
    own = game.seat_of(player)
    if game.is_refereed or own is None or own.has_left or not any(seat.has_left for seat in game.ordered_seats):
        return None
    last = game.events.exclude(kind=EventKind.TAKEN_OVER).last()
    if last is None or last.kind != EventKind.TIMED_OUT or last.seat is None or now - last.at > WEEK:
        return None
    if (absent := game.ordered_seats[last.seat].player) and absent.is_former:
        return None
    # Once a stand-in has played a game to its end, there is nothing to take up.
    return (
        game.ordered_seats[last.seat] if game.status == Game.Status.PLAYING or last.before_move == game.turn else None
    )
