"""Until a game is revealed, its pages tell nobody of another's hand, the deal or the seed."""

import re
from dataclasses import replace

import pytest

from games.models import Game
from tests.playing import a_legal_move, fresh, play, play_out, start_game


@pytest.fixture(autouse=True)
def one_deal(deal_from):
    deal_from("browser")


def everything_shown(client, game):
    base, fields = game.get_absolute_url(), {"turn": game.turn, "move": "6/6 A1 down"}
    paths = ("", "stamp/", "preview/", "resign/", "moves/0/", "moves/1/", "record.json")
    answers = [client.get(base + path, fields) for path in paths]
    answers += [client.post(f"{base}move/", fields), client.post(f"{base}move/", fields | {"try": ""})]
    return [(each.status_code, re.sub(r'csrfmiddlewaretoken" value="\w+', "", each.text)) for each in answers]


@pytest.mark.parametrize("moves", [4, 5])
@pytest.mark.parametrize("who", ["ada", "cleo", None])
def test_nothing_shown_depends_on_hidden_cards(request, client, time_machine, game, who, moves):
    game = play(game, moves)
    time_machine.move_to(game.turn_started_at, tick=False)
    if who:
        client.force_login(request.getfixturevalue(who))
    before = everything_shown(client, game)

    def swapped(piles):
        return tuple(tuple((0, 1) if piece == (6, 6) else (6, 6) for piece in pile) for pile in piles)

    position = game.position
    hands = (position.hands[0], *swapped(position.hands[1:])) if who == "ada" else swapped(position.hands)
    deal = tuple(map(swapped, position.deal))
    game.set_position(replace(position, hands=hands, stacks=swapped(position.stacks), deal=deal))
    game.deal = game.rules.write_deal(deal)
    game.save()

    assert everything_shown(client, game) == before
    assert not any(game.seed in text for _, text in before)


def test_the_owner_sees_their_hand(client, game, ben):
    client.force_login(ben)
    shown = re.findall(r'data-piece="(\d)/(\d)"', client.get(game.get_absolute_url()).text)
    assert [(int(one), int(other)) for one, other in shown] == list(game.position.hands[1])


def test_a_private_game_is_not_there_for_others(client, ada, ben, cleo):
    game = start_game(ada, ben, is_public=False)
    assert client.get(game.get_absolute_url()).status_code == 404
    client.force_login(cleo)
    assert {status for status, _ in everything_shown(client, game)} == {404}
    for action in ("accept", "decline", "cancel", "resign"):
        assert client.post(f"{game.get_absolute_url()}{action}/").status_code == 404


@pytest.mark.slow
def test_a_sealed_game_keeps_its_secrets_after_the_end(client, game, ada):
    Game.objects.update(is_sealed=True)
    game = play_out(fresh(game))
    client.force_login(ada)
    assert not any(game.seed in text or "data-piece" in text for _, text in everything_shown(client, game))
    assert client.get(f"{game.get_absolute_url()}record.json").status_code == 403
    assert client.get(f"{game.get_absolute_url()}moves/1/").status_code == 403


def test_only_the_mover_gets_a_preview(client, game, ben):
    client.force_login(ben)
    assert client.get(f"/games/{game.pk}/preview/", {"turn": 1, "move": a_legal_move(game)}).status_code == 403
