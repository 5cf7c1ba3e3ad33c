import pytest

from tests.tournaments.running import opened
from tests.tournaments.views.reading import at, text


def test_a_player_enters_takes_a_bye_takes_it_back_and_withdraws(client, ada, ben):
    tournament = opened(ada)
    client.force_login(ben)

    def press(page):
        return text(client.post(at(tournament, page), follow=True))

    page = press("enter/")
    assert "Sit out round 2" in page
    assert "Sit out round 3" not in page
    assert "You sit out round 2" in press("byes/2/")
    assert "no bye left" in press("byes/1/")
    assert "You sit out" not in press("byes/2/take-back/")
    assert "Nobody has entered yet" in press("withdraw/")


@pytest.mark.parametrize("page", ["enter/", "withdraw/", "byes/1/", "byes/1/take-back/"])
def test_each_needs_a_login(client, ada, page):
    assert client.post(at(opened(ada), page)).url.startswith("/accounts/login/")


def test_a_link_enters_nobody(client, ada):
    tournament = opened(ada)
    client.force_login(ada)
    client.get(at(tournament, "enter/"))
    assert not tournament.entries.exists()
