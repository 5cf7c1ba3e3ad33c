import pytest
from django.contrib.auth import get_user

from games.players.accounts import owner_of

PASSWORD = "ten-eleven-twelve"


@pytest.mark.parametrize("login", ["Ada", "ada", "ADA@example.org"])
def test_by_password(client, ada, login):
    ada.set_password(PASSWORD)
    ada.save()
    assert "do not go together" in client.post("/accounts/login/", {"login": login, "password": "wrong"}).text
    client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    assert get_user(client) == ada


def test_by_mailed_code(client, ada, mailed):
    page = client.post("/accounts/login/code/", {"email": "ada@example.org"}, follow=True)
    assert "We have written to ada@example.org" in page.text
    client.post("/accounts/login/code/confirm/", {"code": "WRONG"})
    assert get_user(client).is_anonymous
    client.post("/accounts/login/code/confirm/", {"code": mailed(r"Your code is (\S+)")})
    assert get_user(client) == ada


def test_an_unknown_address_is_pointed_to_sign_up(client, mailed):
    client.post("/accounts/login/code/", {"email": "kim@example.org"})
    assert mailed().endswith("/accounts/signup/")


def test_a_reset_gives_even_a_player_without_a_password_one(client, ada, mailed):
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    link = mailed()
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert get_user(client).check_password(PASSWORD)
    assert client.get(link, follow=True).context["token_fail"]


def test_a_second_address_counts_once_confirmed(client, ada, mailed):
    client.force_login(ada)
    page = client.post("/accounts/email/", {"email": "ada@work.example", "action_add": ""}, follow=True)
    assert "not verified" in page.text
    assert owner_of("ada@work.example") is None
    client.post(mailed())
    client.post("/accounts/email/", {"email": "ada@work.example", "action_primary": ""})
    assert owner_of("ada@work.example").mail_address == "ada@work.example"


def test_asking_too_often_gets_our_own_page(client, ada):
    answers = [client.post("/accounts/password/reset/", {"email": "ada@example.org"}) for _ in range(6)]
    assert answers[-1].status_code == 429
    assert "Too many tries" in answers[-1].text
