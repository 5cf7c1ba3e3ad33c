import re

import pytest

from games.models import Game
from tests.playing import play, start_game

TERMS = {"hours_per_move": 48, "bank_hours": 0, "open_seats": 5, "is_public": True}


@pytest.fixture(autouse=True)
def logged_in(client, ada, deal_from):
    deal_from("board")
    client.force_login(ada)


def test_the_form_seats_six_at_the_board_and_not_at_cards(client):
    assert "for 2 to 4 players, not 6" in client.post("/games/new/", TERMS | {"rules": "card"}).text
    client.post("/games/new/", TERMS | {"rules": "board", "super_bonus": "twelves_or_run"})
    game = Game.objects.get()
    assert (game.rules_name, game.options, len(game.ordered_seats)) == ("board", {"length": "full"}, 6)


def test_the_page_shows_the_whole_board_and_the_bag(client, ada, ben):
    page = client.get(start_game(ada, ben, rules="board").get_absolute_url()).text
    assert (page.count("data-cell="), page.count("free, a light cell")) == (193, 32)
    assert "118 tiles in the bag" in page
    assert not re.search(r"\bcards?\b|Round 1|Super bonus", page)


def test_the_legal_moves_take_a_few_bytes_each(client, ada, ben):
    game = play(start_game(ada, ben, rules="board"), 2)
    data = re.search('id="choices"[^>]*>(.*?)</script>', client.get(game.get_absolute_url()).text)[1]
    assert len(data.partition('"moves"')[2]) < 8 * len(game.position.legal_moves())
