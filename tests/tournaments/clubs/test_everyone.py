"""A roster with couples and members without an address."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from games.players.accounts import add_player
from games.players.models import Player
from tests.tournaments.views.reading import text
from tournaments.clubs import actions, importing, roster_queue
from tournaments.clubs.offline import add_offline_member

ROSTER = "Name;E-Mail\nHans Berg;berg@example.org\nGrete Berg;berg@example.org\nWilli Alt;\nErna Alt;keine\n"


@pytest.fixture
def organiser(client, ada):
    client.force_login(ada)
    return client


def preview(client, club, data=ROSTER):
    file = SimpleUploadedFile("list", data.encode() if isinstance(data, str) else data)
    return client.post(reverse("import_roster", args=[club.slug]), {"file": file})


def confirm(client, club, page, *names):
    also = [number for number, person in page.context["sharing"] + page.context["offline"] if person.name in names]
    answer = client.post(reverse("confirm_roster", args=[club.slug]), {"people": page.context["signed"], "also": also})
    roster_queue.invite_waiting()
    return text(client.get(answer.url))


def books(club):
    others = club.memberships.exclude(role="organiser")
    return sorted((each.player.get_full_name(), each.player.mail_address, each.role) for each in others)


def test_only_those_with_a_tick_are_taken_in(organiser, club):
    outcome = confirm(organiser, club, preview(organiser, club), "Grete Berg", "Willi Alt")

    assert "2 invitations are on their way." in outcome and "1 member without an address was added." in outcome
    assert books(club) == [
        ("Grete Berg", "berg@example.org", "invited"),
        ("Hans Berg", "berg@example.org", "invited"),
        ("Willi Alt", "", "member"),
    ]
    again = preview(organiser, club)
    assert again.context["known"] == 3
    assert again.text.count('type="checkbox"') == 1
    assert "1 member without an address was added." in confirm(organiser, club, again, "Erna Alt")


@pytest.mark.slow
def test_no_tick_and_nobody_else_does_nothing(organiser, club):
    assert "Nobody was ticked" in confirm(organiser, club, preview(organiser, club, "Name;E-Mail\nWilli Alt;"))
    assert not club.imports.exists()


@pytest.mark.parametrize("is_member", [False, True])
def test_whoever_has_the_address_may_be_listed_second(organiser, club, is_member):
    grete = add_player("GreteBerg", "berg@example.org")
    Player.objects.filter(pk=grete.pk).update(display_name="Grete Berg")
    if is_member:
        club.memberships.create(player=grete, role="member")
    confirm(organiser, club, preview(organiser, club), "Grete Berg", "Hans Berg")

    assert [name for name, _address, _role in books(club)] == ["Grete Berg", "Hans Berg"]
    assert club.role_of(grete) == ("member" if is_member else "invited")


@pytest.mark.slow
def test_the_command_takes_everyone_once_and_nobody_who_left(club, ada, ben, tmp_path, capsys):
    def run(*flags):
        call_command("import_roster", club.slug, str(tmp_path / "list"), "--json", *flags)
        printed = json.loads(capsys.readouterr().out)
        return [each["email"] for each in printed["members"]], [each["row"] for each in printed["problems"]]

    (tmp_path / "list").write_text(ROSTER)
    everyone = (["berg@example.org", "berg@example.org", None, None], [])
    assert run() == (["berg@example.org"], [3, 4, 5])
    assert run("--everyone", "--dry-run") == everyone
    assert len(books(club)) == 1

    # Willi has got an account of his own since the list was written.
    club.memberships.create(player=ben, role="member")
    Player.objects.filter(pk=ben.pk).update(display_name="Willi Alt")
    assert run("--everyone") == run("--everyone") == everyone
    assert len(books(club)) == 4

    actions.leave(club, Player.objects.get(display_name="Erna Alt"))
    assert run("--everyone")[1] == [5]
    assert len(books(club)) == 4


@pytest.mark.parametrize("holder, sharer", [("Hans", "Grete"), ("Grete", "Hans")])
def test_a_couple_who_play_under_their_first_names_get_no_third_account(organiser, club, holder, sharer):
    add_player(holder, "berg@example.org")
    add_player(sharer, "berg@example.org", may_share=True)
    roster = ROSTER + "Hans Berg jun.;berg@example.org\n"
    confirm(organiser, club, preview(organiser, club, roster), "Grete Berg", "Hans Berg", "Hans Berg jun.")

    assert [name for name, _address, _role in books(club)] == ["Grete", "Hans", "Hans Berg jun."]


def test_a_member_who_has_since_got_an_address_gets_no_second_account(organiser, club, ada):
    add_offline_member(club, ada, "Willi Alt")
    roster = "Name;E-Mail\nAlt, Willi;willi@example.org\n"
    advice = "may know them already: Willi Alt, a member without an address."

    assert advice in text(preview(organiser, club, roster))
    (remark,) = importing.invite_all(club, ada, importing.read_source(roster.encode()).people).remarks
    assert advice in remark.message
    assert books(club) == [("Willi Alt", "", "member")]
