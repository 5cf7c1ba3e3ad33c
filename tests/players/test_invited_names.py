"""An invited person plays under the typed name, and an address that never answers is deleted."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from games import actions
from games.jobs import sweep
from games.players.accounts import add_player, owner_of
from games.players.models import INVITATION_RETENTION, Player
from tests.mailing import answer, collect, only
from tests.playing import start_game
from tournaments import actions as tournaments
from tournaments.clubs import actions as clubs
from tournaments.clubs import importing, offline
from tournaments.clubs.invitations import Invitee, invite

ADDRESS = "gerda.schaefer1952@example.org"


@pytest.fixture
def club(ada):
    return clubs.found_club(ada, "Zatre Friends")


def challenge_on_page(client, club, ada, typed):
    client.post("/games/new/", {"rules": "card", "opponents": typed, "hours_per_move": 48, "bank_hours": 0})


def challenge_by_action(client, club, ada, typed):
    actions.challenge(ada, [typed], actions.Terms())


def challenge_by_mail(client, club, ada, typed):
    start_game(ada, add_player("Ben", "ben@example.org"))
    return answer(only(collect(), "turn"), f"challenge {typed}")


def invite_on_page(client, club, ada, typed):
    client.post(f"/clubs/{club.slug}/invite/", {"people": typed})


def invite_by_roster(client, club, ada, typed):
    importing.invite_all(club, ada, importing.read_source(typed.encode()).people)


INVITERS = [challenge_on_page, challenge_by_action, challenge_by_mail, invite_on_page, invite_by_roster]


def accept_invitation(mails):
    (invitation,) = [mail for mail in mails if mail.to == ADDRESS]
    answer(invitation, "accept")
    return owner_of(ADDRESS)


@pytest.mark.parametrize("send_invitation", INVITERS)
@pytest.mark.parametrize("name", ["Gerda Schäfer", '"Schäfer, Gerda"'])
def test_the_typed_name_is_used(client, club, ada, send_invitation, name):
    client.force_login(ada)
    gerda = accept_invitation(send_invitation(client, club, ada, f"{name} <{ADDRESS}>") or collect())

    assert (gerda.username, gerda.display_name) == ("GerdaSchäfer", "Gerda Schäfer")


@pytest.mark.parametrize("send_invitation", [challenge_on_page, invite_on_page, invite_by_roster])
@pytest.mark.parametrize("typed", [ADDRESS, f'"{ADDRESS}" <{ADDRESS}>', f"Gerda.Schaefer1952 <{ADDRESS}>"])
def test_no_name_is_made_from_the_address(client, club, ada, send_invitation, typed):
    client.force_login(ada)
    gerda = accept_invitation(send_invitation(client, club, ada, typed) or collect())

    assert (gerda.username, gerda.display_name) == (f"Player{gerda.pk}", "")


def test_the_name_comes_from_the_accepted_challenge(ada, ben):
    actions.challenge(ben, [f"Wrong Name <{ADDRESS}>"], actions.Terms())
    collect()
    actions.challenge(ada, [f"Gerda Schäfer <{ADDRESS}>"], actions.Terms())

    assert accept_invitation(collect()).username == "GerdaSchäfer"


@pytest.mark.parametrize("send_invitation", [challenge_by_action, invite_by_roster])
def test_the_invitation_page_lets_the_guest_choose_a_name(client, club, ada, send_invitation):
    send_invitation(client, club, ada, f"Gerda Schäfer <{ADDRESS}>")
    path = re.search(r"/(?:games|clubs)/\S+/invitation/\S+/", only(collect(), "invitation").text)[0]
    assert 'value="Gerda Schäfer"' in client.get(path).text

    client.post(path, {"answer": "accept", "name": "Oma Gerda"})

    assert owner_of(ADDRESS).username == "OmaGerda"


def find_tables_containing(text):
    return [model._meta.label for model in apps.get_models() if text in str(list(model.objects.values_list()))]


def sweep_at(moment):
    with time_machine.travel(moment):
        sweep.sweep_all(moment)


@pytest.mark.slow
def test_an_unanswered_address_is_deleted_everywhere(client, club, ada):
    challenge_by_mail(client, club, ada, f"Gerda Schäfer <{ADDRESS}>")
    invite(club, ada, Invitee(ADDRESS, "Gerda Schäfer"))
    offline.offer_account(club, ada, offline.add_offline_member(club, ada, "Willi Alt").username, ADDRESS)
    collect()
    deadline = timezone.now() + INVITATION_RETENTION

    sweep_at(deadline - timedelta(days=1))
    assert {"players.Player", "tournaments.Membership", "games.Seat"} <= set(find_tables_containing(ADDRESS))

    sweep_at(deadline + timedelta(days=1))
    assert find_tables_containing(ADDRESS) + find_tables_containing("Schäfer") == []


def test_expiry_does_not_reveal_an_account_and_keeps_refusals(club, ada, ben):
    game = actions.challenge(ada, [ben.email], actions.Terms())
    for address in (ben.email, "declined@example.org", "unsubscribed@example.org"):
        invite(club, ada, Invitee(address))
    clubs.decline(club, Player.objects.get(guest_address="declined@example.org"))
    Player.objects.filter(guest_address="unsubscribed@example.org").update(is_unsubscribed=True)

    sweep_at(timezone.now() + INVITATION_RETENTION + timedelta(days=1))

    assert (club.role_of(ben), game.seats.get(player=ben).invited_address) == (None, "removed@address.invalid")
    assert Player.objects.filter(kind="guest").count() == 2


def test_a_new_handle_replaces_the_old_one_in_logs(client, club, ada):
    gerda = clubs.join(club, add_player("GerdaSchaefer1952", ADDRESS))
    tournament = tournaments.open_tournament(club, ada, tournaments.Plan("Cup", 1))
    tournaments.enter_member(tournament.pk, ada, gerda.username)
    client.force_login(gerda)

    client.post("/settings/", {"username": "Gerda", "time_zone": "UTC", "wants_receipts": "on"})

    assert list(tournament.log.filter(facts__has_key="name").values_list("facts__name", flat=True)) == ["Gerda"]


@pytest.mark.parametrize("name", ["", "Gerda Schäfer"])
def test_a_game_invitation_names_the_guest_as_accepting_will(ada, name):
    actions.challenge(ada, [f"{name} <{ADDRESS}>".strip()], actions.Terms())
    invitation = only(collect(), "invitation")

    gerda = accept_invitation([invitation])

    assert f"others see you as {gerda.get_full_name()}," in invitation.text


@pytest.mark.parametrize("name", ["", "Gerda Schäfer"])
def test_only_a_guest_without_a_name_is_welcomed_with_the_settings_link(club, ada, name):
    invite(club, ada, Invitee(ADDRESS, name))

    welcome = only(answer(only(collect(), "invitation"), "accept"), "welcome")

    assert ("choose your own name" in welcome.text) == (not name)
