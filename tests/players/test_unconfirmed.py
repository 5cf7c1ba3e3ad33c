"""From a sign-up, perhaps with a typo, to a confirmed address or a lapse."""

from datetime import timedelta
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.utils import timezone

from games import actions
from games.jobs.sweep import sweep_all, sweep_now
from games.lib.errors import Refused
from games.models import Game
from games.outbox.delivery import deliver_due
from games.players.accounts import add_player, owner_of, player_named
from games.players.models import Player
from games.players.tokens import issue_token
from games.players.unconfirmed import LAPSES_AFTER
from tests.players.test_sign_up import sign_up
from tournaments.clubs.actions import found_club

PASSWORD = "ten-eleven-twelve"
RIGHT, TYPO = "kim@example.org", "kin@example.org"
MINUTE = timedelta(minutes=1)


def opens(login, password=PASSWORD):
    browser = Client()
    browser.post("/accounts/login/", {"login": login, "password": password})
    return get_user(browser).is_authenticated


def age(by):
    Player.objects.update(date_joined=timezone.now() - by)


def upgrade():
    name = "0008_verified_main_addresses"
    then = MigrationLoader(connection).project_state(("players", name)).apps
    import_module(f"games.players.migrations.{name}").clear_unverified(then, None)


def test_a_typo_is_corrected_from_the_next_page(client, mailed):
    assert "Correct the address" in sign_up(client, email=TYPO, display_name="Kim Lee").text
    stray = mailed()
    form = client.get("/accounts/signup/?correct").context["form"]
    assert [form[name].value() for name in ("username", "email", "display_name")] == ["Kim", TYPO, "Kim Lee"]
    sign_up(client, password1="another-one-now")
    assert "has been used, or is too old" in Client().post(stray).text
    client.post(mailed())
    assert get_user(client).mail_address == RIGHT
    assert opens("Kim", "another-one-now")
    assert (Player.objects.count(), EmailAddress.objects.count()) == (1, 1)


def test_in_another_browser_a_correction_needs_the_password(client, db):
    sign_up(client, email=TYPO)
    assert "is taken" in sign_up(Client(), password1="a-wrong-guess").text
    assert EmailAddress.objects.get().email == TYPO
    sign_up(Client(), username="kim")
    assert EmailAddress.objects.get().email == RIGHT


def test_a_login_offers_the_correction_too(client, db):
    sign_up(Client(), email=TYPO)
    client.post("/accounts/login/", {"login": "Kim", "password": PASSWORD})
    assert client.get("/accounts/signup/?correct").context["form"]["email"].value() == TYPO


@pytest.mark.slow
def test_guessing_the_password_by_signing_up_meets_the_limit_on_logins(client, db):
    sign_up(client, email=TYPO)
    for guess in range(5):
        sign_up(Client(), password1=f"a-wrong-guess-{guess}")
    assert "Too many" in sign_up(Client()).text


def test_a_confirmed_account_is_not_replaced(client, mailed):
    sign_up(client)
    Client().post(mailed(), {"password": PASSWORD})
    assert "is taken" in sign_up(client, email=TYPO).text


def test_a_typo_that_hits_an_account_looks_the_same_and_is_corrected(client, ada, mailed):
    assert "Correct the address" in sign_up(client, email=ada.email).text
    sign_up(client)
    client.post(mailed())
    assert get_user(client).username == "Kim"


@pytest.mark.parametrize("path", ["/accounts/login/code/", "/accounts/password/reset/"])
def test_the_owner_of_the_mistyped_address_gets_no_way_in(client, mailed, path):
    sign_up(client, email=TYPO)
    Client().post(path, {"email": TYPO})
    assert mailed().endswith("/accounts/signup/")


def test_the_owner_of_the_mistyped_address_can_sign_up_at_once(client, mailed):
    sign_up(client, email=TYPO)
    stray, owner = mailed(), Client()
    sign_up(owner, username="Kin", email=TYPO, password1="the-owners-own")
    owner.post(mailed())
    assert get_user(owner).username == "Kin"
    assert "belongs to another player" in Client().post(stray).text
    sign_up(client)
    client.post(mailed())
    assert get_user(client) == owner_of(RIGHT)


@pytest.mark.parametrize("chosen", ["", "the-owners-own"])
def test_a_confirmation_elsewhere_ends_the_first_password(client, mailed, chosen):
    sign_up(client, email=TYPO)
    link, owner = mailed(), Client()
    assert 'type="password"' in owner.get(link).text
    assert 'type="password"' not in client.get(link).text
    owner.post(link, {"password": chosen})
    assert get_user(owner).mail_address == TYPO
    assert not opens("Kim")
    assert opens("Kim", chosen) == bool(chosen)
    client.post(link)
    assert get_user(client).is_anonymous


def test_on_a_second_device_the_same_password_is_kept(client, mailed):
    sign_up(client)
    link, phone = mailed(), Client()
    assert "too short" in phone.post(link, {"password": "ten"}).text
    assert owner_of(RIGHT) is None
    phone.post(link, {"password": PASSWORD})
    assert opens(RIGHT)


def test_nobody_finds_an_unconfirmed_account(client, ada, mailed):
    sign_up(client)
    link = mailed()
    assert Client().get("/players/Kim/").status_code == 404
    with pytest.raises(Refused, match="Nobody here is called"):
        actions.challenge(ada, ["Kim"], actions.Terms())
    api = Client(headers={"Authorization": f"Bearer {issue_token(ada, 'test')}"})
    refusal = api.post("/api/v1/games", {"rules": "card", "opponents": ["Kim"]}, "application/json")
    assert refusal.json()["code"] == "unknown_player"
    organiser, club = Client(), found_club(ada, "Home Club")
    organiser.force_login(ada)
    assert "Nobody here is called" in organiser.post(f"/clubs/{club.slug}/invite/", {"people": "Kim"}).text
    assert club.memberships.count() == 1
    assert player_named("Kim") is None
    client.post(link)
    assert Client().get("/players/Kim/").status_code == 200


def test_it_lapses_and_frees_its_name(client, ada):
    sign_up(client)
    actions.challenge(ada, ["guest@example.org", "bot-easy"], actions.Terms())
    age(LAPSES_AFTER - MINUTE)
    sweep_now()
    assert Player.objects.count() == 4
    age(LAPSES_AFTER)
    sweep_now()
    assert Player.objects.count() == 3
    assert add_player("Kim", RIGHT).username == "Kim"


def test_a_new_link_gets_its_full_time(client, db):
    sign_up(client)
    age(LAPSES_AFTER - MINUTE)
    assert not opens("Kim")
    sweep_all(timezone.now() + LAPSES_AFTER - MINUTE)
    assert Player.objects.exists()
    sweep_all(timezone.now() + LAPSES_AFTER)
    assert not Player.objects.exists()


def test_a_stored_one_that_was_challenged_gets_no_game_mail_and_lapses(ada, ben, mailoutbox):
    game = actions.challenge(ada, ["Ben"], actions.Terms())
    EmailAddress.objects.filter(user=ben).update(verified=False)
    upgrade()
    age(LAPSES_AFTER)
    deliver_due()
    sweep_all()
    assert [mail.to for mail in mailoutbox] == [[ada.email]]
    assert Game.objects.get(pk=game.pk).status == Game.Status.CANCELLED
    assert Player.objects.get(pk=ben.pk).is_former
    assert add_player("Ben", ben.email).pk != ben.pk


def test_a_stored_one_can_still_confirm(client, ben, mailed):
    ben.set_password(PASSWORD)
    ben.save()
    EmailAddress.objects.update(verified=False)
    upgrade()
    client.post("/accounts/login/", {"login": ben.email, "password": PASSWORD})
    client.post(mailed())
    assert get_user(client).mail_address == ben.email
    assert opens("Ben")


def test_a_stored_player_with_an_unverified_main_address_keeps_the_account(ada, ben):
    EmailAddress.objects.update(verified=False)
    EmailAddress.objects.create(user=ada, email="ada@work.example", verified=True)
    Player.objects.update(last_login=timezone.now())
    upgrade()
    age(LAPSES_AFTER)
    sweep_now()
    assert [player_named(name).mail_address for name in ("Ada", "Ben")] == ["ada@work.example", ""]
    assert EmailAddress.objects.get(primary=True).email == "ada@work.example"
