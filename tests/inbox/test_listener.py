import smtplib

import pytest
from django.utils import timezone

from games.clocks.outages.grace import grace_until
from games.clocks.outages.models import Cause, Deferral, Pulse
from games.inbox import admitting
from games.inbox.models import Incoming
from games.inbox.transport import listener
from games.inbox.unread import read_unread
from games.lib.limits.rates import HOUR, Rate
from games.players.models import Player
from tests.live.mail_servers import nested
from tests.live.post import send
from tests.live.waiting import eventually
from tests.mail_clients import AUTOMATIC, REPLIES
from tests.mailing import collect, only
from tests.playing import fresh

pytestmark = pytest.mark.slow


@pytest.fixture
def turn(smtp_port, game):
    return only(collect(), "turn")


def test_each_mail_program_plays_what_was_typed_and_nothing_else(smtp_port, game, turn, settings):
    settings.RATE_LIMITS = False
    Player.objects.update(wants_receipts=True)
    for name, shape in REPLIES.items():
        before = fresh(game).turn
        send(smtp_port, turn.to, turn.reply_to, shape(turn.message, "Thanks, I will move tomorrow"))
        read_unread()
        assert fresh(game).turn == before, name

        send(smtp_port, turn.to.upper(), turn.reply_to.upper(), shape(turn.message, turn.example))
        read_unread()

        mails = collect()
        assert f"You laid {turn.example}:" in only(mails, "played").text, name
        turn = only(mails, "turn")


def test_automatic_mail_plays_nothing_and_gets_no_answer(smtp_port, game, turn):
    for shape in AUTOMATIC.values():
        send(smtp_port, turn.to, turn.reply_to, shape(turn.message, turn.example))

    assert read_unread() == len(AUTOMATIC)
    assert (fresh(game).turn, collect()) == (1, [])


@pytest.mark.parametrize("sender", ["", "MAILER-DAEMON@mx.player.example"])
@pytest.mark.parametrize(("shape", "paused"), [("no_such_user", "ada@example.org"), ("delivery_delayed", "")])
def test_only_a_final_bounce_to_the_envelope_sender_pauses_the_address(smtp_port, ada, turn, sender, shape, paused):
    send(smtp_port, sender, turn.envelope_sender, AUTOMATIC[shape](turn.message, turn.example))
    read_unread()

    ada.refresh_from_db()
    assert (ada.dead_address, collect()) == (paused, [])


@pytest.mark.parametrize("recipient", ["other@localhost", "zatre+guess@localhost", "zatre+{token}@example.org"])
def test_any_other_recipient_is_refused_at_rcpt(smtp_port, turn, recipient):
    token = turn.reply_to.partition("+")[2].partition("@")[0]
    with pytest.raises(smtplib.SMTPRecipientsRefused) as refusal:
        send(smtp_port, turn.to, recipient.format(token=token), turn.reply(turn.example))

    assert [code for code, _ in refusal.value.recipients.values()] == [550]


def test_a_mail_over_the_limit_is_refused(smtp_port, turn):
    with pytest.raises(smtplib.SMTPResponseException) as refusal:
        send(smtp_port, turn.to, turn.reply_to, turn.reply("x") + (b"x" * 998 + b"\r\n") * 11_000)

    assert (refusal.value.smtp_code, Incoming.objects.count()) == (552, 0)


def test_a_fault_of_ours_asks_the_sender_to_try_again(smtp_port, turn, monkeypatch):
    monkeypatch.setattr(listener, "receive_for", None)
    with pytest.raises(smtplib.SMTPDataError) as refusal:
        send(smtp_port, turn.to, turn.reply_to, turn.reply(turn.example))

    assert refusal.value.smtp_code == 451


def test_a_fault_of_ours_starts_the_grace_and_it_is_on_record_before_the_second_try(smtp_port, turn, monkeypatch):
    with monkeypatch.context() as broken, pytest.raises(smtplib.SMTPDataError):
        broken.setattr(listener, "receive_for", None)
        send(smtp_port, turn.to, turn.reply_to, turn.reply(turn.example))

    send(smtp_port, turn.to, turn.reply_to, turn.reply(turn.example))

    assert Deferral.objects.count() == 1


def test_a_players_rate_limit_starts_no_grace(smtp_port, turn, monkeypatch):
    for name in ("ANY_MAIL", "OWN_MAIL"):
        monkeypatch.setattr(admitting, name, Rate(name, 0, HOUR))
    with pytest.raises(smtplib.SMTPDataError) as refusal:
        send(smtp_port, turn.to, turn.reply_to, turn.reply(turn.example))

    assert (refusal.value.smtp_code, grace_until(timezone.now())) == (451, None)


def test_a_restart_starts_the_grace_however_quick_it_was(transactional_db, request):
    last = Pulse.objects.create(cause=Cause.LISTENING, at=timezone.now())

    request.getfixturevalue("smtp_port")

    assert eventually(Deferral.objects.first, "a deferral", seconds=10).start == last.at


def test_a_mail_nested_too_deep_is_refused(smtp_port, turn):
    with pytest.raises(smtplib.SMTPDataError, match="20 deep") as refusal:
        send(smtp_port, turn.to, turn.reply_to, nested(21))

    assert (refusal.value.smtp_code, Incoming.objects.count()) == (552, 0)


def test_with_a_plain_sender_a_bounce_at_the_bare_address_finds_its_mail(smtp_port, turn, settings):
    settings.MAIL_HAS_PLAIN_SENDER = True
    bounce = f"X-Failed-Recipients: {turn.to}\r\n\r\nMessage-ID: {turn.message['Message-ID']}\r\n".encode()
    send(smtp_port, "", "zatre@localhost", bounce)

    assert Incoming.objects.get().answers.message_id == turn.message["Message-ID"]


def test_the_listener_shows_that_it_is_running(smtp_port):
    assert eventually(Pulse.objects.first, "a pulse", seconds=10).cause == "listening"
