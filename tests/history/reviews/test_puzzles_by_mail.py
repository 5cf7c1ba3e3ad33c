"""Puzzles for someone who only replies."""

from datetime import timedelta

import pytest
import time_machine

from games import actions
from games.engine.notation import write_move
from games.history.reviews.models import Puzzle
from games.history.reviews.puzzles import find_problem, puzzles_of
from games.inbox.parsing import Kind, read_reply
from games.models import Game
from games.notices.story import spoken
from games.outbox.models import Mail
from games.players.models import Player
from tests.mailing import answer, collect, only, sent
from tests.playing import a_legal_move, fresh, play, start_game


@pytest.fixture
def last(over, ada):
    return only(sent(), "finished", ada)


def reply(mail, typed):
    (answered,) = answer(mail, typed)
    return answered


def read(typed):
    return read_reply(f"From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n{typed}\n".encode())


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        (
            "puzzle",
            "Puzzle please|Next puzzle|another puzzle|Rätsel|Noch ein Rätsel, bitte|Nächstes Raetsel|Ny oppgave",
        ),
        ("hint", "Hint?|Give me a hint|I need a hint|Einen Tipp bitte|Gib mir noch einen Tipp|Et hint, takk"),
        ("solution", "answer|Show me the answer|Lösung|Die Lösung bitte|Zeig mir die Loesung|Fasit|Vis løsningen"),
    ],
)
def test_the_words(name, lines):
    for line in lines.split("|"):
        assert (command := read(line).command) and command.name == name, line


@pytest.mark.parametrize(
    "words", ["Lösung: {}", "Meine Lösung:\n{}", "Answer:\n{}", "Danke für den Tipp!\n{}", "Takk for tips\n\n{}"]
)
def test_beside_a_move_they_are_only_words(words):
    assert read(words.format("3/5 M50 down")).kind == Kind.MOVE


@pytest.mark.parametrize("line", ["Danke für das Rätsel", "Thanks for the answer", "Takk for tips", "Tipp:", "Aufgabe"])
def test_thanks_and_headings_ask_for_nothing(line):
    assert read(line).command is None


@pytest.mark.slow
def test_the_last_mail_offers_them_and_gives_no_answer_away(last, problem):
    best = spoken(problem.rules, problem.best)
    assert ("reply with: puzzle" in last.text, best in last.text) == (True, False)
    assert not Mail.objects.filter(notice__startswith="puzzle").exists()
    assert best in reply(last, "review").text


@pytest.mark.slow
def test_from_the_first_to_the_last(last, problem, over, ada):
    first, _second, third = puzzles_of(ada)
    mail = reply(last, "puzzle")
    assert f"In move {first.number} you scored" in mail.text
    mail = reply(mail, write_move(problem.turn.move))
    assert "Not yet" in mail.text
    mail = reply(mail, "0/0 A1 right")
    assert "Your move covers A1, B1" in mail.text and "Your hand" in mail.text
    mail = reply(reply(mail, "What a nice day"), "hint")
    assert "you can make" in mail.text
    mail = reply(reply(mail, "help"), f"Hello,\n\nI play {spoken(problem.rules, problem.best)}.\n\nBest wishes\nAda")
    assert "Solved!" in mail.text and "2 puzzles are waiting" in mail.text

    mail = reply(reply(mail, "puzzle"), "I give up")
    assert "This was the best move" in mail.text
    mail = reply(reply(mail, "next puzzle"), f"Is it {third.best_move}?")
    assert "your last puzzle" in mail.text
    assert [(each.state, each.hints) for each in puzzles_of(ada)] == [("solved", 1), ("shown", 0), ("solved", 0)]
    assert "No puzzle is waiting" in reply(mail, "puzzle").text
    assert f"In move {first.number} you scored" in reply(mail, f"puzzle {over.pk}").text


@pytest.mark.parametrize("language", ["en", "de", "nb"])
@pytest.mark.slow
def test_no_line_of_ours_reads_as_an_answer(last, ada, language):
    Player.objects.filter(pk=ada.pk).update(language=language)
    hinted = reply(reply(last, "puzzle"), "hint")
    for mail in (hinted, reply(hinted, "solution")):
        assert [line for line in mail.text.splitlines() if read(line).kind != Kind.NOTHING] == []


@pytest.mark.slow
def test_a_running_game_gets_no_hint_and_no_move_from_a_puzzle(last, ada, ben):
    running = start_game(ada, ben)
    turn = only(collect(), "turn", ada)
    for typed in ("hint", "solution"):
        assert "only for puzzles" in reply(turn, typed).text
    assert "still being played" in reply(turn, f"puzzle {running.pk}").text
    for asked_in in (turn, reply(turn, "games")):
        puzzle = reply(asked_in, "puzzle")
        for typed in (a_legal_move(running), f"game {running.pk}: {a_legal_move(running)}", "resign"):
            reply(puzzle, typed)
    assert (fresh(running).turn, fresh(running).status) == (1, "playing")


@pytest.mark.slow
def test_a_sealed_game_offers_none(game, ada):
    Game.objects.update(is_sealed=True)
    actions.resign(play(game, 8).pk, ada)
    mail = only(collect(), "finished", ada)
    assert "puzzle" not in mail.text
    assert "No puzzle is waiting" in reply(mail, "puzzle").text


@pytest.mark.slow
def test_an_old_puzzle_tells_nothing_once_its_game_goes_on(game, ada, ben):
    late = play(game, 8).deadline + timedelta(seconds=1)
    collect()
    with time_machine.travel(late):
        actions.time_out(game.pk, late)
        mail = reply(only(collect(), "finished", ada), "puzzle")
        actions.forgive(game.pk, ben)
        collect()
        for typed in ("hint", "solution", a_legal_move(game)):
            assert "only while it is over" in reply(mail, typed).text
    assert fresh(game).turn == 9


@pytest.mark.slow
def test_a_solo_at_the_board(ada):
    game = play(actions.start_solo(ada, actions.Terms("board")), 5)
    actions.resign(game.pk, ada)
    mail = reply(only(collect(), "finished"), "Rätsel")
    problem = find_problem(ada, game.pk, puzzles_of(ada)[0].number)
    assert "Solved!" in reply(mail, spoken(problem.rules, problem.best)).text
    assert Puzzle.objects.filter(state="solved").count() == 1
