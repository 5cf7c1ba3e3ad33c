from datetime import timedelta

from django.utils import timezone

from games import actions as game_actions
from tests.tournaments.leagues.running import divisions, opened, running_games, started
from tests.tournaments.running import field_of


def test_a_week_away_costs_no_season_and_no_first_move_but_three_weeks_do(ada):
    players, now = field_of(3), timezone.now()
    week = game_actions.take_vacation(players[0], 7, now)
    game_actions.take_vacation(players[1], 21, now)

    league = started(ada, players, division_size=4)

    (game,) = running_games(league)
    seat = game.seat_of(players[0])
    assert divisions(league) == ["P1 P3"]
    assert game.started_at + seat.reserve + seat.first_move_within >= week.end + timedelta(hours=71)


def test_the_preview_names_the_season_that_it_would_cost(ada, client):
    opened(ada, [ada])
    client.force_login(ada)
    told = ["season 1 may fall" in client.get("/settings/vacation/", {"days": days}).text for days in (3, 21)]
    assert told == [False, True]
