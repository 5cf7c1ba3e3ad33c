"""The members as a file."""

import csv

import pytest
from django.urls import reverse

from games.players.models import Player
from games.privacy.deletion import delete_account
from tests.tournaments.clubs.test_everyone import books, confirm, preview
from tournaments.clubs import actions
from tournaments.clubs.invitations import Invitee, invite
from tournaments.clubs.offline import add_offline_member


@pytest.fixture
def organiser(client, ada):
    client.force_login(ada)
    return client


def exported(client, club):
    return client.get(reverse("export_members", args=[club.slug])).content


@pytest.mark.parametrize("language", ["en", "de", "nb"])
@pytest.mark.slow
def test_the_export_is_imported_again(organiser, club, ada, language):
    Player.objects.filter(pk=ada.pk).update(language=language)
    confirm(organiser, club, preview(organiser, club), "Grete Berg", "Willi Alt")
    actions.join(club, Player.objects.get(display_name="Hans Berg"))
    for name in ("=SUM(A1)", "Aal;+Abel"):
        add_offline_member(club, ada, name)
    data = exported(organiser, club)

    here = preview(organiser, club, data).context
    assert (here["known"], here["new"], here["sharing"], here["offline"]) == (6, [], [], [])
    (doubt,) = here["remarks"]
    assert "Aal;+Abel" in doubt.message
    other = actions.found_club(ada, "Other")
    names = [name for name, _address, _role in books(club)]
    confirm(organiser, other, preview(organiser, other, data), *names)
    assert [each[:2] for each in books(other)] == [each[:2] for each in books(club)]


def test_the_export_runs_no_formula_and_shows_only_what_the_club_was_told(organiser, club, ada, ben, cleo):
    club.memberships.create(player=ben, role="member")
    invite(club, ada, Invitee(cleo.email, "C."))
    add_offline_member(club, ada, "=1+1")
    for name in ("dan", "eva"):
        invite(club, ada, Invitee(f"{name}@example.org", name.title()))
        actions.join(club, Player.objects.get(display_name=name.title()))
    Player.objects.filter(username="Eva").update(email="secret@example.org")

    assert [row[:4] for row in csv.reader(exported(organiser, club).decode("utf-8-sig").splitlines())][1:] == [
        ["'=1+1", "", "11", "Member"],
        ["Ada", ada.email, "Ada", "Organiser"],
        ["Ben", "", "Ben", "Member"],
        ["C.", cleo.email, "", "Invited"],
        ["Dan", "dan@example.org", "Dan", "Member"],
        ["Eva", "", "Eva", "Member"],
    ]


def test_deleting_an_account_leaves_a_member_who_was_invited_at_its_address(club, ben, cleo):
    club.memberships.create(player=cleo, role="member", invited_address=ben.email)
    delete_account(ben)

    assert club.role_of(cleo) == "member"
