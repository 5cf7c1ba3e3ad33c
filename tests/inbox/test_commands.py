from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.inbox.parsing import Kind, read_reply
from games.inbox.parsing.commands import COMMAND_WORDS
from games.inbox.replies import ANSWERS
from games.models import Game
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh, play


@pytest.fixture
def turn(game):
    return only(collect(), "turn")


def test_show_in_reply_to_an_old_mail_brings_the_turn_that_can_be_played(game, turn):
    play(game, 2)
    collect()

    shown = only(answer(turn, "show"), "answer")
    answer(shown, shown.example)

    assert fresh(game).turn == 4


def test_show_out_of_turn_takes_no_move_later(game, turn):
    play(game)
    shown = only(answer(turn, "show"), "answer")
    assert "It is Ben's turn." in shown.text
    play(game)

    answer(shown, only(collect(), "turn").example)

    assert fresh(game).turn == 3


def test_try_tells_the_score_that_the_move_then_gets(game, turn):
    tried = only(answer(turn, f"try {turn.example}"), "answer")
    assert fresh(game).turn == 1

    answer(tried, turn.example)

    assert f"Your total would be {game.moves.get().total}." in tried.text


def test_help_names_every_command_and_takes_a_move(game, turn):
    listed = only(answer(turn, "help"), "answer")

    assert "reply with: help" in turn.text
    assert [name for name in COMMAND_WORDS if f": {name}" not in listed.text] == []
    answer(listed, turn.example)
    assert fresh(game).turn == 2


@pytest.mark.parametrize("typed", ["help", "show", "games", "resign", "try {move}"])
def test_no_line_of_an_answer_passes_for_a_request(turn, typed):
    (mail,) = answer(turn, typed.format(move=turn.example))
    unmarked = mail.text.split("\n", 1)[1]

    assert read_reply(f"From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n{unmarked}".encode()).kind == (
        Kind.NOTHING
    )


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("accept", "nothing to accept"),
        ("decline", "already started"),
        ("confirm", "nothing to confirm"),
        ("rematch", "once the game has been played"),
        ("try M50=1 N50=1", "two cards"),
        ("Say hello to Ben\nI might resign soon", "no move and no command"),
    ],
)
def test_what_makes_no_sense_gets_a_sentence(game, turn, typed, reason):
    (mail,) = answer(turn, typed)

    assert reason in mail.text
    assert (fresh(game).status, fresh(game).turn) == ("playing", 1)


def test_answers_stop_but_a_move_still_counts(game, ada, turn):
    ANSWERS.allows(ada.mail_address, ANSWERS.most - 1)

    assert [len(answer(turn, typed)) for typed in ("show", "show", "help", "resign")] == [1, 0, 0, 0]
    assert ("ben", "turn") in kinds(answer(turn, turn.example))


@pytest.mark.parametrize("yes", ["confirm", "resign"])
@pytest.mark.slow
def test_resigning_takes_a_yes_to_the_question(game, turn, yes):
    answer(turn, "resign")
    question = only(answer(turn, "resign"), "question")
    answer(only(answer(question, "help"), "answer"), "confirm")
    assert fresh(game).status == "playing"

    endings = answer(question, yes)
    assert kinds(endings) == [("ada", "finished"), ("ben", "finished")]
    assert all("Ada (left the game)" in mail.text and "Ben (left" not in mail.text for mail in endings)


@pytest.mark.parametrize(("hours", "moves"), [(25, 0), (0, 1)])
@pytest.mark.slow
def test_a_stale_question_is_asked_again(game, turn, time_machine, hours, moves):
    question = only(answer(turn, "resign"), "question")
    time_machine.move_to(timezone.now() + timedelta(hours=hours))
    play(game, moves)

    again = only(answer(question, "confirm"), "question")
    assert fresh(game).status == "playing"
    answer(again, "confirm")
    assert fresh(game).status == "finished"


@pytest.mark.slow
def test_a_guest_plays_chats_resigns_and_asks_for_a_rematch_by_reply_alone(ada):
    game = actions.challenge(ada, ["gil@example.org"], actions.Terms())
    invitation = only(collect(), "invitation")
    assert "You are invited." in only(answer(invitation, "games"), "answer").text
    assert "“Gladly”" in only(answer(invitation, "accept\nsay: Gladly"), "turn").text
    play(game)
    turn = only(collect(), "turn")
    receipt = only(answer(turn, turn.example), "played")

    endings = answer(only(answer(receipt, "resign"), "question"), "confirm")
    mails = answer(next(mail for mail in endings if mail.to == "gil@example.org"), "rematch")

    assert kinds(mails) == [("ada", "invitation"), ("gil", "answer")]
    assert Game.objects.count() == 2
