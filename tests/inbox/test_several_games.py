import re

import pytest
from django.utils import timezone

from games.inbox.unread import has_unread
from tests.mailing import answer, arrive, collect, kinds, only
from tests.playing import a_legal_move, fresh, play, start_game


@pytest.fixture
def games(game, ada, ben, cleo):
    return game, start_game(ada, cleo, hours_per_move=5), start_game(ben, ada)


@pytest.fixture
def turn(games):
    return next(mail for mail in collect() if mail.header("game") == str(games[0].pk) and mail.header("kind") == "turn")


@pytest.fixture
def listing(turn):
    return only(answer(turn, "games"), "answer")


def line(game):
    return f"game {game.pk}: {a_legal_move(game)}"


def turns(games):
    return [fresh(game).turn for game in games]


def test_own_turns_come_first_and_their_examples_play(games, listing):
    assert re.findall(r"^\* Game (\d+)", listing.text, re.M) == [str(games[number].pk) for number in (1, 0, 2)]

    answer(listing, "\n".join(re.findall(r"^Example: (.+)$", listing.text, re.M)))

    assert turns(games) == [2, 2, 1]


@pytest.mark.slow
def test_each_game_is_played_or_refused_on_its_own(games, listing):
    play(games[2])
    collect()

    mails = answer(listing, f"game {games[0].pk}: M50=1 N50=1\n{line(games[1])}\n{line(games[2])}")

    assert turns(games) == [1, 2, 2]
    assert only(mails, "refused").header("game") == str(games[0].pk)
    assert f"Nothing was played in game {games[2].pk}" in only(mails, "answer").text


def test_a_listed_turn_that_has_passed_plays_nothing(games, listing):
    play(games[0], 2)

    answer(listing, line(games[0]))

    assert turns(games) == [3, 1, 1]


@pytest.mark.slow
def test_a_bare_move_needs_a_list_of_one_turn(games, listing):
    refusal = only(answer(listing, a_legal_move(games[0])), "refused")
    assert turns(games) == [1, 1, 1]
    answer(refusal, line(games[1]))

    answer(only(answer(listing, "games"), "answer"), a_legal_move(games[0]))

    assert turns(games) == [2, 2, 1]


def test_a_turn_mail_takes_its_own_games_number_only(games, turn):
    assert kinds(answer(turn, line(games[1]))) == [("ada", "refused")]

    answer(turn, line(games[0]))

    assert turns(games) == [2, 1, 1]


def test_an_unread_reply_holds_back_the_timeouts_of_its_writer(games, listing):
    arrive(listing, listing.reply(line(games[0])))
    play(games[1])

    assert [has_unread(game.pk, timezone.now()) for game in games] == [True, False, False]
