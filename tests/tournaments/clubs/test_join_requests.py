"""A club founded with the form's defaults takes only those whom an organiser invites or admits."""

import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.lib.errors import Conflict, Forbidden, TooOften
from games.players.models import Player
from games.privacy.deletion import delete_account
from games.privacy.export import export
from tests.mailing import collect, kinds, only
from tests.tournaments.leagues import running as leagues
from tests.tournaments.matches.sides import api, browser_of
from tests.tournaments.running import advanced
from tests.tournaments.solos import SOLO, games_of
from tournaments import actions
from tournaments.actions import moderation
from tournaments.clubs import actions as clubs
from tournaments.clubs import join_requests
from tournaments.clubs.invitations import Invitee, invite
from tournaments.clubs.join_requests import admit_request, decline_request, request_membership
from tournaments.models import Club, JoinRequest


def create_request(club, player):
    request_membership(club, player)
    return club.join_requests.get(player=player).pk


@pytest.mark.slow
def test_with_the_forms_defaults_a_stranger_enters_a_solo_or_league_only_once_admitted(ada, ben, cleo):
    organiser, stranger = browser_of(ada), browser_of(cleo)
    form = organiser.get(reverse("new_club")).context["form"]
    defaults = {field.name: field.value() for field in form if field.value()}
    organiser.post(reverse("new_club"), defaults | {"name": "Zatre Friends"})
    club = Club.objects.get()
    invite(club, ada, Invitee("Ben"))
    clubs.join(club, ben)
    league = leagues.started(ada, [ada, ben], club=club)
    solo = actions.open_tournament(club, ada, actions.Plan("Solo", **SOLO))
    actions.enter(solo.pk, ben)
    actions.start(solo.pk, ada)
    advanced(solo)
    paths = [f"/tournaments/{solo.pk}/", f"/leagues/{league.pk}/"]

    assert [api(cleo, "post", f"{path}entries").json().get("code") for path in paths] == ["not_invited"] * 2
    assert all("How to join the club" in stranger.get(path).text for path in paths)
    assert games_of(solo, cleo) == []

    admit_request(club, ada, create_request(club, cleo))

    assert all(api(cleo, "post", f"{path}entries").status_code < 300 for path in paths)
    assert len(games_of(solo, cleo)) == 1


@pytest.mark.parametrize(("fields", "expected"), [({}, True), ({"open": False}, False)])
def test_the_api_founds_an_open_club_unless_open_is_false(ada, fields, expected):
    api(ada, "post", "/clubs", {"name": "Ours", **fields})
    assert Club.objects.get().is_open == expected


@pytest.mark.parametrize(
    ("act", "expected_role", "expected_text"),
    [("admit", "member", "Welcome to Oslo Zatre"), ("decline", None, "declined your request")],
)
def test_a_visitor_asks_on_the_page_and_gets_the_answer_by_mail(club, ada, ben, act, expected_role, expected_text):
    organiser, visitor, request_path = browser_of(ada), browser_of(ben), reverse("request_to_join", args=[club.slug])
    assert request_path in visitor.get(club.get_absolute_url()).text

    assert "You have asked to join" in visitor.post(request_path, follow=True).text

    assert "* Ben" in only(collect(), "club", ada).text
    answer_path = reverse("answer_join_request", args=[club.slug, JoinRequest.objects.get().pk])
    assert answer_path in organiser.get(club.get_absolute_url()).text
    assert answer_path not in visitor.get(club.get_absolute_url()).text

    organiser.post(answer_path, {"act": act})

    (mail,) = collect()
    assert (mail.to, expected_text in mail.text, club.role_of(ben)) == (ben.email, True, expected_role)
    assert "no longer waiting" in organiser.post(answer_path, {"act": "admit"}, follow=True).text
    assert club.role_of(ben) == expected_role


def test_organisers_get_at_most_one_mail_an_hour(club, ada, ben, cleo):
    create_request(club, ben)
    assert kinds(collect()) == [("ada", "club")]

    for player in (ben, cleo, cleo):
        request_membership(club, player)

    assert collect() == []
    assert "* Ben\n* Cleo" in only(collect(timezone.now() + timedelta(minutes=61)), "club", ada).text


def test_a_player_asks_one_club_twice_a_week_and_ten_clubs_a_day(club, ada, ben, settings):
    settings.RATE_LIMITS = True
    for _ in range(2):
        decline_request(club, ada, create_request(club, ben))
    with pytest.raises(TooOften, match="2 times a week"):
        request_membership(club, ben)
    *other_clubs, last_club = [clubs.found_club(ada, f"Club {index}", is_open=False) for index in range(9)]
    for other_club in other_clubs:
        request_membership(other_club, ben)
    with pytest.raises(TooOften, match="10 clubs a day"):
        request_membership(last_club, ben)


def test_the_pending_requests_of_a_club_are_bounded(club, ben, cleo, monkeypatch):
    monkeypatch.setattr(join_requests, "MAX_PENDING_REQUESTS", 1)
    request_membership(club, ben)
    with pytest.raises(Conflict, match="Try again later"):
        request_membership(club, cleo)


@pytest.mark.parametrize("role", ["banned", "member"])
def test_a_player_with_a_role_cannot_ask(club, ben, role):
    club.memberships.create(player=ben, role=role)
    with pytest.raises(Conflict, match="cannot ask"):
        request_membership(club, ben)


def test_only_the_clubs_own_organisers_answer(club, ben, cleo):
    request_id = create_request(club, ben)
    with pytest.raises(Forbidden):
        admit_request(club, ben, request_id)
    with pytest.raises(Conflict):
        admit_request(clubs.found_club(cleo, "Other"), cleo, request_id)
    assert not ben.memberships.exists()


@pytest.mark.parametrize("answer_invitation", [clubs.join, clubs.decline])
def test_answering_an_invitation_ends_the_request(club, ada, ben, answer_invitation):
    request_membership(club, ben)
    invite(club, ada, Invitee("Ben"))
    answer_invitation(club, ben)
    assert not JoinRequest.objects.exists()


@pytest.mark.parametrize(
    "hide_club",
    [
        lambda club, organiser: clubs.change_club(club, organiser, club.name, is_open=False, members_only=True),
        lambda club, organiser: moderation.hide_club(club),
        lambda club, organiser: moderation.close_club(club, "Spam"),
    ],
    ids=["members only", "hidden", "closed"],
)
def test_a_club_that_is_not_public_has_no_requests(club, ada, ben, hide_club):
    request_membership(club, ben)

    hide_club(club, ada)

    assert browser_of(ben).post(reverse("request_to_join", args=[club.slug])).status_code == 404
    assert not JoinRequest.objects.exists()
    assert not any("Ben" in mail.text for mail in collect())


def test_a_request_is_exported_and_deleted_with_the_account(club, ben):
    request_membership(club, ben)

    (exported_request,) = json.loads(b"".join(export(ben, timezone.now())))["join_requests"]
    delete_account(ben)

    assert "Oslo Zatre" in exported_request.values()
    assert (JoinRequest.objects.count(), collect()) == (0, [])


def test_a_club_without_an_active_organiser_takes_no_requests(club, ada, ben):
    Player.objects.filter(pk=ada.pk).update(is_active=False)
    with pytest.raises(Conflict, match="cannot ask"):
        request_membership(club, ben)
