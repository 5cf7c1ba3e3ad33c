from datetime import UTC, datetime, timedelta

import pytest

from games.players.models import Player
from tests.mailing import answer, collect, only


@pytest.fixture(autouse=True)
def third_of_may(time_machine):
    time_machine.move_to(datetime(2027, 5, 3, 12, tzinfo=UTC), tick=False)


def test_dates_are_whole_days_in_the_players_zone(game, ada):
    Player.objects.update(time_zone="Europe/Berlin")
    mails = answer(only(collect(), "turn"), "Hallo,\n\nUrlaub vom 3.6. bis 17.6.\n\nViele Grüße\nAda")

    away = ada.vacations.get()
    assert (away.start, away.end) == (datetime(2027, 6, 2, 22, tzinfo=UTC), datetime(2027, 6, 17, 22, tzinfo=UTC))
    assert "left this year: 13" in " ".join(only(mails, "answer", ada).text.split())


def test_being_away_is_asked_about_and_a_late_yes_means_the_same_days(game, ada, time_machine):
    question = only(answer(only(collect(), "turn"), "away until 15 May"), "question")
    assert ("to 15 May 2027" in " ".join(question.text.split()), ada.vacations.exists()) == (True, False)

    time_machine.shift(timedelta(days=1))
    answer(question, "yes")

    assert ada.vacations.get().end.day == 16


def test_days_that_have_begun_are_asked_about(game, ada):
    question = only(answer(only(collect(), "turn"), "Urlaub vom 1.5. bis 9.5."), "question")
    assert not ada.vacations.exists()
    answer(question, "Ja")
    assert ada.vacations.get().end.day == 10


def test_a_day_that_does_not_exist_is_explained(game, ada):
    refused = only(answer(only(collect(), "turn"), "Urlaub bis 31.6."), "refused")
    assert ("No vacation was started" in refused.text, ada.vacations.exists()) == (True, False)


def test_beside_a_move_the_move_is_played_and_the_vacation_is_asked_about(game, ada):
    turn = only(collect(), "turn")
    question = only(answer(turn, f"{turn.example}\n\nUrlaub vom 3.6. bis 17.6."), "question")
    assert (game.moves.count(), ada.vacations.count()) == (1, 0)
    answer(question, "ja")
    assert ada.vacations.count() == 1
