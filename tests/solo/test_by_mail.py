"""A solo for someone who only presses Reply."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions, notices
from games.engine.notation import write_move
from games.engine.top import top_move, worth
from games.inbox.parsing.commands import Command
from games.inbox.parsing.phrases import command_in
from games.jobs.sweep import sweep_all
from games.models import Game
from games.notices import story
from games.players.models import Player
from tests.mailing import answer, collect, only, sent
from tests.playing import fresh, play


@pytest.fixture
def solo(ada, deal_from):
    deal_from("a solo")
    return actions.start_solo(ada, actions.Terms())


def the_top(game):
    position = fresh(game).position
    return top_move(position.rules, position.grid, position.hands[0])


def flowed(mail):
    return " ".join(mail.text.split())


@pytest.mark.parametrize(
    ("line", "terms"),
    [
        ("solo", ""),
        ("Solo!", ""),
        ("Solo, bitte", ""),
        ("Noch ein Solo, danke", ""),
        ("new solo", ""),
        ("ny solo", ""),
        ("solo board", "board"),
        ("Solo Brettspiel kurz", "board short"),
        ("solo short board game", "board short"),
        ("solo brett kort", "board short"),
        ("solo kort", "card"),
        ("Solo Karten", "card"),
    ],
)
def test_the_command_is_read(line, terms):
    assert command_in(line) == Command("solo", terms)


@pytest.mark.parametrize("line", ["solo board cards", "solo is fun", "no solo", "Zatre game 3, a solo", "solo?"])
def test_other_words_start_nothing(line):
    assert command_in(line) is None


def test_the_command_is_answered_by_the_first_turn_alone(game, ada):
    (mail,) = answer(only(collect(), "turn"), "solo board short")
    started = Game.objects.get(is_solo=True)
    assert (started.rules_name, started.options) == ("board", {"length": "short"})
    assert (mail.header("kind"), mail.header("game"), mail.header("turn")) == ("turn", str(started.pk), "1")
    assert mail.message["Subject"] == f"Zatre game {started.pk}, a solo"
    assert "is laid in its place" in flowed(mail) and "Deadline" not in mail.text
    answer(mail, "solo")
    assert list(Game.objects.filter(is_solo=True).values_list("options", flat=True)) == [started.options] * 2


@pytest.mark.parametrize(
    "wishes", [{}, {"wants_receipts": True}, {"turn_mail": "digest"}, {"is_unsubscribed": True}], ids=str
)
def test_one_mail_answers_a_move_whatever_the_wishes(solo, ada, wishes):
    first = only(collect(), "turn")
    Player.objects.update(**wishes)
    top = the_top(solo)
    (mail,) = answer(first, first.example)
    move, game = solo.moves.get(), fresh(solo)
    assert (mail.header("kind"), mail.header("turn")) == ("turn", "2")
    assert f"You scored {story.points(move.points)}, and the top move {move.top_points}. Your move" in flowed(mail)
    assert f"The top move, {story.spoken(game.rules, top)}, was laid instead" in flowed(mail)
    assert f"Top moves ({move.top_points})" in mail.text and "The top move is marked" in mail.text
    hand = " ".join("/".join(map(str, card)) for card in game.position.hands[0])
    assert f"Your hand: {hand}" in flowed(mail)
    assert collect(timezone.now() + timedelta(days=3)) == []


def test_the_top_move_and_its_equals_are_praised(solo):
    first = only(collect(), "turn")
    position, top = solo.position, the_top(solo)
    most = worth(solo.rules, {}, top)
    equal = next(move for move in position.legal_moves() if worth(solo.rules, {}, move) == most and {*move} != {*top})
    (mail,) = answer(first, write_move(equal))
    assert "as good as the top move" in mail.text and "was laid instead" in flowed(mail)
    (mail,) = answer(mail, write_move(the_top(solo)[::-1]))
    assert "You found the top move" in mail.text and "instead" not in mail.text


def test_an_old_mail_plays_no_later_turn(solo):
    first = only(collect(), "turn")
    answer(first, first.example)
    assert only(answer(first, first.example), "refused") and solo.moves.count() == 1


@pytest.mark.slow
def test_a_whole_solo_in_german_ends_with_the_share(ada):
    Player.objects.update(language="de")
    notices.command_list.send(ada)
    (mail,) = answer(only(collect(), "answer"), "Solo")
    game = Game.objects.get()
    while mail.header("kind") == "turn":
        (mail,) = answer(mail, write_move(fresh(game).position.legal_moves()[0]))
    position = fresh(game).position
    total, top = position.totals[0], position.top_sheet.total
    assert (mail.header("kind"), game.moves.count()) == ("finished", 24)
    assert re.search(rf"{total} \w+, .*{round(100 * total / top)}\s?%.* {top}\b", flowed(mail))
    sweep_all()
    assert not ada.ratings.exists()
    assert [mail.header("turn") for mail in answer(mail, "solo")] == ["1"]


def test_ending_it_early_blames_nobody(solo):
    play(solo, 2)
    question = only(answer(only(collect(), "turn"), "resign"), "question")
    assert "It keeps its score" in question.text
    (mail,) = answer(question, "confirm")
    assert "Your solo is over." in mail.text and "keeps its score" in flowed(mail)
    assert not re.search("won|resigned|Place", mail.text)


@pytest.mark.parametrize(
    ("words", "says"),
    [("say: Hello", "nobody to chat with"), ("games", "a solo."), ("give 24", "Nobody"), ("show", "Top moves")],
)
def test_other_commands_make_sense(solo, words, says):
    (mail,) = answer(only(collect(), "turn"), words)
    assert says in flowed(mail)


def test_a_plan_is_not_taken_for_a_move(solo):
    turn = only(collect(), "turn")
    assert "Make your move now" in flowed(only(answer(turn, f"plan {turn.example}"), "refused"))
    assert not solo.moves.exists()


def test_no_digest_nags_about_a_solo(solo, game, ada):
    Player.objects.update(turn_mail="digest")
    ada.refresh_from_db()
    collect()
    notices.pacing.apply_wishes(ada, timezone.now())
    sweep_all(timezone.now() + timedelta(hours=24))
    digest = only(sent(), "digest")
    assert f"Game {game.pk} with Ben" in digest.text and "solo" not in digest.text
    assert fresh(solo).deadline is None
