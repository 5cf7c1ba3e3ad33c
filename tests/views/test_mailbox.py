import pytest

from games.inbox.models import Incoming
from games.inbox.unread import read_unread
from games.outbox import trial
from games.outbox.delivery import deliver_due
from tests.mailing import use_trial_mailbox
from tests.playing import a_legal_move, fresh


@pytest.fixture
def number(settings, tmp_path, client, game):
    """Of the mail for Ada's first turn."""
    use_trial_mailbox(settings, tmp_path)
    client.defaults["HTTP_HOST"] = "localhost:8000"
    deliver_due()
    return next(each for each in trial.numbers() if trial.read(each)["X-Zatre-Turn"])


def paths(number):
    return ["/mailbox/", *(f"/mailbox/{number}/{rest}" for rest in ("", "html/", "replied/1/", "since/1/"))]


def reply(client, number, words):
    waiting = client.post(f"/mailbox/{number}/", {"words": words}).url
    assert "Waiting for the answer" in client.get(waiting).text
    read_unread()
    deliver_due()
    return client.get(waiting, follow=True)


def test_a_reply_plays_the_move_and_the_receipt_opens(client, game, number):
    page = reply(client, number, a_legal_move(game))
    assert fresh(game).turn == 2
    assert b"\r\n> " in bytes(Incoming.objects.get().raw)
    assert page.context["envelope"].to == "ada@example.org"
    assert [each.to for each in page.context["newer"]] == ["ben@example.org"]


def test_the_quoted_example_is_not_played(client, game, number):
    assert "holds no move" in reply(client, number, "Hello").context["text"]
    assert fresh(game).turn == 1


@pytest.mark.parametrize("words", ["", "x" * 5001])
def test_an_empty_or_endless_reply_is_not_sent(client, number, words):
    assert client.post(f"/mailbox/{number}/", {"words": words}).status_code == 422
    assert not Incoming.objects.exists()


def test_the_list_is_filtered_by_recipient(client, number):
    assert number in [each.number for each in client.get("/mailbox/?to=ADA@example.org").context["page"]]
    assert number not in [each.number for each in client.get("/mailbox/?to=ben@example.org").context["page"]]


def test_a_mail_is_sandboxed_and_its_links_leave_the_frame(client, number):
    response = client.get(f"/mailbox/{number}/html/")
    assert response["Content-Security-Policy"].startswith("sandbox ")
    assert "frame-src 'self'" in client.get(f"/mailbox/{number}/")["Content-Security-Policy"]
    assert '<base target="_top">' in response.text


@pytest.mark.parametrize("missing", [1, "9" * 400])
def test_a_mail_that_is_not_there(client, number, missing):
    assert {client.get(path).status_code for path in paths(missing)[1:]} == {404}


@pytest.mark.parametrize(
    "meta",
    [
        {"HTTP_FORWARDED": "for=192.0.2.1"},
        {"HTTP_X_FORWARDED_FOR": "192.0.2.1"},
        {"HTTP_X_FORWARDED_PROTO": "https"},
        {"HTTP_X_REAL_IP": "192.0.2.1"},
        {"HTTP_VIA": "1.1 proxy"},
        {"REMOTE_ADDR": "192.0.2.1"},
        {"REMOTE_ADDR": ""},
        {"HTTP_HOST": "testserver"},
    ],
)
def test_only_a_direct_local_request_gets_in(client, number, meta):
    assert {client.get(path, **meta).status_code for path in paths(number)} == {403}
    assert client.post(f"/mailbox/{number}/", {"words": "accept"}, **meta).status_code == 403


def test_a_real_site_has_no_mailbox(client, number, settings):
    assert "/mailbox/" in client.get("/").text
    settings.HAS_TRIAL_MAILBOX = False
    assert {client.get(path).status_code for path in paths(number)} == {404}
    assert "/mailbox/" not in client.get("/").text
