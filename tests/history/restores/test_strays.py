"""Replies to mail that a restore has lost."""

import smtplib
from base64 import b64encode
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from games.inbox.models import Incoming
from games.inbox.receiving import receive_for
from games.inbox.transport import mailbox
from games.inbox.transport.fetching import fetch_once
from games.outbox.addresses import reply_address
from games.outbox.models import new_token
from tests.live.mail_servers import Dovecot
from tests.live.post import send
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh
from zatre_site import environment

LOST = reply_address(new_token())
EXPLAINED = [("ada", "refused")]


def stray(sender="ada@example.org", to=LOST, headers=""):
    return f"From: {sender}\r\nTo: {to}\r\n{headers}\r\n3/5 M50 down\r\n".encode()


def after(raw, to=LOST, **options):
    receive_for([to], raw, **options)
    return collect()


def test_it_is_explained_once_a_day_for_14_days(game, rewind, time_machine, settings):
    settings.RATE_LIMITS = False
    time_machine.move_to("2027-05-04T23:00Z", tick=False)
    rewind()
    mail = only(after(stray()), "refused")
    assert f"Game {game.pk} is at move 1. It is your turn." in mail.text
    assert (fresh(game).turn, Incoming.objects.count()) == (1, 0)
    assert "Example" in only(answer(mail, "games"), "answer").text

    for hours, expected in [(0, []), (23, []), (1, EXPLAINED), (12 * 24 - 1, EXPLAINED), (25, [])]:
        time_machine.shift(timedelta(hours=hours))
        assert kinds(after(stray())) == expected, hours


def test_only_a_person_at_a_verified_address_is_answered(ada, ben, rewind):
    assert after(stray()) == [], "before any restore"
    rewind()
    EmailAddress.objects.create(user=ada, email="typo@example.org", verified=False)
    ben.is_active = False
    ben.save()

    assert after(stray("typo@example.org")) == after(stray("nobody@example.org")) == after(stray(ben.email)) == []
    assert after(stray(headers="Auto-Submitted: auto-replied\r\n")) == after(stray(), has_null_sender=True) == []
    assert after(stray(), to="zatre+abc@example.org") == []
    assert kinds(after(stray(), to="zatre@localhost")) == [("ada", "answer")], "her games, as at any time"
    assert kinds(after(stray("ADA@example.org"))) == EXPLAINED


@pytest.mark.slow
def test_by_smtp(smtp_port, ada, rewind, time_machine):
    with pytest.raises(smtplib.SMTPRecipientsRefused):
        send(smtp_port, ada.email, LOST, stray())
    rewind()
    send(smtp_port, ada.email, LOST, stray())
    assert kinds(collect()) == EXPLAINED

    with pytest.raises(smtplib.SMTPRecipientsRefused):
        send(smtp_port, ada.email, "zatre+abc@example.org", stray())
    time_machine.move_to(timezone.now() + timedelta(days=14))
    with pytest.raises(smtplib.SMTPRecipientsRefused):
        send(smtp_port, ada.email, LOST, stray())


def test_by_a_webhook_that_names_the_address_only_in_the_envelope(ada, rewind, client, settings):
    rewind()
    secret = "zatre:sixteen-letters-or-more"
    settings.MAIL_PROVIDER, settings.ANYMAIL = "postmark", {"WEBHOOK_SECRET": secret}
    payload = {"RawEmail": stray(to="club@example.org").decode(), "OriginalRecipient": LOST}
    headers = {"Authorization": f"Basic {b64encode(secret.encode()).decode()}"}

    assert client.post("/mail/inbound/", payload, "application/json", headers=headers).status_code == 200
    assert kinds(collect()) == EXPLAINED


def test_by_imap(ada, rewind, monkeypatch):
    rewind()
    server = Dovecot()
    server.start()
    try:
        monkeypatch.setenv("IMAP_URL", server.url())
        server.put(stray())
        server.put(stray())
        fetch_once(mailbox.Account(**environment.imap()))
    finally:
        server.remove()
    assert kinds(collect()) == EXPLAINED
