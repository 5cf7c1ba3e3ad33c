"""A round robin whose games all start together."""

from collections import Counter
from datetime import timedelta
from itertools import combinations, permutations

import pytest
from django.utils import timezone

from games import actions as game_actions
from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause
from games.jobs.sweep import sweep_all
from games.lib.errors import Refused
from tests.mailing import collect, only
from tests.playing import fresh, play
from tests.tournaments.running import acts, advanced, end_round, field_of, opened, points, running_games, started
from tournaments import actions
from tournaments.signals import tournament_ended
from zatre_site.backup.rewinding import rewind_site

DAY = timedelta(days=1)
AT_ONCE = {"system": "round_robin", "all_at_once": True}


def names(game):
    return tuple(seat.name for seat in game.ordered_seats)


@pytest.fixture
def ended():
    heard = []

    def hear(tournament, **kwargs):
        heard.append((tournament.pk, tournament.status))

    tournament_ended.connect(hear)
    yield heard
    tournament_ended.disconnect(hear)


@pytest.mark.parametrize("size", [2, 5, 6])
def test_everyone_meets_everyone_from_the_start_with_even_starts_and_one_last_day(ada, size):
    players = field_of(size)
    tournament = started(ada, players, **AT_ONCE)
    tables = [names(game) for game in running_games(tournament)]
    assert sorted(map(sorted, tables)) == sorted(map(sorted, combinations((each.username for each in players), 2)))
    starts = Counter(first for first, _second in tables)
    assert {starts[each.username] for each in players} <= {(size - 1) // 2, size // 2}
    assert len(set(tournament.rounds.values_list("starts_by", "ends_by"))) == 1
    assert acts(tournament) == ["started"]


@pytest.mark.slow
def test_in_a_double_one_each_starts_once_against_each(ada):
    tournament = started(ada, field_of(3), system="double_round_robin", all_at_once=True)
    assert sorted(map(names, running_games(tournament))) == list(permutations(["P1", "P2", "P3"], 2))
    assert points(end_round(tournament)) == {"P1": 2, "P2": 2, "P3": 2}


@pytest.mark.slow
def test_a_double_one_is_also_played_round_by_round(ada):
    tournament, tables = started(ada, field_of(4), system="double_round_robin", rounds=6), []
    while games := running_games(tournament):
        assert len(games) == 2
        tables += map(names, games)
        tournament = end_round(tournament)
    assert sorted(tables) == list(permutations(["P1", "P2", "P3", "P4"], 2))
    assert (tournament.status, acts(tournament)) == ("finished", ["started"])


@pytest.mark.slow
def test_results_count_as_they_come_and_the_last_one_ends_it(ada, ended):
    tournament = started(ada, field_of(4), **AT_ONCE)
    games = sorted(running_games(tournament), key=lambda game: -game.pk)
    for count, game in enumerate(games, 1):
        assert (tournament.status, ended) == ("playing", [])
        game_actions.resign(game.pk, game.ordered_seats[1].player)
        tournament = advanced(tournament)
        assert sum(points(tournament).values()) == sum(entry.points for entry in tournament.entries.all()) == count
    assert ended == [(tournament.pk, "finished")]


def test_a_cancellation_voids_every_game(ada, ended):
    tournament = started(ada, field_of(4), **AT_ONCE)
    actions.cancel(tournament.pk, ada, "No time")
    tournament = advanced(tournament)
    assert (running_games(tournament), set(points(tournament).values())) == ([], {0})
    assert ended == [(tournament.pk, "cancelled")]


@pytest.mark.parametrize("rounds", [0, 1, 9, 500])
def test_the_number_of_rounds_limits_nothing(ada, rounds):
    tournament = opened(ada, rounds=rounds, reviews_pairings=True, **AT_ONCE)
    assert (tournament.most_entries, tournament.rounds.count(), tournament.reviews_pairings) == (30, 1, False)
    assert not actions.change_terms(tournament.pk, ada, actions.Plan.of(tournament))


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"all_at_once": True}, "Only all play all"),
        ({"venue": "table", **AT_ONCE}, "At real tables"),
        ({"system": "double_round_robin", "rounds": 1}, "at least two rounds"),
    ],
)
def test_what_cannot_be_played_is_refused(ada, plan, cause):
    with pytest.raises(Refused, match=cause):
        opened(ada, **plan)


def last_days(tournament):
    return set(tournament.rounds.exclude(state="ended").values_list("ends_by", flat=True))


@pytest.mark.slow
def test_a_move_in_any_game_wins_another_by_forfeit_and_missed_games_withdraw_nobody(ada):
    absent, *others = field_of(5)
    tournament = started(ada, [absent, *others], **AT_ONCE)
    for game in running_games(tournament):
        if game.mover.player != absent:
            play(game, 1 if absent in game.people else 2)
    sweep_all(timezone.now() + 4 * DAY)
    tournament = advanced(tournament)
    assert points(tournament) == {"P1": 0, "P2": 1, "P3": 1, "P4": 1, "P5": 1}
    assert (end_round(tournament).status, acts(tournament)) == ("finished", ["started"])


def test_an_extension_is_for_each_running_game_and_moves_the_last_day_once(ada):
    players = field_of(4)
    tournament = started(ada, players, **AT_ONCE)
    (before,), seats = last_days(tournament), players[0].seats.order_by("pk")
    banks = [seat.bank + 3 * DAY for seat in seats.all()]
    actions.extend(tournament.pk, ada, "P1", 3 * DAY, "Ill")
    assert [seat.bank for seat in seats.all()] == banks
    assert (last_days(tournament), acts(tournament)) == ({before + 3 * DAY}, ["started", "extended_all", "postponed"])


def test_a_pause_stops_every_game_and_moves_the_last_day_once(ada):
    tournament = started(ada, field_of(4), **AT_ONCE)
    (before,), deadlines = last_days(tournament), [game.deadline + 2 * DAY for game in running_games(tournament)]
    actions.pause(tournament.pk, ada, 2 * DAY, "Feast")
    assert [game.deadline for game in running_games(tournament)] == deadlines
    assert last_days(tournament) == {before + 2 * DAY}


def test_an_outage_is_credited_once(ada, time_machine):
    tournament = started(ada, field_of(4), **AT_ONCE)
    (before,) = last_days(tournament)
    heartbeats.begin(Cause.SENDING)
    time_machine.move_to(timezone.now() + 2 * DAY)
    heartbeats.end(Cause.SENDING)
    advanced(advanced(tournament))
    assert (last_days(tournament), acts(tournament).count("outage")) == ({before + 2 * DAY}, 1)


@pytest.mark.slow
def test_a_restore_names_the_games_of_all_rounds_in_one_mail(ada):
    tournament = started(ada, field_of(4), **AT_ONCE)
    collect()
    rewind_site(timezone.now())
    text = only(collect(), "restored", ada).text
    assert all(f"Game {game.pk} with" in text for game in running_games(tournament))


def test_a_disqualification_loses_every_game_and_a_withdrawal_none(ada):
    players = field_of(4)
    tournament = started(ada, players, **AT_ONCE)
    actions.withdraw(tournament.pk, players[1])
    actions.disqualify(tournament.pk, ada, "P1", "Cheated")
    assert points(advanced(tournament)) == {"P1": 0, "P2": 1, "P3": 1, "P4": 1}
    assert len(running_games(tournament)) == 3


@pytest.mark.slow
def test_in_duplicate_each_round_has_its_own_deal_and_is_revealed_in_its_order(ada):
    tournament = started(ada, field_of(4), is_duplicate=True, **AT_ONCE)
    games = sorted(running_games(tournament), key=lambda game: game.pk)
    assert [game.deal == games[0].deal for game in games] == [True, True, False, False, False, False]
    sealed = []
    for pair in (games[2:4], games[:2]):
        for game in pair:
            actions.correct(tournament.pk, ada, game.pk, [1, 2], "Agreed")
        sealed.append([fresh(game).is_sealed for game in games].count(True))
    assert (sealed, sum(points(tournament).values())) == ([6, 2], 4)
