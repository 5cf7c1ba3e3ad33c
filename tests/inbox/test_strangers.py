import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from games import actions
from games.inbox.unread import read_unread
from tests.mailing import answer, arrive, collect, kinds, only
from tests.playing import fresh


@pytest.fixture
def turn(game):
    return only(collect(), "turn")


def answer_from(address, mail, typed):
    arrive(mail, mail.reply(typed).replace(f"From: {mail.to}".encode(), f"From: {address}".encode()))
    read_unread()
    return collect()


def test_the_other_address_plays_once_it_is_confirmed_and_verified(game, turn, client):
    (told,) = answer_from("work@example.com", turn, turn.example)
    assert told.to == "ada@example.org"
    verification = only(answer(told, "confirm"), "account")
    assert verification.to == "work@example.com"
    answer_from("work@example.com", turn, turn.example)
    assert fresh(game).turn == 1

    client.post(urlsplit(re.search(r"http\S+", verification.text)[0]).path)
    answer_from("work@example.com", turn, turn.example)

    assert fresh(game).turn == 2


def test_the_stranger_can_neither_confirm_nor_chat(game, turn):
    (told,) = answer_from("work@example.com", turn, f"{turn.example}\nsay: Hello")

    assert kinds(answer_from("work@example.com", told, "confirm")) == [("ada", "refused")]
    assert kinds(answer(turn, "confirm")) == [("ada", "refused")]
    assert not game.remarks.exists()


@pytest.mark.parametrize(
    ("address", "days", "reason"), [("ben@example.org", 0, "another player"), ("work@example.com", 8, "too old")]
)
def test_an_address_is_not_added(ada, turn, time_machine, address, days, reason):
    (told,) = answer_from(address, turn, "show")
    time_machine.move_to(timezone.now() + timedelta(days=days))

    (refusal,) = answer(told, "confirm")

    assert reason in refusal.text
    assert ada.emailaddress_set.count() == 1


def test_a_guest_is_not_sent_to_the_site_and_can_accept_from_the_notice(ada):
    game = actions.challenge(ada, ["gil@example.org"], actions.Terms())
    (told,) = answer_from("work@example.com", only(collect(), "invitation"), "accept")
    assert "on the site" not in told.text

    answer(told, "accept")

    assert fresh(game).status == "playing"
