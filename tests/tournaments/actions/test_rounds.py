from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.utils import timezone

from games import actions as game_actions
from games.actions.reaching import note_seen
from tests.mailing import collect, only
from tests.playing import fresh, play
from tests.tournaments.running import acts, advanced, end_round, field_of, opened, points, running_games, started
from tournaments import actions, pairing


@pytest.mark.slow
def test_each_round_brings_one_mail_a_player_and_the_end_the_final_table(ada):
    players = field_of(5)
    tournament = started(ada, players, rounds=2)
    collect()

    tournament = end_round(tournament)

    mails = collect()
    game = running_games(tournament)[0]
    text = only(mails, "round", game.people[0]).text
    assert all(words in text for words in (f"You play: {game.people[1]}", "Your standing: place 1 of 5", "Last day: "))
    assert sum("no opponent for you" in only(mails, "round", player).text for player in players) == 1
    assert end_round(tournament).status == "finished"
    assert sum("Spring Open is over" in mail.text and "Standings:" in mail.text for mail in collect()) == 5


@pytest.mark.parametrize("table_size", [2, 3])
@pytest.mark.slow
def test_players_who_use_all_their_time_still_end_by_the_last_day(ada, time_machine, table_size):
    time_machine.move_to(timezone.now(), tick=False)
    tournament = started(ada, field_of(table_size), rounds=1, table_size=table_size)
    (game,) = running_games(tournament)
    while game.status == "playing":
        note_seen([game], game.mover.player, timezone.now())
        time_machine.move_to(game.deadline, tick=False)
        game = play(game)

    reserves = sum((seat.reserve for seat in fresh(game).ordered_seats), timedelta())
    assert game.ended_at + reserves == tournament.rounds.get().needed_until <= tournament.rounds.get().ends_by


def test_with_fixed_dates_the_next_round_waits_for_its_own(ada):
    tournament = end_round(started(ada, field_of(4), has_fixed_dates=True))
    date = tournament.rounds.get(number=2).starts_by

    assert advanced(tournament, date - timedelta(seconds=1)).current_round == 1
    assert advanced(tournament, date).current_round == 2
    assert acts(tournament) == ["started"]


@pytest.mark.slow
def test_a_round_that_starts_late_keeps_its_length_and_says_so(ada):
    tournament = end_round(started(ada, field_of(4), has_fixed_dates=True))
    late = tournament.rounds.get(number=2).starts_by + timedelta(days=2)
    collect()

    advanced(tournament, late)

    assert tournament.rounds.get(number=2).ends_by == late + timedelta(days=63)
    assert sum("moved 2 days later" in mail.text for mail in collect()) == 4


@pytest.mark.slow
def test_place_points_at_larger_tables(ada):
    tournament = started(ada, field_of(7), rounds=1, table_size=4)

    assert sorted(points(end_round(tournament)).values()) == [0, 0, Fraction(1, 3), 0.5, Fraction(2, 3), 1, 1]


def test_pairing_holds_no_lock_and_is_done_again_if_the_field_changes(ada, transactional_db, monkeypatch):
    players = field_of(5)
    tournament = opened(ada, players)
    actions.start(tournament.pk, ada)
    pair, was_in_a_transaction = pairing.pair_swiss, []

    def pair_while_someone_withdraws(*arguments, **options):
        if not was_in_a_transaction:
            actions.withdraw(tournament.pk, players[0])
        was_in_a_transaction.append(connection.in_atomic_block)
        return pair(*arguments, **options)

    monkeypatch.setattr(pairing, "pair_swiss", pair_while_someone_withdraws)

    assert {player for game in running_games(advanced(tournament)) for player in game.people} == set(players[1:])
    assert was_in_a_transaction == [False, False]


def test_results_show_while_the_round_runs(ada):
    tournament = started(ada, field_of(4))
    game = running_games(tournament)[0]
    game_actions.resign(game.pk, game.people[1])

    assert sorted(points(advanced(tournament)).values()) == [0, 0, 0, 1]
