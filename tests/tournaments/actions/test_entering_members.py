import pytest

from games.lib.errors import Forbidden, Refused
from games.players.tokens import issue_token
from tests.mailing import answer, collect, only
from tests.tournaments.running import opened
from tournaments import actions
from tournaments.clubs.actions import join
from tournaments.clubs.offline import add_offline_member


@pytest.fixture
def tournament(ada, ben):
    tournament = opened(ada)
    join(tournament.club, ben, quietly=True)
    collect()
    return tournament


def entered(tournament):
    return sorted(tournament.entries.values_list("player__username", flat=True))


def test_a_member_is_told_once_and_can_withdraw_by_reply(tournament, ada, ben):
    for _ in range(2):
        actions.enter_member(tournament.pk, ada, "ben")

    told = only(collect(), "tournament", ben)
    assert "has entered you" in told.text
    assert "Swiss system" in told.text
    assert entered(tournament) == ["Ben"]
    answer(told, "withdraw")
    assert entered(tournament) == []


def test_only_organisers_enter_others_and_only_members(tournament, ada, ben, cleo):
    with pytest.raises(Forbidden):
        actions.enter_member(tournament.pk, ben, "Ada")
    for name in ("Cleo", "bot-easy", "nobody", ""):
        with pytest.raises(Refused, match="is not a member"):
            actions.enter_member(tournament.pk, ada, name)


def test_on_the_page_and_by_the_api(tournament, ada, client):
    willi = add_offline_member(tournament.club, ada, "Willi Alt")
    path, headers = f"/tournaments/{tournament.pk}", {"Authorization": f"Bearer {issue_token(ada, 'test')}"}

    by_name = client.post(f"/api/v1{path}/entries", {"player": willi.username}, "application/json", headers=headers)
    with_no_body = client.post(f"/api/v1{path}/entries", headers=headers)
    assert (by_name.status_code, with_no_body.status_code) == (200, 200)

    client.force_login(ada)
    assert client.get(f"{path}/organise/").text.count('name="names"') == 1
    client.post(f"{path}/organise/", {"act": "enter", "names": ["Ben"]})
    assert entered(tournament) == ["Ada", "Ben", willi.username]
