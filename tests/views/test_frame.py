import re

import pytest
from django.test import Client
from django.views import defaults

PAGES = ["/", "/rules/", "/archive/", "/players/Ada/", "/games/new/", "/settings/"]
ACCOUNT_PAGES = ["login", "signup", "logout", "login/code", "email", "password/set", "password/reset", "confirm-email"]


@pytest.mark.parametrize("is_logged_in", [False, True])
@pytest.mark.parametrize("path", [*PAGES, *(f"/accounts/{name}/" for name in ACCOUNT_PAGES)])
@pytest.mark.slow
def test_a_page_has_the_frame_one_heading_and_no_inline_code(client, ada, game, path, is_logged_in):
    if is_logged_in:
        client.force_login(ada)
    response = client.get(path, follow=True)
    assert response.status_code == 200
    assert "This server is unofficial" in response.text
    assert response.text.count("<h1") == 1
    assert not re.search(r"<style|<script(?![^>]* src=)|\s(style|on[a-z]+)=", response.text)


def test_an_unknown_address(client, db):
    response = client.get("/nowhere/")
    assert response.status_code == 404
    assert "There is no page at this address." in response.text


def test_a_form_without_its_token(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "That form has expired" in response.text


@pytest.mark.parametrize(
    ("method", "path", "allowed"), [("GET", "/settings/tokens/", "POST"), ("POST", "/rules/", "GET, HEAD")]
)
def test_a_wrong_method(client, ada, method, path, allowed):
    client.force_login(ada)
    response = client.generic(method, path)
    assert (response.status_code, response["Allow"]) == (405, allowed)
    assert "use its button" in response.text


def test_a_foreign_host(client, db):
    response = client.get("/", headers={"host": "elsewhere.example"})
    assert response.status_code == 400
    assert "We could not read that request" in response.text


def test_the_server_error_page_needs_no_database(rf):
    assert "Something broke on our side" in defaults.server_error(rf.get("/")).text


@pytest.mark.parametrize(
    ("path", "way_on"),
    [("password/reset/key/1-x", "/accounts/password/reset/"), ("password/reset/key/done", "/"), ("inactive", "/")],
)
def test_an_account_page_without_a_form_offers_a_way_on(client, db, path, way_on):
    assert f'<a class="button" href="{way_on}">' in client.get(f"/accounts/{path}/").text
