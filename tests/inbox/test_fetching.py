import ssl
from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.clocks.outages.models import Cause, Pulse
from games.inbox.models import Bookmark, Incoming
from games.inbox.transport import mailbox
from games.inbox.transport.fetching import fetch_once
from games.inbox.unread import read_unread
from tests.live.mail_servers import Dovecot, nested
from tests.mailing import collect, only
from tests.playing import fresh
from zatre_site import environment


@pytest.fixture(scope="module")
def server():
    running = Dovecot()
    running.start()
    yield running
    running.remove()


@pytest.fixture
def account_at(monkeypatch, settings):
    def configure(url):
        monkeypatch.setenv("IMAP_URL", url)
        settings.IMAP, settings.MAIL_COMES_BY = environment.imap(), "fetching"
        return mailbox.Account(**settings.IMAP)

    return configure


@pytest.fixture
def account(server, account_at, db):
    with server.open() as client:
        client.uid("STORE", "1:*", "+FLAGS", r"\Deleted")
        client.expunge()
    return account_at(server.url())


@pytest.fixture
def turn(game):
    return only(collect(), "turn")


def test_an_opened_reply_counts_from_when_the_mailbox_got_it(server, account, game, turn):
    start = timezone.now()
    arrival = start.replace(microsecond=0) - timedelta(hours=1)
    server.put(turn.reply(turn.example), r"\Seen", arrival)

    assert (fetch_once(account), fetch_once(account)) == (1, 0)
    assert Incoming.objects.get().received_at == arrival
    assert Pulse.objects.get(cause=Cause.FETCHING).at >= start
    read_unread()
    assert fresh(game).turn == 2


def test_other_mail_stays_untouched_is_looked_at_once_and_blocks_nothing(server, account, turn, monkeypatch):
    server.put(b"From: a@example.org\r\nTo: zatre@localhost\r\n\r\nMinutes", r"\Deleted")
    server.put(b"From: a@example.org\r\nTo: zatre+guess@localhost\r\nPrecedence: bulk\r\n\r\nNews")
    server.put(turn.reply(turn.example))

    assert fetch_once(account) == 1
    assert (server.numbers("UNSEEN"), server.numbers("SEEN")) == ([1, 2], [3])
    monkeypatch.setattr(mailbox, "cover_of", None)
    assert fetch_once(account) == 0


@pytest.mark.slow
@pytest.mark.parametrize("content", [nested(30), b"\r\n" + (b"x" * 998 + b"\r\n") * 11_000], ids=["deep", "large"])
def test_a_reply_past_the_limits_plays_nothing_and_is_answered(server, account, game, turn, content):
    server.put(f"From: {turn.to}\r\nTo: {turn.reply_to}\r\nSubject: {turn.example}\r\n".encode() + content)

    assert fetch_once(account) == 1
    read_unread()

    (explanation,) = collect()
    assert (explanation.to, fresh(game).turn) == (turn.to, 1)
    assert "too large for us to read" in explanation.text


@pytest.mark.parametrize("header", ["Delivered-To", "X-Original-To", "Cc"])
def test_the_token_and_the_null_sender_are_taken_from_the_headers(server, account, turn, header):
    server.put(f"Return-Path: <>\r\n{header}: {turn.reply_to.upper()}\r\nFrom: {turn.to}\r\n\r\nAway".encode())

    assert fetch_once(account) == 1
    assert Incoming.objects.get().has_null_sender


def test_a_bounce_at_the_bare_address_finds_its_mail(server, account, turn):
    head = f"From: MAILER-DAEMON@example.org\r\nTo: zatre@localhost\r\nX-Failed-Recipients: {turn.to}\r\n\r\n"
    for message_id in ("<someone-elses@example.org>", turn.message["Message-ID"]):
        server.put(f"{head}550 5.1.1 Unknown\r\n\r\nMessage-ID: {message_id}\r\n".encode())

    assert fetch_once(account) == 1
    assert Incoming.objects.get().answers.message_id == turn.message["Message-ID"]
    assert server.numbers("UNSEEN") == [1]


def test_a_mail_that_could_not_be_stored_is_taken_next_time_and_once(server, account, turn, monkeypatch):
    server.put(turn.reply(turn.example))
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr("games.inbox.receiving.receive", None)
        fetch_once(account)
    assert (server.numbers("UNSEEN"), Pulse.objects.filter(cause=Cause.FETCHING).exists()) == ([1], False)

    assert fetch_once(account) == 1
    Bookmark.objects.all().delete()
    fetch_once(account)
    assert Incoming.objects.count() == 1


@pytest.mark.parametrize("scheme", ["imaps", "imap+tls"])
def test_the_certificate_is_verified(server, account, account_at, monkeypatch, scheme):
    with pytest.raises(ssl.SSLCertVerificationError):
        fetch_once(account_at(server.url(scheme)))

    monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
    assert fetch_once(account_at(server.url(scheme))) == 0


@pytest.mark.parametrize("url", ["imaps://host", "pop3://a:secret@host", "imaps://a:secret/x@host"])
def test_an_unusable_address_is_named_but_not_shown(account_at, url):
    with pytest.raises(ImproperlyConfigured, match="IMAP_URL") as refusal:
        account_at(url)
    assert "secret" not in str(refusal.value)


@pytest.mark.slow
def test_check_mail_names_the_step_at_which_a_mailbox_fails(server, account, account_at, monkeypatch):
    monkeypatch.setattr("games.management.base.SiteCommand.needs_database", False)
    urls = {
        "IMAP TLS": server.url("imaps"),
        "IMAP login": server.url().replace("p%40ss", "wrong"),
        "IMAP folder": f"{server.url()}/Nowhere",
        "arrival": server.url(),
    }
    for step, url in urls.items():
        account_at(url)
        with pytest.raises(CommandError, match=f"“{step}” failed"):
            call_command("check_mail", "--wait=1")

    monkeypatch.setattr("django.core.mail.EmailMessage.send", lambda mail: server.put(mail.message().as_bytes()))
    with pytest.raises(CommandError, match="“stored” failed"):
        call_command("check_mail", "--wait=1")
