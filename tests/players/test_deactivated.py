"""A deactivated player is asked for nothing, is told why a reply did nothing, and holds up no game."""

from datetime import timedelta

import pytest
from django.urls import reverse

from games.jobs.sweep import sweep_all
from games.players.models import Player
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh, play

HOUR = timedelta(hours=1)


def deactivate(player, **settings):
    Player.objects.filter(pk=player.pk).update(is_active=False, **settings)


@pytest.mark.parametrize("turn_mail", Player.TurnMail.values)
@pytest.mark.slow
def test_no_mail_comes_and_the_game_ends_on_time(game, ben, turn_mail):
    deactivate(ben, turn_mail=turn_mail)
    game = play(game)

    for moment in (game.turn_started_at, game.remind_at, game.deadline - HOUR):
        sweep_all(moment)
    assert (fresh(game).status, collect()) == ("playing", [])
    sweep_all(game.deadline)

    assert (fresh(game).status, kinds(collect())) == ("finished", [("ada", "finished")])


def test_a_reply_is_explained_once_a_day(game, ada, time_machine):
    mail = only(collect(), "turn")
    deactivate(ada)

    (explanation,) = answer(mail, mail.example)
    assert explanation.to == ada.email
    assert "deactivated" in explanation.text
    assert answer(mail, "help") == []
    time_machine.move_to(game.started_at + 25 * HOUR)
    assert kinds(answer(mail, "show")) == [("ada", "refused")]
    assert fresh(game).turn == 1


def test_the_turn_is_mailed_on_reactivation(game, ada, ben, client):
    deactivate(ada)
    assert collect() == []
    Player.objects.filter(pk=ben.pk).update(is_staff=True)
    client.force_login(ben)

    client.post(reverse("admin:players_player_changelist"), {"action": "reactivate", "_selected_action": [ada.pk]})

    assert kinds(collect()) == [("ada", "turn")]
