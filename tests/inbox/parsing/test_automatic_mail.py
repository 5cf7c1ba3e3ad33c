import pytest

from games.inbox.parsing import Bounce, read_reply
from games.outbox.faults import Trouble, trouble_in
from tests.inbox.parsing.mails import played, raw_mail, turn_mail
from tests.mail_clients import delivery_status

ADA = "From: ada@player.example"
DAEMON = "From: MAILER-DAEMON@player.example"


@pytest.mark.parametrize(
    "headers",
    [
        f"{ADA}\nAuto-Submitted: Auto-Replied; owner=ada",
        *(f"{ADA}\nPrecedence: {word}" for word in ("Bulk", "junk", "list", "auto_reply")),
        *(f"{ADA}\n{name}: yes" for name in ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients")),
        f"{ADA}\nX-Apple-Action: VACATION",
        f"{ADA}\nReturn-Path: <>",
        "From: Mail Delivery <MAILER-DAEMON@player.example>",
        "From: <>",
        "Subject: No sender",
    ],
)
def test_headers_that_mark_automatic_mail(headers):
    assert played(raw_mail("3/5 M50 down", headers=headers)) == "automatic"


@pytest.mark.parametrize("header", ["Auto-Submitted: No (a person)", "Precedence: first-class"])
def test_headers_that_do_not(header):
    assert played(raw_mail("3/5 M50 down", headers=f"{ADA}\n{header}")) == "M50=3 M51=5"


@pytest.mark.parametrize(("status", "is_permanent"), [("5.1.1", True), ("4.4.7", False)])
def test_a_failed_delivery_names_the_recipient_and_the_mail(status, is_permanent):
    bounce = read_reply(delivery_status(turn_mail(), "failed", status)).bounce
    assert bounce == Bounce(is_permanent, status, "ada@player.example", "<turn-3@zatre.example>")


def test_a_failure_told_in_words_is_a_bounce_and_a_delay_is_not():
    text = "{}\n\n<Ada@player.example>:\nNo such mailbox (#5.1.1)\n\nMessage-ID: <turn-3@zatre.example>\n"
    daemon = "From: MAILER-DAEMON@player.example"
    failed = read_reply(raw_mail(text.format("Delivery failed."), headers=daemon))
    assert failed.bounce == Bounce(True, "5.1.1", "ada@player.example", "<turn-3@zatre.example>")
    assert read_reply(raw_mail(text.format("Delivery is delayed."), headers=daemon)).bounce is None


def report(fields, prose="Sorry."):
    status = f"Reporting-MTA: dns; mx.example\n\nFinal-Recipient: rfc822; ada@player.example\nAction: failed\n{fields}"
    parts = f"--b\n\n{prose}\n--b\nContent-Type: message/delivery-status\n\n{status}\n--b--\n"
    return f"{DAEMON}\nContent-Type: multipart/report; boundary=b\n\n{parts}".encode()


def told(prose, headers=DAEMON):
    return f"{headers}\n\n{prose}".encode()


def test_a_report_keeps_its_folded_diagnostic():
    fields = "Status: 5.0.0\nDiagnostic-Code: smtp; 550-The Mailbox\n  is\n550 full\nRemote-MTA: dns; mx.example"
    assert read_reply(report(fields)).bounce.reason == "5.0.0 550-The Mailbox is 550 full"


@pytest.mark.parametrize(
    ("raw", "trouble"),
    [
        (report("Status: 5.7.1"), Trouble.BLOCKED),
        (report("Status: 5.0.0"), Trouble.OTHER),
        (report("Status: 5.0.0", "Our spam desk says hello.\n\nada@player.example: no such user"), Trouble.DEAD),
        (report("Status: 5.0.0", "ada@player.example failed.\nSubject: Game 1 with Unknown User"), Trouble.OTHER),
        (told("Mailbox is full.", f"{DAEMON}\nX-Failed-Recipients: ada@player.example"), Trouble.FULL),
        (told("We could not send to <ada@player.example>.\n554 You are on our blocklist"), Trouble.BLOCKED),
        (told("Undeliverable: ada@player.example, user unknown\n\n[Zatre]\n\nYour move, Spam"), Trouble.DEAD),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_bounces_own_words_tell_its_trouble(raw, trouble):
    assert trouble_in(read_reply(raw).bounce.reason) == trouble


def test_an_absence_note_is_no_bounce():
    note = "Bis 5.1.27 bin ich fort. Bitte an ben@player.example, Telefon 555 123."
    assert read_reply(told(note, f"{ADA}\nReturn-Path: <>")).bounce is None
