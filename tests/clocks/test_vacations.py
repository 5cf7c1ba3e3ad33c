from datetime import time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games import actions
from games.lib.errors import Refused
from games.players.models import Player
from games.players.zones import when
from tests.mailing import answer, collect, only
from tests.playing import fresh, play, start_game
from tests.tournaments.running import field_of, running_games, started

DAY = timedelta(days=1)


def test_a_reply_stops_the_clock_without_refilling_it_and_the_table_is_told(game, ada, ben, time_machine):
    turn = only(collect(), "turn")
    time_machine.shift(1.5 * DAY)

    mails = answer(turn, "vacation 10")

    assert fresh(game).deadline == game.deadline + 10 * DAY
    assert "days left this year: 18" in only(mails, "answer", ada).text
    assert "Ada's clock rests from Wed 5 May 2027" in only(mails, "clock", ben).text

    time_machine.shift(2.5 * DAY)
    mails = answer(turn, "vacation off")

    assert fresh(game).deadline == timezone.now() + 0.5 * DAY
    assert "days left this year: 25" in only(mails, "answer", ada).text
    assert "Ada is back" in only(mails, "clock", ben).text


def test_a_turn_that_begins_during_a_vacation_waits_for_its_end(game, ben):
    actions.take_vacation(ben, 5, timezone.now())
    assert fresh(game).deadline == game.deadline

    assert play(game).deadline == timezone.now() + 7 * DAY


def test_the_allowance_is_yearly_and_one_vacation_at_a_time(ada, time_machine):
    actions.take_vacation(ada, 20, timezone.now())
    with pytest.raises(Refused, match="already have"):
        actions.take_vacation(ada, 1, timezone.now())
    time_machine.shift(30 * DAY)

    with pytest.raises(Refused, match="left in that year: 8"):
        actions.take_vacation(ada, 9, timezone.now())
    assert actions.take_vacation(ada, 28, timezone.now() + 300 * DAY)


def test_a_vacation_after_the_deadline_saves_nobody(game, ada, time_machine):
    collect()
    time_machine.shift(3 * DAY)
    actions.take_vacation(ada, 5, timezone.now())

    assert fresh(game).deadline == game.deadline


def test_weekends_count_from_the_next_turn_so_changing_zone_gains_nothing(ada, ben):
    game = start_game(ada, ben, hours_per_move=7 * 24)
    Player.objects.update(pauses_weekends=True)
    actions.reset_clocks_of(ada)
    assert fresh(game).deadline == game.deadline

    assert play(game).deadline == timezone.now() + 9 * DAY


@pytest.mark.slow
def test_whatever_the_pauses_a_tournament_game_ends_by_the_last_day(ada, time_machine):
    players = field_of(2)
    Player.objects.update(pauses_weekends=True)
    tournament = started(ada, players, rounds=1)
    for player in players:
        actions.take_vacation(player, 28, timezone.now())
    game = fresh(running_games(tournament)[0])

    while game.status == "playing":
        collect()
        time_machine.move_to(game.deadline, tick=False)
        game = play(game)

    assert game.ended_at == tournament.rounds.get().needed_until <= tournament.rounds.get().ends_by


def test_the_page_plans_and_ends_a_vacation(client, game, ada, ben):
    client.force_login(ada)
    assert b"You asked for 29" in client.post("/settings/vacation/", {"days": 29}).content

    client.post("/settings/vacation/", {"days": 3, "first_day": "2027-05-04"})

    assert fresh(game).deadline == game.deadline + 3 * DAY
    assert b"clock rests from Tue 4 May 2027, 00:00" in client.get(f"/games/{game.pk}/").content
    assert b"28 days" in client.post("/settings/vacation/end/", follow=True).content
    assert fresh(game).deadline == game.deadline


def test_a_planned_vacation_leaves_room_for_others_before_and_after_it(game, ada, client):
    now = timezone.now()
    for days, start in ((5, now + 40 * DAY), (3, now), (2, now + 45 * DAY), (4, now + 36 * DAY)):
        actions.take_vacation(ada, days, start)

    assert fresh(game).deadline == game.deadline + 3 * DAY
    client.force_login(ada)
    assert client.get(f"/games/{game.pk}/").text.count("clock rests from") == 4
    for days, start in ((1, now + 41 * DAY), (7, now + 30 * DAY), (1, now + 2.5 * DAY)):
        with pytest.raises(Refused, match="already have a vacation from"):
            actions.take_vacation(ada, days, start)


@pytest.mark.slow
def test_coming_back_names_the_deadlines_that_come_forward_and_keeps_later_plans(game, ada, ben, cleo, time_machine):
    turn = only(collect(), "turn")
    waiting = start_game(cleo, ada)
    planned = actions.take_vacation(ada, 5, timezone.now() + 40 * DAY)
    answer(turn, "vacation 10")
    time_machine.shift(DAY)

    mails = answer(turn, "vacation off")

    text = " ".join(only(mails, "answer", ada).text.split())
    assert f"In game {game.pk} against Ben, you must now move by {when(game.deadline + DAY)}." in text
    assert f"In game {waiting.pk} " not in text
    assert f"from {when(planned.start)} until {when(planned.end)} is still planned" in text
    assert "Ada is back" in only(mails, "clock", ben).text
    time_machine.shift(DAY)
    assert "is cancelled" in " ".join(only(answer(turn, "vacation off"), "answer", ada).text.split())
    assert actions.vacation_days_left(ada, timezone.now()) == 27


def test_the_page_cancels_the_vacation_that_was_chosen_and_only_ones_own(client, ada, ben):
    first, second = (actions.take_vacation(ada, 2, timezone.now() + days * DAY) for days in (10, 20))
    bens = actions.take_vacation(ben, 2, timezone.now())
    client.force_login(ada)

    assert "is cancelled" in client.post("/settings/vacation/end/", {"vacation": second.pk}, follow=True).text
    assert client.post("/settings/vacation/end/", {"vacation": bens.pk}).status_code == 409
    assert list(ada.vacations.all()) == [first]


@pytest.mark.parametrize("first_day", ["2027-10-28", "2028-03-23"])
def test_a_week_over_a_change_of_summer_time_ends_at_midnight_and_costs_seven_days(client, ada, first_day):
    Player.objects.update(time_zone="Europe/Berlin")
    client.force_login(ada)

    client.post("/settings/vacation/", {"days": 7, "first_day": first_day})

    away = ada.vacations.get()
    assert away.end.astimezone(ZoneInfo("Europe/Berlin")).time() == time()
    assert actions.vacation_days_left(Player.objects.get(pk=ada.pk), away.start) == 21
