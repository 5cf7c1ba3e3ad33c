"""What organisers can do while a tournament runs. Each act goes into the public log, with its reason."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import actions as game_actions
from games.deadlines import latest_end
from games.lib.errors import Conflict, NotFound, Refused
from games.lib.limits.rates import DAY, Rate
from games.lib.locks import lock_in_order
from games.models import Game, Seat
from games.players.accounts import nobody_called
from games.players.models import Player
from games.visibility import visible_player
from tournaments import notices
from tournaments.actions import absences, calendar, entries, own_pace, results, reviewing, seating
from tournaments.actions.locking import (
    check_has_no_line_ups,
    check_is_agreed,
    check_is_by_post,
    check_is_not_over,
    check_is_running,
    check_runs_club,
    lock_as_organiser,
    stated,
)
from tournaments.entrants import Outcome
from tournaments.models import LogEntry, Round, Sitting, Table, Tournament

LONGEST_MESSAGE = 4000
LONGEST_DELAY = timedelta(days=90)
MESSAGES = Rate("messages to entrants", 10, DAY)


@transaction.atomic
def swap(tournament_id: int, organiser: Player, one: str, other: str, reason: str) -> None:
    """Two players change places in pairings that are in review."""
    tournament = lock_as_organiser(tournament_id, organiser)
    round_ = _round_in_review(tournament)
    first, second = (_sitting(round_, name, organiser) for name in (one, other))
    if first == second or any(each.is_away or each.outcome == Outcome.HALF_BYE for each in (first, second)):
        raise Refused("bad_swap", _("Choose two different players, neither of whom has asked for a bye or is away."))
    names = {"one": first.entry.player.username, "other": second.entry.player.username}
    _log(tournament, organiser, "swapped", reason, round=round_.number, **names)
    for sitting, place in ((first, second), (second, first)):
        Sitting.objects.filter(pk=sitting.pk).update(table=place.table, seat=place.seat, outcome=place.outcome)


@transaction.atomic
def approve(tournament_id: int, organiser: Player) -> None:
    """Ends the review. The round still waits for a fixed date, and for the end of a pause."""
    tournament = lock_as_organiser(tournament_id, organiser)
    round_, now = _round_in_review(tournament), timezone.now()
    tournament.log.get_or_create(act="published", facts={"round": round_.number}, defaults={"organiser": organiser})
    if tournament.has_fixed_dates:
        return
    if tournament.is_paused(now):
        # An early end of the pause moves this date with all others.
        calendar.set_due(tournament, tournament.paused_until)
        return
    absences.excuse_absentees(tournament, round_, now)
    if round_.state != Round.State.REVIEW:
        return  # Someone has booked a vacation since. The new pairings come to be reviewed.
    seating.start_round(tournament, round_, now)
    # A round in which everyone has a bye is over at once.
    results.enter_results(tournament, now)


@transaction.atomic
def correct(
    tournament_id: int,
    organiser: Player,
    game_id: int,
    places: Sequence[int | None],
    reason: str,
    *,
    is_agreed: bool = False,
) -> None:
    """Sets a game's places, in seat order, whether it runs or has ended. None is for not played."""
    tournament = lock_as_organiser(tournament_id, organiser)
    check_is_agreed(tournament, is_agreed)
    table, now = _table(tournament, game_id), timezone.now()
    # The result may end a round, which reveals its games.
    sealed = Game.objects.filter(tournament_table__round__tournament=tournament, is_sealed=True)
    lock_in_order(sealed, Game.objects.filter(pk=game_id))
    game = game_actions.rule(game_id, places, now)
    result = [[seat.name, seat.place] for seat in game.ordered_seats]
    entry = _log(
        tournament, organiser, "corrected", reason, round=table.round.number, table=table.number, places=result
    )
    has_finished = tournament.status == Tournament.Status.FINISHED
    results.enter_results(tournament, now)
    if has_finished:
        notices.tell_entrants(entry)
    else:
        notices.tell(entry, game.people)


@transaction.atomic
def extend(tournament_id: int, organiser: Player, name: str, time: timedelta, reason: str) -> None:
    """Gives a player more time in each running game. If that could outlast the round, the calendar moves too."""
    tournament = lock_as_organiser(tournament_id, organiser)
    check_is_running(tournament)
    check_is_by_post(tournament)
    if tournament.format.is_self_paced:
        raise Conflict("no_clocks", _("Here everyone has the same last day. An organiser can move that."))
    _check_may_give_time(tournament, organiser, name)
    _check_delay(time)
    player = _player(name, organiser)
    running = Game.objects.filter(tournament_table__round__tournament=tournament, status=Game.Status.PLAYING)
    lock_in_order(Game.objects.filter(pk__in=running.filter(seats__player=player).values("pk")))
    seats = Seat.objects.filter(game__in=running, player=player, has_left=False).order_by("game")
    games = [game_actions.add_time(seat.game_id, seat.number, time) for seat in seats]
    if not games:
        raise Conflict("no_game", _("{name} has no game running.").format(name=name))
    round_ = tournament.rounds.get(number=tournament.current_round)
    facts = {"round": round_.number, "name": player.username, "seconds": time.total_seconds()}
    entry = _log(tournament, organiser, "extended_all" if tournament.all_at_once else "extended", reason, **facts)
    notices.tell(entry, dict.fromkeys(person for game in games for person in game.people))
    end = max(latest_end(game, timezone.now()) for game in games)
    if delay := calendar.make_room(tournament, min(end - round_.needed_until, time)):
        notices.tell_entrants(_log(tournament, organiser, "postponed", reason, seconds=delay.total_seconds()))


@transaction.atomic
def postpone(tournament_id: int, organiser: Player, time: timedelta, reason: str) -> None:
    """Moves the last day of a tournament without clocks."""
    tournament = _lock_self_paced(tournament_id, organiser)
    _check_delay(time)
    if tournament.last_moment < timezone.now():
        raise Conflict("tournament_over", _("This tournament is over."))
    calendar.move(tournament, time)
    notices.tell_entrants(_log(tournament, organiser, "postponed", reason, seconds=time.total_seconds()))


@transaction.atomic
def close_entries(tournament_id: int, organiser: Player, reason: str) -> None:
    """It then ends as soon as all have finished. Twice is the same as once."""
    tournament, now = _lock_self_paced(tournament_id, organiser), timezone.now()
    if tournament.takes_latecomers(now):
        _log(tournament, organiser, "entries_closed", reason)
        tournament.entries_close_at = now
        tournament.save()


def _lock_self_paced(tournament_id: int, organiser: Player) -> Tournament:
    tournament = lock_as_organiser(tournament_id, organiser)
    check_is_running(tournament)
    own_pace.check_is_self_paced(tournament)
    return tournament


@transaction.atomic
def pause(tournament_id: int, organiser: Player, time: timedelta, reason: str, *, is_agreed: bool = False) -> None:
    """Stops every clock for a stated time, so that a forgotten pause cannot hang the tournament."""
    tournament, now = lock_as_organiser(tournament_id, organiser), timezone.now()
    check_is_agreed(tournament, is_agreed)
    check_is_running(tournament)
    check_is_by_post(tournament)
    _check_delay(time)
    if tournament.is_paused(now):
        raise Conflict("paused", _("The tournament is already paused."))
    tournament.paused_until = now + time
    tournament.save()
    for game_id in _running_games(tournament):
        game_actions.pause(game_id, now, now + time)
    calendar.move(tournament, time)
    notices.tell_entrants(_log(tournament, organiser, "paused", reason, seconds=time.total_seconds()))


@transaction.atomic
def resume(tournament_id: int, organiser: Player, reason: str, *, is_agreed: bool = False) -> None:
    """Ends a pause early. The calendar gets back what the pause did not use."""
    tournament, now = lock_as_organiser(tournament_id, organiser), timezone.now()
    check_is_agreed(tournament, is_agreed)
    if tournament.paused_until is None or not tournament.is_paused(now):
        raise Conflict("not_paused", _("The tournament is not paused."))
    unused, tournament.paused_until = tournament.paused_until - now, None
    tournament.save()
    for game_id in _running_games(tournament):
        game_actions.end_pause(game_id, now)
    calendar.move(tournament, -unused)
    notices.tell_entrants(_log(tournament, organiser, "resumed", reason))


@transaction.atomic
def remove(tournament_id: int, organiser: Player, name: str, reason: str) -> None:
    """Withdraws a player on their behalf."""
    tournament = lock_as_organiser(tournament_id, organiser)
    check_has_no_line_ups(tournament)
    check_is_not_over(tournament)
    player = _player(name, organiser)
    entries.take_out(tournament, entries.entry_of(tournament, player), timezone.now())
    notices.tell(_log(tournament, organiser, "removed", reason, name=player.username), [player])


@transaction.atomic
def announce(tournament_id: int, organiser: Player, message: str) -> None:
    tournament = lock_as_organiser(tournament_id, organiser)
    entry = tournament.log.create(act="announced", organiser=organiser, reason=stated(message, LONGEST_MESSAGE))
    if not MESSAGES.allows(tournament.pk):
        raise MESSAGES.refusal(
            tournament.pk, _("A tournament can send {count} messages a day.").format(count=MESSAGES.most)
        )
    notices.tell_entrants(entry)


def _log(tournament: Tournament, organiser: Player, act: str, reason: str, **facts: object) -> LogEntry:
    return tournament.log.create(act=act, organiser=organiser, reason=stated(reason), facts=facts)


def _check_may_give_time(tournament: Tournament, organiser: Player, name: str) -> None:
    """In a match, time is a gift to the other club."""
    if tournament.guest_club and (entry := tournament.entries.filter(player=_player(name, organiser)).first()):
        check_runs_club(tournament.clubs[not entry.is_guest], organiser)


def _check_delay(time: timedelta) -> None:
    if not timedelta() < time <= LONGEST_DELAY:
        raise Refused("bad_time", _("Give a time of up to {days} days.").format(days=LONGEST_DELAY.days))


def _round_in_review(tournament: Tournament) -> Round:
    round_ = reviewing.round_in_review(tournament)
    if round_ is None:
        raise Conflict("no_review", _("No pairings wait for review."))
    return round_


def _player(name: str, organiser: Player) -> Player:
    player = visible_player(name, organiser)
    if player is None:
        raise Refused("unknown_player", nobody_called(name))
    return player


def _sitting(round_: Round, name: str, organiser: Player) -> Sitting:
    sitting = round_.sittings.filter(entry__player=_player(name, organiser)).first()
    if sitting is None:
        raise Refused("not_paired", _("{name} does not play in round {round}.").format(name=name, round=round_.number))
    return sitting


def _table(tournament: Tournament, game_id: int) -> Table:
    table = Table.objects.filter(round__tournament=tournament, game=game_id).select_related("round").first()
    if table is None:
        raise NotFound("not_found", _("Game {id} is not part of this tournament.").format(id=game_id))
    return table


def _running_games(tournament: Tournament) -> list[int]:
    games = Game.objects.filter(tournament_table__round__tournament=tournament, status=Game.Status.PLAYING)
    return list(games.order_by("pk").values_list("pk", flat=True))
