import pytest

from games import actions
from games.lib.errors import Forbidden
from games.models import Game
from tests.playing import fresh, start_game


@pytest.fixture
def over(game, ada):
    return actions.resign(game.pk, ada)


def test_the_terms_stay_and_the_next_seat_opens(ada, ben, cleo):
    game = start_game(ada, ben, cleo, hours_per_move=1.5, bank_hours=7, is_public=False)
    actions.resign(game.pk, ada)
    actions.resign(game.pk, ben)

    again = fresh(actions.rematch(game.pk, cleo))

    assert [(seat.player, seat.has_accepted) for seat in again.ordered_seats] == [
        (ben, False),
        (cleo, True),
        (ada, False),
    ]
    for term in ("rules_name", "options", "allowance", "bank", "is_public"):
        assert getattr(again, term) == getattr(game, term)
    assert again.seed != game.seed


def test_asked_twice_and_by_both_sides_it_is_one_game(over, ada, ben):
    statuses = [actions.rematch(over.pk, player).status for player in (ada, ada, ben, ben)]

    assert (statuses, Game.objects.count()) == (["waiting", "waiting", "playing", "playing"], 2)


def test_a_declined_rematch_can_be_asked_for_again(over, ada, ben):
    actions.decline(actions.rematch(over.pk, ada).pk, ben)

    assert actions.rematch(over.pk, ben).status == "waiting"


def test_an_onlooker_cannot_ask(over, cleo):
    with pytest.raises(Forbidden):
        actions.rematch(over.pk, cleo)


def test_the_finished_games_page_has_a_button(over, ada, client):
    client.force_login(ada)
    address = f"/games/{over.pk}/rematch/"

    assert address in client.get(f"/games/{over.pk}/").text
    assert client.post(address).url == f"/games/{fresh(over).rematch_id}/"


def test_a_rematch_on_offer_is_a_link_until_it_is_called_off(over, ada, ben, client):
    offer = actions.rematch(over.pk, ada)
    client.force_login(ben)
    assert f'href="{offer.get_absolute_url()}">Go to the rematch' in client.get(over.get_absolute_url()).text

    actions.decline(offer.pk, ben)
    assert ">Rematch</button>" in client.get(over.get_absolute_url()).text
