"""A hidden player's name in games and club invitations that she has not accepted, and the limits on her address."""

import pytest
from django.test import Client
from django.urls import reverse

from games import actions
from games.actions import Terms
from games.inbox.unread import read_unread
from games.lib.errors import Refused
from games.models import Seat
from games.players.accounts import add_player
from games.players.tokens import issue_token
from tests.mailing import answer, arrive, collect, only
from tournaments.clubs import actions as clubs
from tournaments.clubs.importing import Remark, admit
from tournaments.clubs.invitations import Invitee, invite
from tournaments.clubs.offline import add_offline_member, offer_account
from tournaments.clubs.preview import preview_of
from tournaments.files.roster import Person

ADDRESS = "g.s@example.org"


@pytest.fixture
def gerda(cleo):
    """In a members-only club with Cleo, and so hidden from Ada and Ben."""
    player = add_player("GerdaS", ADDRESS)
    player.display_name = "Gerda Schäfer"
    player.save()
    clubs.found_club(cleo, "Inner Circle", members_only=True).memberships.create(player=player, role="member")
    return player


def find_paths_naming_gerda(viewer, paths):
    client, headers = Client(), {}
    if viewer:
        client.force_login(viewer)
        headers = {"Authorization": f"Bearer {issue_token(viewer, 'test')}"}
    responses = {path: client.get(path, headers=headers) for path in paths}
    assert {response.status_code for response in responses.values()} == {200}
    return [path for path, response in responses.items() if b"gerda" in response.getvalue().lower()]


def get_game_paths(game):
    """The first is public. The others need a login."""
    return [game.get_absolute_url(), "/", f"/api/v1/games/{game.pk}", "/api/v1/games", reverse("export_data")]


@pytest.mark.slow
def test_a_challenge_names_a_hidden_player_to_outsiders_only_after_she_accepts(gerda, ada, cleo):
    game = actions.challenge(cleo, ["GerdaS", "Ada"], Terms())
    paths = get_game_paths(game)

    assert find_paths_naming_gerda(None, paths[:1]) == []
    assert find_paths_naming_gerda(ada, paths) == []
    assert find_paths_naming_gerda(cleo, paths) == paths
    assert "Gerda" not in only(collect(), "invitation", ada).text

    actions.accept(game.pk, gerda)

    assert find_paths_naming_gerda(None, paths[:1]) == paths[:1]


@pytest.mark.parametrize("is_declined", [False, True])
def test_a_stored_challenge_from_a_stranger_does_not_name_her(gerda, ada, ben, is_declined):
    game = actions.challenge(ada, ["Ben"], Terms())
    Seat.objects.filter(player=ben).update(player=gerda)
    if is_declined:
        actions.decline(game.pk, gerda)
        assert "Gerda" not in only(collect(), "cancelled", ada).text

    assert find_paths_naming_gerda(ada, get_game_paths(game)) == []
    assert find_paths_naming_gerda(None, get_game_paths(game)[:1]) == []


def test_muting_an_invited_address_does_not_identify_its_owner(gerda, ada):
    game = actions.challenge(ada, [ADDRESS], Terms())

    with pytest.raises(Refused, match="Choose one of your opponents"):
        actions.mute(game.pk, ada, 1)

    assert find_paths_naming_gerda(ada, get_game_paths(game)) == []


@pytest.mark.parametrize("role", ["invited", "declined", "banned"])
@pytest.mark.parametrize("invited_address", ["", ADDRESS])
def test_a_stored_club_invitation_does_not_name_her(gerda, ada, role, invited_address):
    club = clubs.found_club(ada, "Outer Circle")
    club.memberships.create(player=gerda, role=role, invited_address=invited_address)
    paths = [reverse(route, args=[club.slug]) for route in ("club", "organise_club", "export_members")]

    assert find_paths_naming_gerda(ada, paths) == []
    assert admit(club, ada, Person("Gerda Schäfer", "", 1)), "A roster must not confirm a guess at her name."


def test_a_club_invitation_names_her_to_an_organiser_who_may_see_her(gerda, cleo):
    club = clubs.found_club(cleo, "Outer Circle")
    invite(club, cleo, Invitee("GerdaS"))
    paths = [reverse(route, args=[club.slug]) for route in ("organise_club", "export_members")]

    assert find_paths_naming_gerda(cleo, paths) == paths


def test_a_challenge_by_mail_does_not_find_her_handle(gerda, ada, game):
    (error_mail,) = answer(only(collect(), "turn", ada), "challenge GerdaS")

    assert error_mail.to == ada.email
    assert "Nobody here is called “GerdaS”" in " ".join(error_mail.text.split())


@pytest.mark.parametrize("address", [ADDRESS, "unknown@example.org"])
def test_the_limit_on_invitations_to_an_address_ignores_whether_it_has_an_account(gerda, ada, address):
    for _ in range(4):
        actions.challenge(ada, [address], Terms())
    invite(clubs.found_club(ada, "Outer Circle"), ada, Invitee(address))

    with pytest.raises(Refused, match="enough invitations"):
        actions.challenge(ada, [address], Terms())


def test_accepted_challenges_by_address_do_not_count_towards_that_limit(gerda, ada):
    games = [actions.accept(actions.challenge(ada, [ADDRESS], Terms()).pk, gerda) for _ in range(6)]

    assert {game.status for game in games} == {"playing"}


def test_only_those_who_may_see_her_learn_that_her_address_is_taken(gerda, ada, cleo):
    outer_club, inner_club = clubs.found_club(ada, "Outer Circle"), gerda.memberships.get().club

    offer_account(outer_club, ada, add_offline_member(outer_club, ada, "Willi").username, ADDRESS)
    with pytest.raises(Refused, match="belongs to another player"):
        offer_account(inner_club, cleo, add_offline_member(inner_club, cleo, "Otto").username, ADDRESS)


def test_adding_her_address_by_mail_does_not_report_that_it_is_taken(gerda, ada, game):
    turn_mail = only(collect(), "turn", ada)
    arrive(turn_mail, turn_mail.reply("help").replace(ada.email.encode(), ADDRESS.encode(), 1))
    read_unread()

    mails = answer(only(collect(), "refused", ada), "confirm")

    assert ["One more step" in mail.text for mail in mails if mail.to == ada.email] == [True]


@pytest.mark.parametrize("address", [ADDRESS, "unknown@example.org"])
def test_a_roster_preview_does_not_confirm_a_guess_at_an_invitees_name(gerda, ada, address):
    club = clubs.found_club(ada, "Outer Circle")
    invite(club, ada, Invitee(address))
    guesses = [Person(name, address, 2, is_sharing=True) for name in ("Gerda Schäfer", "Erika Roth")]

    preview = preview_of(club, ada, [Person("Hans Roth", address, 1)], [Remark(2, "", "", each) for each in guesses])

    assert (preview.known, preview.offers) == (1, guesses)
