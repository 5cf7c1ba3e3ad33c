import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.players.accounts import add_player
from tests.mailing import collect, kinds
from tournaments.clubs import actions, roster_queue
from tournaments.clubs.invitations import Invitee, invite


@pytest.fixture
def organiser(client, ada):
    client.force_login(ada)
    return client


def upload(client, club, content):
    return client.post(reverse("import_roster", args=[club.slug]), {"file": SimpleUploadedFile("list.csv", content)})


def add_leader(club, name, status):
    player = add_player(name, f"{name}@example.org")
    club.memberships.create(player=player, role="member")
    numbers = dict.fromkeys(("table_size", "days_per_round", "most_entries", "most_byes", "last_entry_round"), 2)
    switches = dict.fromkeys(("is_duplicate", "has_fixed_dates", "reviews_pairings"), False)
    tournament = club.tournaments.create(
        name="Cup", status=status, tiebreaks=[], ended_at=timezone.now(), **numbers, **switches
    )
    tournament.entries.create(player=player, rank=1)


def test_founding_leads_to_the_club(organiser):
    page = organiser.post(reverse("new_club"), {"name": "<b>Ours</b>"}, follow=True)
    assert "<h1>&lt;b&gt;Ours&lt;/b&gt;</h1>" in page.text
    assert reverse("new_tournament", args=[page.context["club"].slug]) in page.text


def test_my_clubs_come_first(organiser, club, ben):
    actions.found_club(ben, "Aachen")
    assert [each.name for each in organiser.get(reverse("clubs")).context["page"]] == ["Oslo Zatre", "Aachen"]


@pytest.mark.parametrize("route", ["club", "organise_club"])
def test_more_members_and_tournaments_cost_no_more_queries(organiser, club, django_assert_num_queries, route):
    add_leader(club, "first", "finished")
    with CaptureQueriesContext(connection) as few:
        organiser.get(reverse(route, args=[club.slug]))
    count = len(few)
    for name in ("second", "third"):
        add_leader(club, name, "finished")
    with django_assert_num_queries(count):
        organiser.get(reverse(route, args=[club.slug]))


def test_winners_are_of_finished_tournaments(client, club):
    for status in ("finished", "playing", "cancelled"):
        add_leader(club, status, status)
    assert [entry.player.username for entry in client.get(club.get_absolute_url()).context["winners"]] == ["finished"]


def test_only_organisers_see_invitations_or_act(client, club, ada, ben):
    invite(club, ada, Invitee("ase@example.org", "Åse"))
    membership = club.memberships.create(player=ben, role="member")
    client.force_login(ben)
    page = client.get(club.get_absolute_url()).text
    assert "Åse" not in page and "@example.org" not in page
    assert client.get(reverse("organise_club", args=[club.slug])).status_code == 403
    for route in ("invite_to_club", "change_club", "import_roster", "confirm_roster"):
        assert client.post(reverse(route, args=[club.slug])).status_code == 403
    assert client.post(reverse("club_member", args=[club.slug, membership.pk]), {"act": "promote"}).status_code == 403


def test_an_address_does_not_tell_whose_account_it_is(organiser, club, ada, cleo):
    invite(club, ada, Invitee("cleo@example.org"))
    page = organiser.get(reverse("organise_club", args=[club.slug])).text
    assert "cleo@example.org" in page and "Cleo" not in page


def test_typed_invitations_go_out_and_the_rest_stays_in_the_box(organiser, club, ben):
    typed = "Ben, Nobody, dan@example.org\nBjørnstad, Åse <ase@example.org>"
    page = organiser.post(reverse("invite_to_club", args=[club.slug]), {"people": typed})
    assert kinds(collect()) == [("ase", "invitation"), ("ben", "invitation"), ("dan", "invitation")]
    assert page.context["invitation_form"]["people"].value() == "Nobody"
    assert "Åse Bjørnstad" in page.text


def test_a_member_accepts_and_leaves(client, club, ada, ben):
    invite(club, ada, Invitee("Ben"))
    client.force_login(ben)
    roles = [
        client.post(reverse(route, args=[club.slug]), follow=True).context["role"]
        for route in ("join_club", "leave_club")
    ]
    assert roles == ["member", "declined"]


def test_an_organiser_promotes_demotes_and_removes(organiser, club, ben):
    url = reverse("club_member", args=[club.slug, club.memberships.create(player=ben, role="member").pk])
    for act, role in (("promote", "organiser"), ("demote", "member"), ("remove", None)):
        organiser.post(url, {"act": act})
        assert club.role_of(ben) == role


def test_a_roster_is_mailed_only_once_confirmed(organiser, club):
    preview = upload(organiser, club, b"Name;Email\nAda;ada@example.org\nBen;\nCleo;cleo@example.org")
    assert "Invite 1 person" in preview.text and "Row 3:" in preview.text
    organiser.post(reverse("confirm_roster", args=[club.slug]), {"people": "x" + preview.context["signed"]})
    assert not club.imports.exists()
    for _ in range(2):
        organiser.post(reverse("confirm_roster", args=[club.slug]), {"people": preview.context["signed"]})
    roster_queue.invite_waiting()
    assert kinds(collect()) == [("cleo", "invitation")]


def test_an_old_excel_file_is_told_how_to_save(organiser, club):
    page = upload(organiser, club, b"\xd0\xcf\x11\xe0")
    assert page.status_code == 422 and "choose Save As" in page.text
