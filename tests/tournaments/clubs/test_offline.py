"""Members who have no address."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.lib.errors import Refused
from games.players.accounts import owner_of
from games.players.models import Player
from games.players.tokens import issue_token
from games.privacy.deletion import delete_account
from games.privacy.lapsing import lapse_unconfirmed
from tests.mailing import collect, only
from tournaments.clubs import actions as clubs
from tournaments.clubs import offline


@pytest.fixture
def club(ada):
    return clubs.found_club(ada, "Zatre Friends")


@pytest.fixture
def willi(club, ada):
    return offline.add_offline_member(club, ada, "Willi Alt")


def offered(club, organiser, address):
    offline.offer_account(club, organiser, "WilliAlt", address)
    mail = only(collect(), "account")
    assert mail.to == address
    return re.search(r"/clubs/\S+/claim/", mail.text)[0]


def test_the_api_makes_one_for_organisers_only(club, ada, ben, client):
    def add(caller, name):
        headers = {"Authorization": f"Bearer {issue_token(caller, 'script')}"}
        return client.post(f"/api/v1/clubs/{club.slug}/members", {"name": name}, "application/json", headers=headers)

    made = add(ada, "Willi Alt")
    assert (made.status_code, made.json()) == (201, {"name": "WilliAlt"})
    assert add(ada, "Ben").json() == {"name": "Ben2"}
    assert [add(ada, name).status_code for name in ("willi  alt", " ", "x" * 81, "w@example.org")] == [409, *[422] * 3]
    assert add(ben, "Erna Alt").status_code == 403
    assert client.get("/players/WilliAlt/").status_code == 200


def test_the_page_makes_one_and_keeps_a_refused_name(club, ada, client):
    client.force_login(ada)
    path = f"/clubs/{club.slug}/offline/"
    assert "Willi Alt" in client.post(path, {"name": "Willi Alt"}, follow=True).text
    again = client.post(path, {"name": "WILLI ALT"})
    assert (again.status_code, 'value="WILLI ALT"' in again.text) == (409, True)


def test_making_them_is_limited_across_an_organisers_clubs(club, ada):
    assert offline.OFFLINE_MEMBERS.allows(ada.pk, offline.OFFLINE_MEMBERS.most - 1)
    offline.add_offline_member(club, ada, "Last One")
    with pytest.raises(Refused, match="a day"):
        offline.add_offline_member(clubs.found_club(ada, "Second"), ada, "One More")


def test_they_never_lapse_and_cannot_be_challenged(willi, ben):
    lapse_unconfirmed(timezone.now() + timedelta(days=400))
    assert Player.objects.get(pk=willi.pk).is_offline
    with pytest.raises(Refused, match="no e-mail address"):
        actions.challenge(ben, ["WilliAlt"], actions.Terms())


def test_they_are_never_left_to_run_the_club(club, ada, ben, willi):
    clubs.join(club, ben)
    with pytest.raises(Refused, match="no e-mail address"):
        clubs.set_organiser(club, ada, club.memberships.get(player=willi).pk, True)
    delete_account(ada)
    assert club.is_run_by(ben)


def test_the_newest_link_claims_the_account_once(club, ada, willi, client):
    mistyped, path = offered(club, ada, "wili@example.org"), offered(club, ada, "willi@example.org")
    assert client.post(mistyped).status_code == 404
    assert "Willi Alt" in client.get(path).text
    assert owner_of("willi@example.org") is None

    assert client.post(path).status_code == 302
    assert (owner_of("willi@example.org"), client.session["_auth_user_id"]) == (willi, str(willi.pk))
    client.logout()
    assert client.post(path).status_code == 404
    with pytest.raises(Refused, match="no such member"):
        offline.offer_account(club, ada, "WilliAlt", "organiser@example.org")
    with pytest.raises(Refused, match="no such member"):
        offline.delete_offline_member(club, ada, "WilliAlt")


def test_no_link_goes_to_a_players_address_or_from_another_club(club, ada, ben, willi):
    with pytest.raises(Refused, match="already yours"):
        offline.offer_account(club, ada, "WilliAlt", "ada@example.org")
    with pytest.raises(Refused, match="no such member"):
        offline.offer_account(clubs.found_club(ben, "Rivals"), ben, "WilliAlt", "other@example.org")
    assert collect() == []


def test_removing_one_erases_the_name(club, ada, willi, client):
    client.force_login(ada)
    client.post(f"/clubs/{club.slug}/offline/WilliAlt/", {"act": "delete", "is_sure": "on"})
    willi.refresh_from_db()
    assert (willi.is_former, willi.display_name, club.role_of(willi)) == (True, "", None)


def test_their_page_offers_no_challenge(willi, client):
    assert "?opponent=WilliAlt" not in client.get("/players/WilliAlt/").text


@pytest.mark.slow
def test_in_a_members_only_club_only_members_find_them(club, willi, ada, ben, client):
    def is_found():
        return (
            client.get("/players/WilliAlt/").status_code == 200,
            "Nobody here is called" not in client.get("/archive/?player=WilliAlt").text,
        )

    club.is_members_only = True
    club.save()
    assert is_found() == (False, False)
    client.force_login(ben)
    assert is_found() == (False, False)
    client.force_login(ada)
    assert is_found() == (True, True)
