"""The listener's cap on connections, and its patience."""

import smtplib
import threading
from contextlib import ExitStack, closing

import pytest
from django.utils import timezone

from games.clocks.outages.grace import grace_until
from games.inbox.models import Incoming
from games.inbox.transport import listener
from tests.mailing import collect, only

pytestmark = pytest.mark.slow


@pytest.fixture
def turn(smtp_port, game):
    return only(collect(), "turn")


@pytest.fixture
def connect(smtp_port, turn, monkeypatch):
    monkeypatch.setattr(listener, "MOST_CONNECTIONS", 2)
    with ExitStack() as stack:

        def one(*, with_recipient=False):
            client = stack.enter_context(closing(smtplib.SMTP("127.0.0.1", smtp_port, "player.example", timeout=20)))
            if with_recipient:
                client.ehlo()
                client.mail(turn.to)
                assert client.rcpt(turn.reply_to)[0] == 250
            return client

        yield one


def test_idle_connections_make_room_and_a_sender_keeps_its_place(connect, turn):
    sender = connect(with_recipient=True)
    idle = [connect() for _ in range(5)]

    assert [client.getreply()[0] for client in idle[:-1]] == [421] * 4
    assert sender.data(turn.reply(turn.example))[0] == 250


def test_a_newcomer_is_asked_to_come_back_while_all_are_delivering(connect, monkeypatch):
    monkeypatch.setattr(listener, "STALL_SECONDS", 60)
    first, _second = connect(with_recipient=True), connect(with_recipient=True)

    with pytest.raises(smtplib.SMTPConnectError, match="421"):
        connect()
    monkeypatch.setattr(listener, "STALL_SECONDS", 0)
    assert connect().noop()[0] == 250
    assert first.getreply()[0] == 421


def test_silence_ends_a_connection_unless_we_are_the_slow_one(connect, turn, monkeypatch):
    is_storing, may_store, store = threading.Event(), threading.Event(), listener._store

    def slowly(envelope):
        is_storing.set()
        may_store.wait(20)
        store(envelope)

    monkeypatch.setattr(listener, "_store", slowly)
    stalled, waiting = connect(with_recipient=True), connect(with_recipient=True)
    for client, end in ((stalled, b""), (waiting, b"\r\n.\r\n")):
        assert client.docmd("DATA")[0] == 354
        client.send(turn.reply(turn.example) + end)
    assert is_storing.wait(20)
    monkeypatch.setattr(listener, "PATIENCE_SECONDS", 0)

    assert stalled.getreply()[0] == 421
    may_store.set()
    assert (waiting.getreply()[0], Incoming.objects.count()) == (250, 1)


def test_a_connection_that_had_to_make_room_starts_the_grace(connect):
    connect(), connect()
    assert grace_until(timezone.now()) is None

    connect()

    assert grace_until(timezone.now())
