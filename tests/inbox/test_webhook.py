import hmac
import json
from base64 import b64encode
from email import message_from_bytes, policy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from games.clocks.outages.models import Deferral
from games.inbox.models import Incoming
from games.inbox.unread import read_unread
from tests.live.mail_servers import nested
from tests.mailing import collect, only
from tests.playing import fresh
from zatre_site import environment

SECRET = "zatre:sixteen-letters-or-more"


@pytest.fixture
def turn(game):
    return only(collect(), "turn")


@pytest.fixture
def post_fields(settings):
    def post(provider, fields, secret=SECRET, configured=SECRET):
        settings.MAIL_PROVIDER = provider
        settings.ANYMAIL = {"WEBHOOK_SECRET": configured, "MAILGUN_WEBHOOK_SIGNING_KEY": "key"}
        client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Basic {b64encode(secret.encode()).decode()}"}
        )
        if provider == "mailgun":
            signed = {"timestamp": "1", "token": "t", "signature": hmac.new(b"key", b"1t", "sha256").hexdigest()}
            return client.post("/mail/inbound_mime", signed | fields).status_code
        return client.post("/mail/inbound/", fields, "application/json").status_code

    return post


@pytest.fixture
def post_as(post_fields, turn):
    def post(provider, raw, **secrets):
        if provider == "mailjet":
            fields = in_pieces(provider, turn, [], raw.decode().partition("\r\n\r\n")[2])
        else:
            fields = whole(provider, turn, raw.decode())
        return post_fields(provider, fields, **secrets)

    return post


def whole(provider, turn, raw):
    if provider == "mailgun":
        return {"body-mime": raw, "sender": turn.to, "recipient": turn.reply_to}
    return {"RawEmail": raw, "OriginalRecipient": turn.reply_to}


def in_pieces(provider, turn, headers, text):
    if provider == "postmark":
        listed = [{"Name": name, "Value": value} for name, value in headers]
        sender = {"Email": turn.to, "Name": "Ada\n[Club]"}
        return {"FromFull": sender, "Headers": listed, "TextBody": text, "OriginalRecipient": turn.reply_to}
    headers = [("From", f"Ada [Club] <{turn.to}>"), *headers]
    if provider == "mailgun":
        fields = {"message-headers": json.dumps(headers), "body-plain": text}
        return fields | {"sender": turn.to, "recipient": turn.reply_to}
    grouped = {name: [value for other, value in headers if other == name] for name, _ in headers}
    grouped = {name: values if len(values) > 1 else values[0] for name, values in grouped.items()}
    return {"Headers": grouped, "Text-part": text, "Sender": turn.to, "Recipient": turn.reply_to}


ODD_HEADERS = {
    "repeated": [(name, "a@example.org") for name in ("To", "Cc", "Subject", "Date", "Message-ID", "Reply-To") * 2],
    "repeated MIME": [("Content-Type", "text/plain"), ("Content-Transfer-Encoding", "8bit")] * 2,
    "folded": [("Subject", "one\r\n two"), ("Comments", "one\u2028two\x0bthree\0")],
    "cut short": [("Message-ID", "<"), ("To", '"'), ("Cc", "a@"), ("Date", "1 Jan 99999999999 1:1"), ("X-Empty", "")],
    "line break in a name": [("To", "=?utf-8?q?a=0Ab?= <a@example.org>")],
    "deep comment": [("To", "(" * 3000)],
    "half a character": [("Subject", "\ud83d Grüße")],
}


@pytest.mark.parametrize("headers", ODD_HEADERS.values(), ids=ODD_HEADERS)
@pytest.mark.parametrize("provider", environment.PROVIDERS)
@pytest.mark.slow
def test_odd_headers_of_a_mail_in_pieces_cost_no_move(post_fields, game, turn, provider, headers):
    headers = [*headers, ("Grüße aus", "Köln"), ("X-Note", "one\n\nresign")]

    assert post_fields(provider, in_pieces(provider, turn, headers, turn.example)) == 200
    assert (read_unread(), fresh(game).turn) == (1, 2)


@pytest.mark.parametrize("provider", ["mailgun", "postmark"])
def test_a_whole_mail_is_stored_as_it_came(post_fields, game, turn, provider):
    head = "".join(f"{name}: {value}\r\n" for headers in ODD_HEADERS.values() for name, value in headers)
    raw = f"From: {turn.to}\r\n{head}\r\n{turn.example}".encode(errors="replace")

    assert post_fields(provider, whole(provider, turn, raw.decode())) == 200
    assert bytes(Incoming.objects.get().raw) == raw
    assert (read_unread(), fresh(game).turn) == (1, 2)


def test_a_report_in_pieces_is_still_a_bounce_whatever_its_parts_headers(post_fields, ada, turn):
    kind = ("Content-Type", 'multipart/report; boundary="b"; report-type=delivery-status')
    report = f"Final-Recipient: rfc822; {turn.to}\nAction: failed\nStatus: 5.1.1\n"
    part = {"ContentRef": "Attachment1", "Headers": {"Content-Type": ["message/delivery-status"] * 2}}
    attached = {"Parts": [part], "Attachment1": b64encode(report.encode()).decode()}

    assert post_fields("mailjet", in_pieces("mailjet", turn, [kind], "Sorry.") | attached) == 200

    read_unread()
    ada.refresh_from_db()
    assert ada.is_mail_paused


@pytest.mark.parametrize("provider", environment.PROVIDERS)
def test_a_posting_that_is_no_mail_is_refused(post_fields, turn, provider):
    assert post_fields(provider, {"event": "bounce"}) == 400


def test_a_fault_of_ours_starts_the_grace_and_a_strangers_posting_does_not(post_fields, turn, monkeypatch):
    fields = whole("postmark", turn, turn.example)
    monkeypatch.setattr("games.inbox.transport.webhook.receive_for", None)
    assert (post_fields("postmark", fields, secret="zatre:guess"), Deferral.objects.count()) == (400, 0)

    with pytest.raises(TypeError):  # The test client raises what a provider sees as a 500.
        post_fields("postmark", fields)

    assert Deferral.objects.count() == 1


def test_mailguns_signature_is_checked(post_fields, turn):
    assert post_fields("mailgun", whole("mailgun", turn, turn.example) | {"signature": "0" * 64}) == 400


@pytest.mark.parametrize("provider", environment.PROVIDERS)
def test_a_reply_that_is_posted_twice_plays_once(post_as, game, turn, provider):
    raw = f"From: {turn.to}\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n{turn.example}\r\n\r\nGrüße".encode()

    assert [post_as(provider, raw), post_as(provider, raw)] == [200, 200]
    assert (read_unread(), fresh(game).turn) == (1, 2)
    stored = message_from_bytes(bytes(Incoming.objects.get().raw), policy=policy.default)
    assert "Grüße" in stored.get_body(("plain",)).get_content()


@pytest.mark.parametrize("provider", environment.PROVIDERS)
def test_nothing_is_taken_without_the_secret(post_as, turn, provider):
    assert post_as(provider, turn.reply(turn.example), secret="zatre:guess") == 400
    assert post_as(provider, turn.reply(turn.example), secret="", configured="") == 404
    assert not Incoming.objects.exists()


@pytest.mark.parametrize("depth", [21, 2000])
def test_too_deep_mail_is_acknowledged_and_answered(post_as, turn, depth):
    assert post_as("postmark", f"From: {turn.to}\r\n".encode() + nested(depth)) == 200
    read_unread()

    (explanation,) = collect()
    assert "too large for us to read" in explanation.text


@pytest.mark.parametrize(("secret", "named"), [("a:short", "ZATRE_WEBHOOK_SECRET"), (SECRET, "POSTMARK_SERVER_TOKEN")])
def test_what_a_provider_lacks_is_named(monkeypatch, secret, named):
    monkeypatch.setenv("ZATRE_MAIL_PROVIDER", "postmark")
    monkeypatch.setenv("ZATRE_WEBHOOK_SECRET", secret)
    with pytest.raises(ImproperlyConfigured, match=named):
        environment.anymail()
