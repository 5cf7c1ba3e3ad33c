import re

import pytest

from games.notices.digest import digest
from tests.mailing import answer, collect, only
from tests.playing import fresh, play, start_game
from tests.tournaments.running import field_of


@pytest.fixture(autouse=True)
def one_bag(deal_from):
    deal_from("board")


@pytest.fixture
def game(ada, ben):
    return start_game(ada, ben, rules="board")


def parts_of(mail):
    return mail.text, mail.message.get_body(("html",)).get_content()


def test_the_turn_mail_speaks_of_the_board_and_its_tiles(game):
    mail = only(collect(), "turn")
    for part in parts_of(mail):
        words = " ".join(re.sub("<[^>]*>", " ", part).split())
        assert "lay your three tiles joined, one on H8" in words
        assert "Tiles left in the bag: 118" in words
        assert "Light cells (o)" in words
        assert not re.search(r"\bcards?\b|Round 1", words)
    assert parts_of(mail)[1].count(">o</td>") == 32


def test_tiles_may_come_on_adjacent_lines(game):
    mail = only(collect(), "turn")
    for turn in (1, 2):
        mail = only(answer(mail, mail.example.replace(", ", "\n")), "turn")
        assert fresh(game).turn == turn + 1
    assert len(fresh(game).position.layout) == 5


@pytest.mark.parametrize("typed", ["3 on H8 or so", "h8 3, h9"])
def test_a_near_miss_is_named(game, typed):
    assert f"“{typed}” was not read" in only(answer(only(collect(), "turn"), typed), "refused").text


def test_help_shows_a_move_of_this_game(game):
    text = only(answer(only(collect(), "turn"), "help"), "answer").text
    assert "Play a move: H8=3, H9=4" in text
    assert "M50" not in text


def test_a_digest_shows_the_board_and_the_bag(game, ada):
    ada.turn_mail = ada.TurnMail.DIGEST
    ada.save()
    collect()
    digest.row(ada).save()
    mail = only(collect(), "digest")
    assert "Tiles left in the bag: 118" in mail.text
    answer(mail, mail.example)
    assert fresh(game).turn == 2


@pytest.mark.slow
def test_a_late_turn_among_six_is_not_clipped(db):
    game = start_game(*field_of(6), rules="board")
    while game.position.rules.bag_size(game.position) > 4:
        game = play(game)
    mail = only(collect(), "turn")
    assert len(mail.message.as_bytes()) < 102_000
    assert "(x2) marks a row with a cross" in mail.text
    assert "✕" in parts_of(mail)[1]
