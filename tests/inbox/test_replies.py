from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from games.inbox import answering
from games.inbox.unread import read_unread
from games.jobs.sweep import sweep_all, sweep_clocks
from tests.mailing import answer, arrive, collect, kinds, only
from tests.playing import fresh


@pytest.fixture
def turn(game):
    return only(collect(), "turn")


def test_a_move_brings_a_receipt_and_the_next_turns_mail(game, turn):
    mails = answer(turn, turn.example)

    assert kinds(mails) == [("ada", "played"), ("ben", "turn")]
    assert f"Your total is {fresh(game).position.totals[0]}." in only(mails, "played").text


def test_receipts_can_be_turned_off(ada, turn):
    ada.wants_receipts = False
    ada.save()

    assert kinds(answer(turn, turn.example)) == [("ben", "turn")]


def test_an_illegal_move_gets_the_reason_and_the_position_and_can_be_tried_again(game, turn):
    refusal = only(answer(turn, "M50=1 N50=1"), "refused")
    assert "A round opens with two cards" in refusal.text
    assert "Your hand:" in refusal.text

    answer(refusal, refusal.example)

    assert fresh(game).turn == 2


def test_a_message_that_is_delivered_twice_has_one_effect(game, turn):
    raw = turn.reply(turn.example)
    arrive(turn, raw)
    arrive(turn, b"Received: by another relay\r\n" + raw)
    read_unread()

    assert kinds(collect()) == [("ada", "played"), ("ben", "turn")]


def test_a_reply_to_an_older_turn_plays_nothing_but_gets_the_current_one(game, turn):
    second = only(answer(turn, turn.example), "turn")
    third = only(answer(second, second.example), "turn")

    refusal = only(answer(turn, third.example), "refused")

    assert (fresh(game).turn, refusal.header("turn")) == (3, "3")
    assert "Move 1 has already been played." in refusal.text


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Thanks!", "no move"),
        ("I play 3/5 M50", "was not read as a move"),
        ("M50=1 N50=1\n\nor rather\n\nM50=2 N50=2", "more than one"),
    ],
)
def test_no_move_or_two_play_nothing_and_say_why(game, turn, typed, reason):
    assert reason in only(answer(turn, typed), "refused").text
    assert fresh(game).turn == 1


@pytest.mark.slow
def test_explanations_stop_but_a_move_still_counts(game, turn):
    assert sum(len(answer(turn, f"Hello {number}")) for number in range(10)) == 6

    answer(turn, turn.example)

    assert fresh(game).turn == 2


@pytest.mark.parametrize(("verified", "reached"), [(False, 1), (True, 2)])
def test_the_sender_must_be_a_verified_address_of_the_player(game, ada, turn, verified, reached):
    EmailAddress.objects.create(user=ada, email="work@example.com", verified=verified)

    arrive(turn, turn.reply(turn.example).replace(b"From: ada@example.org", b"From: Work@example.com"))
    read_unread()

    assert fresh(game).turn == reached
    assert "work@example.com" not in [mail.to for mail in collect()]


def test_an_empty_envelope_sender_is_neither_obeyed_nor_answered(game, turn):
    arrive(turn, turn.reply(turn.example), has_null_sender=True)
    read_unread()

    assert (fresh(game).turn, collect()) == (1, [])


def test_a_reply_from_before_the_deadline_counts_however_late_it_is_read(game, turn, time_machine):
    arrive(turn, turn.reply(turn.example))
    time_machine.move_to(game.deadline + timedelta(hours=5))
    sweep_clocks(timezone.now(), heard_until=timezone.now())
    assert fresh(game).status == "playing"

    sweep_all()

    assert (fresh(game).status, fresh(game).turn) == ("playing", 2)


def test_a_mail_that_fails_is_kept_and_read_later(game, turn, monkeypatch, time_machine):
    arrive(turn, turn.reply(turn.example))
    with monkeypatch.context() as broken:
        broken.setattr(answering, "writes_from", None)
        assert read_unread() == 0

    time_machine.move_to(game.started_at + timedelta(minutes=5))

    assert (read_unread(), fresh(game).turn) == (1, 2)
