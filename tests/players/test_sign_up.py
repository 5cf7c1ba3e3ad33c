import pytest
from django.contrib.auth import get_user

from games import actions
from games.players.accounts import owner_of
from games.players.models import Player


def sign_up(client, **details):
    usual = {"username": "Kim", "email": "kim@example.org", "password1": "ten-eleven-twelve"}
    return client.post("/accounts/signup/", usual | details, follow=True)


def test_an_account_opens_once_its_address_is_confirmed(client, mailed, mailoutbox):
    assert "Open the trial mailbox" in sign_up(client, time_zone="Europe/Oslo", display_name="Kim Lee").text
    link = mailed()
    assert f'href="{link}"' in mailoutbox[-1].alternatives[0].content
    client.get(link)
    assert get_user(client).is_anonymous
    client.post(link)
    kim = owner_of("kim@example.org")
    assert get_user(client) == kim
    assert (kim.introduction, kim.time_zone) == ("Kim Lee (Kim)", "Europe/Oslo")


def test_links_in_account_mails_use_the_public_address(client, mailed, settings):
    settings.TRIAL_MODE, settings.SITE_URL = False, "https://zatre.example.org"
    sign_up(client)
    assert mailed().startswith("https://zatre.example.org/accounts/confirm-email/")


@pytest.mark.parametrize(
    ("name", "reason"),
    [("ADA", "taken"), ("Ａda", "taken"), ("bot-kim", "reserved"), ("Guest-1", "reserved"), ("k@m", "one word")],
)
def test_a_name_that_cannot_be_had(client, ada, name, reason):
    assert reason in sign_up(client, username=name).context["form"].errors["username"][0]
    assert Player.objects.count() == 1


def test_only_its_owner_learns_that_an_address_is_taken(client, ada, mailed):
    assert "Check your mail" in sign_up(client, email="ada@example.org").text
    assert mailed("(already has an account)")
    assert Player.objects.count() == 1


def test_a_guest_who_signs_up_finds_the_invitation(client, ada, mailed):
    game = actions.challenge(ada, ["kim@example.org"], actions.Terms())
    sign_up(client)
    home = client.post(mailed(), follow=True)
    assert [row.seen.id for row in home.context["invitations"]] == [game.pk]
