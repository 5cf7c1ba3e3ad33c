"""Leaving those who are away out of a round, and letting them back in. Each function needs the tournament's lock."""

from collections.abc import Iterable
from datetime import datetime

from games.clocks.clock import NO_TIME, Interval
from games.models import Game
from tournaments import notices, schedule
from tournaments.absences import absences_in, away_at, byes_left, rounds_away
from tournaments.actions import calendar, reviewing
from tournaments.entrants import Outcome
from tournaments.models import Entry, Round, Sitting, Tournament


def excuse_absentees(tournament: Tournament, round_: Round, now: datetime) -> bool:
    """Before a round is paired, and again after its review. Says whether the round goes ahead now.

    They get a bye if they could have asked for one, and otherwise sit out. That may send a round in review back to be
    paired again, which `round_.state` then says.
    """
    back = away_at(tournament, max(round_.starts_by, now) if tournament.has_fixed_dates else now)
    if not back or not tournament.is_by_post:
        return True
    excused = round_.sittings.filter(is_away=True) | round_.sittings.filter(outcome=Outcome.HALF_BYE)
    expected = tournament.entries.filter(is_withdrawn=False).exclude(sittings__in=excused)
    away, was_in = list(expected.filter(player__in=back)), round_.state
    if away and expected.count() - len(away) < 2 and _wait(tournament, round_, min(back.values()), now):
        return False
    for entry in away:
        reviewing.drop(tournament, entry, now)
        outcome = Outcome.HALF_BYE if byes_left(entry, round_) > 0 else Outcome.ABSENT
        for each in calendar.starting_with(tournament, round_):
            entry.sittings.update_or_create(round=each, defaults={"outcome": outcome, "is_away": True})
    round_.refresh_from_db()
    return round_.state == was_in or excuse_absentees(tournament, round_, now)


def log_absentees(tournament: Tournament, round_: Round) -> None:
    """When the round starts, because until then they can come back."""
    for sitting in round_.sittings.filter(is_away=True).select_related("entry__player"):
        player = sitting.entry.player
        facts = {"name": player.username, "round": round_.number}
        if tournament.all_at_once:
            # Otherwise the round's own mail tells them.
            notices.tell(tournament.log.create(act="away_for_all", facts=facts), [player])
        else:
            tournament.log.create(act="away_bye" if sitting.outcome == Outcome.HALF_BYE else "away", facts=facts)


def wait_for_first_moves(tournament: Tournament, games: Iterable[Game], now: datetime) -> None:
    """Whoever is seated though they are away has the usual time for a first move once back. Their bank pays."""
    away = absences_in(tournament, Interval(now, now + schedule.DAILY_MOVE))
    for seat in (seat for game in games for seat in game.ordered_seats):
        if seat.player_id in away and seat.first_move_within:
            start, end = away[seat.player_id][-1]
            seat.first_move_within += max(end - start - (seat.reserve or NO_TIME), NO_TIME)
            seat.save(update_fields=["first_move_within"])


def take_back(tournament: Tournament, entry: Entry, now: datetime) -> list[int]:
    """After a vacation was cut short. Returns the numbers of the rounds that the entrant now plays after all."""
    covered = rounds_away(entry, now)
    sat_out = entry.sittings.filter(is_away=True, round__started_at=None).select_related("round")
    freed = [] if tournament.all_at_once and covered else [each for each in sat_out if each.round not in covered]
    Sitting.objects.filter(pk__in=[each.pk for each in freed]).delete()
    following = calendar.next_round(tournament)
    if any(each.round.state == Round.State.REVIEW for each in freed):
        reviewing.add(tournament, entry, now)
    elif following and following.state == Round.State.PLANNED and tournament.due_at and tournament.current_round:
        calendar.plan_pairing(tournament, following, now)
    return sorted(each.round.number for each in freed)


def _wait(tournament: Tournament, round_: Round, first_back: datetime, now: datetime) -> bool:
    """A round without a table would end at once, and so would all that follow. It waits while its calendar allows."""
    until = min(first_back, round_.starts_by - schedule.review_time(tournament.reviews_pairings))
    if round_.state != Round.State.PLANNED or until <= now:
        return False
    tournament.log.get_or_create(act="waits_for_absentees", facts={"round": round_.number})
    calendar.set_due(tournament, until)
    return True
