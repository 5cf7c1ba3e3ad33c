from datetime import timedelta

import pytest
from django.utils import timezone

from games.lib.errors import Refused
from tests.mailing import collect, only
from tests.tournaments.running import acts, advanced, end_round, field_of, opened, points, running_games, started
from tournaments import actions


def test_opening_mails_the_club_its_calendar(ada, time_machine):
    time_machine.move_to("2027-01-01T12:00Z", tick=False)
    opened(ada, rounds=2, days_per_round=30, starts_at=timezone.now() + timedelta(days=9))

    text = only(collect(), "invitation", ada).text

    assert "1      10 Jan 2027  9 Feb 2027\n2      9 Feb 2027   11 Mar 2027" in text
    assert "12 days 12 hours for a game, about 12 hours 30 minutes a move, and a reserve of 2 days 12 hours" in text


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"name": " \n"}, "name must be from 1"),
        ({"rounds": 0}, "rounds must be from 1 to 30"),
        ({"table_size": 5}, "2 to 4 players"),
        ({"days_per_round": 0}, "days for a round"),
        ({"tiebreaks": ["XY"]}, "XY"),
        ({"tiebreaks": ["DUP"]}, "Only a duplicate"),
        ({"system": "round_robin", "table_size": 3}, "tables of two"),
        ({"system": "knockout"}, "swiss"),
    ],
)
def test_a_plan_that_cannot_work_says_why(ada, plan, cause):
    with pytest.raises(Refused, match=cause):
        opened(ada, **plan)


def test_too_many_rounds_for_the_field_are_refused_before_the_start(ada):
    tournament = opened(ada, field_of(4), rounds=5)
    with pytest.raises(Refused, match="4 players cannot play 5 rounds without meeting twice: 3 is the most"):
        actions.start(tournament.pk, ada)

    assert actions.start(tournament.pk, ada, rounds=3).rounds.count() == 3


def test_one_player_is_no_tournament(ada):
    with pytest.raises(Refused, match="at least two"):
        started(ada, [ada])


@pytest.mark.slow
def test_when_withdrawals_leave_no_legal_pairing_the_rules_give_way_and_the_organiser_hears(ada):
    players = field_of(4)
    tournament = started(ada, players)
    for player in running_games(tournament)[1].people:
        actions.withdraw(tournament.pk, player)
    collect()

    tournament = end_round(tournament)

    assert len(running_games(tournament)) == 1
    assert "no second meeting" in only(collect(), "tournament", ada).text


def test_with_one_player_left_it_ends(ada):
    players = field_of(4)
    tournament = started(ada, players)
    for player in players[1:]:
        actions.withdraw(tournament.pk, player)

    tournament = end_round(tournament)

    assert (tournament.status, tournament.rounds.count(), acts(tournament)[-1]) == ("finished", 1, "ended_early")


@pytest.mark.slow
def test_a_round_robin_takes_the_rounds_that_its_field_needs(ada):
    tournament = started(ada, field_of(5), system="round_robin", rounds=9)
    meetings = set()
    while tournament.status == "playing":
        meetings |= {frozenset(game.people) for game in running_games(tournament)}
        tournament = end_round(tournament)

    assert (tournament.current_round, len(meetings), sum(points(tournament).values())) == (5, 10, 10)


def test_cancelling_voids_what_runs_and_starts_nothing(ada):
    tournament = started(ada, field_of(4))

    actions.cancel(tournament.pk, ada, "The hall burnt down")

    assert (advanced(tournament).status, running_games(tournament)) == ("cancelled", [])
    assert set(points(tournament).values()) == {0}
