"""Against a stand-in for each provider's API, on loopback."""

import hmac
import json
from base64 import b64encode
from email.utils import formataddr
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qs

import pytest
from django.test import Client

from games.clocks.outages import heartbeats
from games.clocks.outages.models import Cause
from games.outbox import addresses
from games.outbox.delivery import deliver_due
from games.outbox.message import build_message, build_probe
from games.outbox.models import Mail
from zatre_site import environment

ADA = "ada@example.org"
SECRET = "zatre:sixteen-letters-or-more"
UNKNOWN_USER, FULL = "550 5.1.1 No such user", "552 Try later"
NOT_FOR_MAILJET = {
    *("from", "sender", "subject", "to", "cc", "bcc", "reply-to", "return-path", "delivered-to", "date", "message-id"),
    *("list-id", "user-agent", "x-mailer", "received", "dkim-signature", "authentication-results", "x-feedback-id"),
}

each_provider = pytest.mark.parametrize("api", environment.PROVIDERS, indirect=True)


class Api(HTTPServer):
    def __init__(self, provider):
        super().__init__(("127.0.0.1", 0), Handler)
        self.provider, self.taken, self.is_down, self.refuses = provider, [], False, ()
        self.senders = []

    def mailgun(self, body):
        form = {name: values[0] for name, values in parse_qs(body).items()}
        if form["to"] in self.refuses:
            return 400, {"message": "Refused"}
        self.senders.append(form["from"])
        self.taken.append((form["to"], form.get("h:Reply-To", ""), {"mail": form.get("v:mail")}))
        return 200, {"id": "<1@mailgun>", "message": "Queued. Thank you."}

    def mailjet(self, body):
        shared, (message,) = json.loads(body)["Globals"], json.loads(body)["Messages"]
        to = message["To"][0]["Email"]
        if "Sender" in shared:
            return 403, {"Messages": [{"Status": "error", "Errors": [{"ErrorCode": "send-0006"}]}]}
        if to in self.refuses or len(shared["Subject"]) > 255 or NOT_FOR_MAILJET & {*map(str.lower, shared["Headers"])}:
            return 400, {"Messages": [{"Status": "error", "Errors": [{"ErrorCode": "send-0011"}]}]}
        self.senders.append(formataddr((shared["From"].get("Name"), shared["From"]["Email"])))
        self.taken.append((to, str(shared.get("ReplyTo")), json.loads(shared.get("EventPayload", "{}"))))
        return 200, {"Messages": [{"Status": "success", "To": [{"Email": to, "MessageID": 1}]}]}

    def postmark(self, body):
        message = json.loads(body)
        if message["To"] in self.refuses:
            return 422, {"ErrorCode": 402, "Message": "Refused"}
        self.senders.append(message["From"])
        self.taken.append((message["To"], message.get("ReplyTo", ""), message.get("Metadata")))
        return 200, {"ErrorCode": 0, "Message": "OK", "MessageID": "1", "To": message["To"]}

    def report(self, words, is_hard, address=ADA, secret=SECRET):
        """That the last mail has bounced."""
        label = self.taken[-1][2]
        signature = {"timestamp": "1", "token": "t", "signature": hmac.new(b"key", b"1t", "sha256").hexdigest()}
        failed = {"event": "failed", "severity": "permanent" if is_hard else "temporary", "reason": "generic"}
        details = {"recipient": address, "user-variables": label, "delivery-status": {"message": words}}
        kind = "HardBounce" if is_hard else "SoftBounce"
        mailjet = {"event": "bounce", "email": address, "hard_bounce": is_hard, "comment": words}
        payload = {
            "mailgun": {"signature": signature, "event-data": failed | details},
            "mailjet": [mailjet | {"Payload": json.dumps(label)}],
            "postmark": {"RecordType": "Bounce", "Type": kind, "Email": address, "Details": words, "Metadata": label},
        }[self.provider]
        login = {"Authorization": f"Basic {b64encode(secret.encode()).decode()}"}
        client = Client(enforce_csrf_checks=True, headers=login)
        return client.post("/mail/bounces/", payload, "application/json").status_code


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, api = self.rfile.read(int(self.headers["Content-Length"])).decode(), self.server
        status, answer = (503, {}) if api.is_down else getattr(api, api.provider)(body)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


@pytest.fixture
def api(request, game, settings, monkeypatch):
    """Ada's first turn mail is all that waits."""
    Mail.objects.exclude(turn=1).delete()
    with Api(request.param) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("ZATRE_MAIL_PROVIDER", server.provider)
        monkeypatch.setenv("ZATRE_WEBHOOK_SECRET", SECRET)
        for key in (*environment.PROVIDERS[server.provider], "WEBHOOK_SIGNING_KEY"):
            monkeypatch.setenv(f"ANYMAIL_{server.provider.upper()}_{key}", "key")
        monkeypatch.setenv(f"ANYMAIL_{server.provider.upper()}_API_URL", f"http://127.0.0.1:{server.server_port}/")
        settings.MAIL_PROVIDER, settings.ANYMAIL = server.provider, environment.anymail()
        settings.MAILERS = {"default": environment.read_mailer()}
        yield server
        server.shutdown()


def is_paused(player):
    player.refresh_from_db()
    return player.is_mail_paused


@each_provider
def test_mail_leaves_with_its_reply_address(api):
    assert deliver_due() == 1

    ((to, reply_to, _label),) = api.taken
    assert to == ADA
    assert Mail.objects.get().token in reply_to
    assert api.senders == [f"Zatre by post <{addresses.sender()}>"]


@each_provider
def test_the_probe_has_the_sender_headers_and_parts_of_a_turn(api):
    turn, probe = build_message(Mail.objects.get()), build_probe()

    assert [turn.send(), probe.send()] == [1, 1]

    assert api.senders[0] == api.senders[1]
    assert set(turn.message()) - set(probe.message()) == {"X-Zatre-Game", "X-Zatre-Turn"}
    assert [part.mimetype for part in probe.alternatives] == ["text/html"]


@each_provider
def test_a_mail_that_is_refused_waits_and_stops_no_clock(api):
    api.refuses = [ADA]

    assert deliver_due() == 0

    assert (Mail.objects.get().state, heartbeats.is_out(Cause.SENDING)) == ("waiting", False)
    assert "API response 4" in Mail.objects.get().error


@each_provider
def test_the_clocks_stand_still_until_the_api_is_back(api):
    api.is_down = True
    assert [deliver_due(), deliver_due(), heartbeats.is_out(Cause.SENDING)] == [0, 0, True]

    api.is_down = False
    assert [deliver_due(), heartbeats.is_out(Cause.SENDING)] == [1, False]


@pytest.mark.parametrize("api", ["postmark"], indirect=True)
def test_an_address_that_the_provider_has_given_up_is_paused(api, ada):
    words = f"Found inactive addresses: {ADA}. Inactive recipients are ones that have generated a hard bounce."
    api.postmark = lambda _body: (422, {"ErrorCode": 406, "Message": words})

    deliver_due()

    assert (Mail.objects.get().state, is_paused(ada)) == ("failed", True)


@each_provider
@pytest.mark.parametrize(("words", "is_hard"), [(UNKNOWN_USER, True), (FULL, False)])
def test_only_a_hard_bounce_pauses_the_address(api, ada, words, is_hard):
    deliver_due()

    assert api.report(words, is_hard) == 200
    assert is_paused(ada) == is_hard


@each_provider
@pytest.mark.parametrize("words", ["550 Mailbox is full", "550 Your address is on a blocklist"])
def test_a_hard_bounce_for_another_reason_pauses_nothing_and_keeps_its_words(api, ada, words):
    deliver_due()

    assert api.report(words, True) == 200
    assert not is_paused(ada)
    assert words in Mail.objects.get(turn=1).error


@each_provider
def test_a_report_on_another_sites_mail_or_without_the_secret_pauses_nothing(api, ada):
    deliver_due()

    assert api.report(UNKNOWN_USER, True, address="other@example.org") == 200
    assert api.report(UNKNOWN_USER, True, secret="zatre:guess") == 400
    assert not is_paused(ada)
