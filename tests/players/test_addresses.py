"""Only a verified address opens an account, and the main one hears of every change."""

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.test import Client

from games.outbox.delivery import deliver_due
from games.players.adapter import ACCOUNT_MAILS

PASSWORD = "ten-eleven-twelve"
NEW = {"password1": "two-times-two", "password2": "two-times-two"}
OTHER = "ada@work.example"


@pytest.fixture
def manage(client, ada):
    ada.set_password(PASSWORD)
    ada.save()
    client.force_login(ada)
    return lambda action, address=OTHER: client.post("/accounts/email/", {"email": address, f"action_{action}": ""})


@pytest.fixture
def told(mailoutbox):
    """What Ada's first address has got since the last look."""

    def read():
        deliver_due()
        bodies = [mail.body for mail in mailoutbox if mail.to == ["ada@example.org"]]
        mailoutbox.clear()
        return " ".join(" ".join(bodies).split())

    return read


@pytest.mark.parametrize("path", ["/accounts/login/code/", "/accounts/password/reset/"])
@pytest.mark.parametrize("typed", [OTHER, OTHER.upper()])
def test_an_unverified_address_gets_no_code_and_no_reset(manage, mailed, mailoutbox, path, typed):
    manage("add")
    Client().post(path, {"email": typed})
    assert mailed().endswith("/accounts/signup/")
    assert "No account" in mailoutbox[-1].subject


def test_an_unverified_address_is_no_login_name(manage):
    manage("add")
    other = Client()
    other.post("/accounts/login/", {"login": OTHER, "password": PASSWORD})
    assert get_user(other).is_anonymous


def test_an_unverified_address_cannot_become_the_main_one(manage, ada):
    manage("remove", ada.email)
    manage("add")
    manage("primary")
    ada.refresh_from_db()
    assert ada.mail_address == "ada@example.org"
    assert EmailAddress.objects.get(primary=True).verified


def test_whoever_reads_a_mistyped_further_address_cannot_confirm_it(manage, mailed):
    manage("add")
    page = Client().post(mailed(), follow=True)
    assert "log in as Ada" in page.text
    assert not EmailAddress.objects.get(email=OTHER).verified


def test_the_main_address_hears_of_each_step(manage, mailed, told, ada, client):
    manage("add")
    link = mailed()
    assert f"{OTHER} has been added" in told()
    client.post(link)
    assert f"{OTHER} has been confirmed" in told()
    ada.refresh_from_db()
    assert ada.check_password(PASSWORD)
    manage("remove")
    assert f"{OTHER} has been removed" in told()


def test_an_intruder_who_is_quick_cannot_divert_the_news(manage, told):
    manage("add")
    EmailAddress.objects.update(verified=True)
    manage("primary")
    manage("remove", "ada@example.org")
    news = told()
    assert f"{OTHER} has been added" in news
    assert f"now goes to {OTHER}" in news


def test_a_changed_password_is_told_whatever_the_limits_and_wishes(client, manage, ada, told):
    ada.is_unsubscribed = True
    ada.save()
    assert ACCOUNT_MAILS.allows(ada.email, ACCOUNT_MAILS.most)
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD} | NEW)
    assert "The password of your account, Ada, has been changed" in told()


def test_a_first_password_is_told(client, ada, told):
    client.force_login(ada)
    client.post("/accounts/password/set/", NEW)
    assert "has been changed" in told()


def test_a_reset_through_another_address_is_told_to_the_main_one(client, ada, mailed, told):
    EmailAddress.objects.create(user=ada, email=OTHER, verified=True)
    client.post("/accounts/password/reset/", {"email": OTHER})
    client.post(client.get(mailed()).url, NEW)
    assert "has been changed" in told()
