from base64 import b64encode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.inbox.parsing import LARGEST_MAIL, TooMuch, check_limits, read_reply
from tests.inbox.parsing.mails import multipart, played, raw_mail

TYPED, CARD = "3/5 M50 down", "M50=3 M51=5"
BASE64 = "text/plain\nContent-Transfer-Encoding: base64"


@pytest.mark.parametrize(
    ("body", "content_type", "expected"),
    [
        ("3/5 M5 \n0 down", "text/plain; format=flowed; delsp=yes", CARD),
        ("Not \n3/5 M50 down", "text/plain; format=flowed", "nothing"),
        ("> Hello. \n3/5 M50 down \n\nAda", "text/plain; format=flowed", CARD),
        ("-- \n3/5 M50 down", "text/plain; format=flowed", "nothing"),
        ("½ M50 right".encode("cp1252"), "text/plain; charset=us-ascii", "M50=1 N50=2"),
        ("3–5 M50 down".encode("cp1252"), "text/plain; charset=iso-8859-1", CARD),
        (TYPED.encode("utf-16"), "text/plain; charset=utf-16", CARD),
        *((TYPED, f"text/plain; charset={name}", CARD) for name in ("nonsense", "hex", "punycode", "undefined")),
        (TYPED, "text/plain; charset*=a; charset*0=b", CARD),
        (b64encode(b"3/5 M50 down\nAda").rstrip(b"="), BASE64, CARD),
        (b"*" + b64encode(b"3/5 M50 down"), BASE64, CARD),
        (b64encode(b"M50=3 M51=5 N50=6 N51=6")[:15], BASE64, "nothing"),
    ],
)
def test_wrapped_and_badly_encoded_text(body, content_type, expected):
    assert played(raw_mail(body, content_type)) == expected


@pytest.mark.parametrize(
    "attachment",
    [
        ("text/plain\nContent-Disposition: attachment", "A1=1 B1=1"),
        ("text/plain; name=notes.txt", "A1=1 B1=1"),
        ("text/html\nContent-Disposition: inline; filename=a.html", "A1=1 B1=1"),
        ("message/rfc822", "From: ada@player.example\n\nA1=1 B1=1"),
    ],
)
def test_attachments_are_never_read(attachment):
    assert played(multipart("mixed", attachment, ("text/plain", TYPED))) == CARD


def test_only_the_root_of_related_parts_is_read():
    assert played(multipart("related", ("text/html", TYPED), ("text/html", "A1=1 B1=1"))) == CARD


def test_the_addresses_of_a_mail():
    headers = "From: Åse <ASE@p.example>\nCc: D@z.example\nTo: a@z.example,\n C@z.example\nDelivered-To: A@z.example"
    reading = read_reply(raw_mail("", headers=f"{headers}\nMessage-ID:\n <Ab@p.example>"))
    assert (reading.sender, reading.message_id) == ("ase@p.example", "<Ab@p.example>")
    assert reading.recipients == ("a@z.example", "c@z.example", "d@z.example")


@pytest.mark.parametrize("headers", ["From: a@p.example, b@p.example", "From: a@p.example\nFrom: b@p.example"])
def test_several_senders_are_no_sender(headers):
    assert read_reply(raw_mail(TYPED, headers=headers)).sender == ""


def nested(depth):
    layers = "".join(f"Content-Type: multipart/mixed; boundary=b{level}\n\n--b{level}\n" for level in range(depth))
    return f"From: ada@player.example\n{layers}\n{TYPED}".encode()


def test_mail_at_the_limits_is_read():
    assert played(nested(20)) == CARD
    assert played(raw_mail(f"{TYPED}\n").ljust(LARGEST_MAIL, b"a")) == CARD


@pytest.mark.parametrize("read", [check_limits, read_reply])
def test_mail_past_the_limits_is_refused(read):
    with pytest.raises(TooMuch, match="20 deep"):
        read(nested(21))
    with pytest.raises(TooMuch, match="20 deep"):
        read(b"Content-Type: message/rfc822\n\n" * 5000)
    with pytest.raises(TooMuch, match="10 MB"):
        read(bytes(LARGEST_MAIL + 1))


@pytest.mark.parametrize("rest", ["<div>", "<a b='", "<!--", "<![", "9"])
def test_endless_html_does_not_hide_the_move_above_it(rest):
    assert played(raw_mail(f"<p>{TYPED}</p>&#{rest * 20_000}", "text/html")) == CARD


@settings(derandomize=True, deadline=None, database=None)
@given(st.binary(), st.binary(), st.sampled_from(["text/plain", "text/html", BASE64, "multipart/mixed; boundary="]))
def test_noise_plays_nothing(parameter, body, content_type):
    raw = f"From: ada@player.example\nContent-Type: {content_type}".encode() + parameter + b"\n\n" + body
    assert read_reply(raw).moves == ()
