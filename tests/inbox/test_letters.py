"""Someone who writes as to a friend is told what to do next."""

import pytest

from games import actions
from games.models import Game
from tests.mailing import answer, collect, only
from tests.playing import fresh


@pytest.mark.parametrize(
    ("typed", "asked", "status"),
    [
        ("Ja gerne! Wie geht es Deinem Knie?", "accept", "playing"),
        ("Nein danke, ich bin bei den Enkeln.", "decline", "cancelled"),
    ],
)
def test_an_answer_to_an_invitation_among_prose_is_asked_about(ada, ben, typed, asked, status):
    game = actions.challenge(ada, ["Ben"], actions.Terms())
    mails = answer(only(collect(), "invitation"), typed)
    question = only(mails, "question", ben)
    assert typed in only(mails, "chat", ada).text
    assert (f"Did you mean to {asked}?" in question.text, fresh(game).status) == (True, "waiting")
    answer(question, "ja")
    assert fresh(game).status == status


def test_a_repeated_question_says_why_and_a_wordy_no_brings_the_table_back(game):
    turn = only(collect(), "turn")
    first = only(answer(turn, f"{turn.example}?"), "question")
    second = only(answer(first, "Ja, aber erst morgen"), "question")
    assert ["we ask again" in mail.text for mail in (first, second)] == [False, True]
    assert "You have said no" in only(answer(second, "Nein, nach rechts"), "refused").text
    assert not game.moves.exists()


def test_resigning_in_a_sentence_gets_its_question(game):
    question = only(answer(only(collect(), "turn"), "Ich gebe auf, Du bist zu gut."), "question")
    assert ("Resign this game?" in question.text, fresh(game).status) == (True, Game.Status.PLAYING)


def test_words_for_the_opponent_are_not_lost_in_silence(game):
    refused = only(answer(only(collect(), "turn"), "Lieber Ben, ich ziehe erst am Sonntag."), "refused")
    assert "No person has read your words" in refused.text


@pytest.mark.parametrize("typed", ["Ich bin bald eine Weile im Urlaub.", "Urlaub über Ostern"])
def test_news_of_a_vacation_is_told_that_it_starts_none(ada, game, typed):
    refused = only(answer(only(collect(), "turn"), typed), "refused")
    assert ("No vacation was started" in refused.text, ada.vacations.exists()) == (True, False)
