import re
from dataclasses import replace

import pytest

from games.lib.errors import Conflict, Refused, TooOften
from games.players.accounts import owner_of
from tests.mailing import answer, collect, kinds, only
from tournaments.clubs import actions, invitations
from tournaments.clubs.importing import invite_all
from tournaments.clubs.invitations import Invitee, invite
from tournaments.files.roster import Person

ASE = Invitee("ase@example.org", "Åse Bjørnstad")


@pytest.fixture
def mail(club, ada):
    invite(club, ada, ASE)
    return only(collect(), "invitation")


def roster(size):
    return [Person("", f"member{row}@example.org", row) for row in range(1, size + 1)]


def link_in(mail):
    return re.search(r"/clubs/\S+", mail.text)[0]


def test_a_guest_joins_by_reply(club, mail, joined):
    assert owner_of(ASE.contact) is None
    assert kinds(answer(mail, "accept")) == [("ase", "welcome")]
    assert answer(mail, "accept") == []
    assert club.role_of(owner_of(ASE.contact)) == "member"
    assert joined == ["ÅseBjørnstad"]


def test_a_reply_to_an_explanation_joins_too(club, mail):
    assert kinds(answer(only(answer(mail, "What is this?"), "refused"), "accept")) == [("ase", "welcome")]


def test_nobody_is_asked_twice_or_after_a_no(club, ada, mail):
    assert not invite(club, ada, ASE)
    assert "You have declined" in only(answer(mail, "decline"), "answer").text
    with pytest.raises(Conflict, match="declined"):
        invite(club, ada, ASE)
    assert (collect(), owner_of(ASE.contact)) == ([], None)


def test_the_link_changes_nothing_until_a_button_is_pressed(client, club, mail):
    assert ASE.contact in client.get(link_in(mail)).text
    assert owner_of(ASE.contact) is None
    assert "You have declined" in client.post(link_in(mail), {"answer": "decline"}, follow=True).text
    assert client.post(link_in(mail), {"answer": "accept"}, follow=True).context["role"] == "member"
    client.logout()
    assert "login" in client.post(link_in(mail), {"answer": "accept"}).url


def test_an_invitation_that_was_taken_back_opens_nothing(client, club, ada, mail):
    actions.remove(club, ada, club.memberships.get(role="invited").pk)
    assert client.post(link_in(mail), {"answer": "accept"}).status_code == 404
    assert kinds(answer(mail, "accept")) == [("ase", "refused")]
    assert owner_of(ASE.contact) is None


def test_taking_back_is_no_way_to_pester(club, ada, ben):
    for _ in range(invitations.PER_PERSON.most):
        invite(club, ada, Invitee("ben"))
        actions.remove(club, ada, club.memberships.get(player=ben).pk)
    with pytest.raises(TooOften):
        invite(club, ada, Invitee("ben"))
    assert collect() == []


@pytest.mark.parametrize("contact", ["Nobody", "bot-simple", "a@b"])
def test_only_people_can_be_invited(club, ada, contact):
    with pytest.raises(Refused, match=contact):
        invite(club, ada, Invitee(contact))


@pytest.mark.slow
def test_the_limits_leave_room_for_a_large_club(club, ada):
    assert invitations.PER_CLUB.allows(club.pk, 500) and invitations.PER_ORGANISER.allows(ada.pk, 500)
    assert len(invite_all(club, ada, roster(10)).invited) == 10


@pytest.mark.parametrize("rate", ["PER_CLUB", "PER_ORGANISER"])
def test_rows_over_a_limit_are_reported(club, ada, monkeypatch, rate):
    monkeypatch.setattr(invitations, rate, replace(getattr(invitations, rate), most=2))
    assert [remark.row for remark in invite_all(club, ada, roster(4)).remarks] == [3, 4]
    assert len(collect()) == 2
