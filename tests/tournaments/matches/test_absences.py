from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions.leaving import time_out
from tests.mailing import answer, collect, only
from tests.playing import fresh
from tests.tournaments.matches.sides import api, browser_of, challenged, score, started
from tests.tournaments.running import advanced, running_games
from tournaments.actions import correct

pytestmark = pytest.mark.slow

DAY = timedelta(days=1)
WARNED = "H1 is away from"


def go_away(player, days):
    player.vacations.create(start=timezone.now(), end=timezone.now() + days * DAY)


def stay_away(game):
    collect()
    time_out(game.pk, fresh(game).deadline + DAY)


@pytest.mark.parametrize(("days", "is_warned"), [(1, False), (21, True)])
def test_a_line_up_warns_its_own_club_of_a_vacation_that_could_cost_the_game(home, away, days, is_warned):
    go_away(home.members[0], days)
    match = challenged(home, away)
    named = only(answer(only(collect(), "invitation", home.organiser), "lineup: H1, H2"), "answer")
    assert (WARNED in named.text) == is_warned

    for reader, expected in ((home.organiser, is_warned), (away.organiser, False), (home.members[1], False)):
        assert (WARNED in browser_of(reader).get(match.get_absolute_url()).text) == expected
        assert (WARNED in api(reader, "get", f"/matches/{match.pk}").json()["warning"]) == expected


def test_the_line_up_that_starts_the_match_is_warned_too(home, away):
    go_away(home.members[0], 21)
    home.line_up(away.line_up(challenged(home, away)))
    assert [mail.to for mail in collect() if WARNED in mail.text] == [home.organiser.email]


def test_a_member_who_only_follows_is_not_told_to_move(home, away):
    started(home, away, 1)
    mails = collect()
    plays, follows = (only(mails, "round", member).text for member in home.members[:2])
    assert ("Make your first move" in plays, "You do not play" in plays) == (True, False)
    assert ("Make your first move" in follows, "You do not play" in follows) == (False, True)


def test_a_club_whose_player_stays_away_loses_the_pair_though_the_opponent_was_silent(home, away):
    match = started(home, away, is_duplicate=True)
    missed, other = running_games(match.tournament)
    correct(match.tournament_id, home.organiser, other.pk, [2, 1], "For the home club", is_agreed=True)
    stay_away(missed)
    advanced(match.tournament)
    assert score(match) == (0, 1)


def test_a_game_that_a_no_show_made_void_is_no_ruling(home, away):
    match = started(home, away, 1)
    (game,) = running_games(match.tournament)
    stay_away(game)
    advanced(match.tournament)

    page = browser_of(None).get(match.get_absolute_url()).text
    assert [words in page for words in ("H1 did not play", "A1 did not play", "by a ruling")] == [True, False, False]

    correct(match.tournament_id, home.organiser, game.pk, [None, None], "Agreed", is_agreed=True)
    assert "by a ruling" in browser_of(None).get(match.get_absolute_url()).text
