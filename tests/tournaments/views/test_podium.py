import re

import pytest

from tests.tournaments.leagues import running as leagues
from tests.tournaments.running import end_round, field_of, started
from tests.tournaments.solos import games_of, past_its_last_day, play_best, solo
from tournaments.models import Admission, Entry, Sitting
from tournaments.scores.podium import podium


def steps(tournament):
    return [(step.place, len(step.named), step.unnamed) for step in podium(tournament)]


def names_on(page):
    """For each step."""
    return [re.findall(r">([^<]+)</a>", step) for step in re.findall(r'"podium-names">(.*?)</p>', page.text, re.S)]


def test_it_stands_once_the_tournament_has_finished(client, ada, ben):
    tournament = started(ada, [ada, ben], rounds=1)
    assert names_on(client.get(tournament.get_absolute_url())) == []

    winner, loser = end_round(tournament).entries.order_by("rank")
    assert names_on(client.get(tournament.get_absolute_url())) == [[winner.player.username], [loser.player.username]]


@pytest.mark.parametrize(("size", "expected"), [(4, [(1, 2, 0), (3, 2, 0)]), (10, [(1, 4, 1)])])
@pytest.mark.slow
def test_equal_players_share_a_step_and_leave_the_next_empty(client, ada, size, expected):
    tournament = end_round(started(ada, field_of(size), rounds=1))
    page = client.get(tournament.get_absolute_url()).text

    assert steps(tournament) == expected
    assert page.count("shared place") == len(expected)
    assert ("and 1 other" in page) == (size == 10)


def test_there_is_none_if_no_game_was_played(ada, ben):
    tournament = end_round(started(ada, [ada, ben], rounds=1))
    Sitting.objects.update(outcome="forfeit_loss")

    assert steps(tournament) == []


def test_whoever_came_to_no_game_does_not_stand_on_it(ada, ben):
    tournament = end_round(started(ada, [ada, ben], rounds=1))
    Sitting.objects.filter(entry__rank=1).update(outcome="forfeit_win")
    Sitting.objects.filter(entry__rank=2).update(outcome="forfeit_loss")

    assert steps(tournament) == [(1, 1, 0)]


@pytest.mark.slow
def test_nor_does_an_entrant_who_never_began_a_solo(ada, ben):
    tournament = solo(ada, [ada, ben])
    play_best(games_of(tournament, ada)[0], 3)

    assert steps(past_its_last_day(tournament)) == [(1, 1, 0)]


def test_the_disqualified_do_not_stand_on_it(ada, ben):
    tournament = end_round(started(ada, [ada, ben], rounds=1))
    tournament.admissions.create(player=Entry.objects.get(rank=2).player, state=Admission.State.DISQUALIFIED)

    assert steps(tournament) == [(1, 1, 0)]


@pytest.mark.slow
def test_a_leagues_season_has_that_of_its_top_division(client, ada):
    league = leagues.started(ada, field_of(4))
    top = leagues.divisions(league)[0].split()
    assert names_on(client.get(league.get_absolute_url())) == []

    leagues.play_out(league)
    assert names_on(client.get(f"/leagues/{league.pk}/seasons/1/")) == [[name] for name in top]
