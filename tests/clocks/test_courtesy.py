from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.engine.replay import replay
from games.jobs.sweep import sweep_all
from games.lib.errors import Refused
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh, play, play_out, start_game
from tests.tournaments.running import running_games, started

HOUR = timedelta(hours=1)


def test_time_is_given_by_reply_and_reminders_start_over(game, ben, time_machine):
    started_mail = only(collect(), "turn")
    game = play(game)
    collect()
    time_machine.shift(47 * HOUR)
    sweep_all(timezone.now())
    collect()

    mails = answer(started_mail, "give 52 hours")

    assert fresh(game).deadline == game.deadline + 52 * HOUR
    assert fresh(game).remind_at == game.turn_started_at + 50 * HOUR
    assert "Ada has given you 2 days 4 hours more" in only(mails, "clock", ben).text


@pytest.mark.slow
def test_a_forgiven_timeout_lets_the_game_go_on_to_its_end(game, ada, ben):
    game = play(game, 4)
    sweep_all(game.deadline)
    mails = collect()
    assert not any(game.seed in mail.text for mail in mails)
    assert "No opponent" in only(answer(only(mails, "finished", ada), "forgive"), "refused").text
    assert "forgive" in only(mails, "finished", ben).text

    mails = answer(only(mails, "finished", ben), "forgive")

    assert kinds(mails) == [("ada", "clock"), ("ada", "turn"), ("ben", "clock")]
    game = fresh(play_out(fresh(game)))
    assert game.turn > 40
    assert replay(game.record()).places == [seat.place for seat in game.ordered_seats]


def test_with_three_the_seat_is_given_back(client, ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    sweep_all(game.deadline)
    client.force_login(cleo)
    assert b"Forgive and play on" in client.get(f"/games/{game.pk}/").content

    client.post(f"/games/{game.pk}/forgive/")

    assert play(game, 2).deadline is not None
    assert fresh(game).mover.player == ada


def test_a_resignation_or_an_old_timeout_cannot_be_forgiven(ada, ben, time_machine):
    resigned, timed_out = actions.resign(start_game(ada, ben).pk, ada), start_game(ada, ben)
    sweep_all(timed_out.deadline)
    with pytest.raises(Refused, match="No opponent"):
        actions.forgive(resigned.pk, ben)

    time_machine.shift(10 * 24 * HOUR)

    with pytest.raises(Refused, match="No opponent"):
        actions.forgive(timed_out.pk, ben)


def test_not_in_a_tournament(ada, ben):
    (game,) = running_games(started(ada, [ada, ben], rounds=1))

    with pytest.raises(Refused, match="only an organiser"):
        actions.give_time(game.pk, ben, 24)
