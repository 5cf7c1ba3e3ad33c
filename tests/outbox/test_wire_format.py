"""The bytes that an SMTP server receives."""

import re

import pytest

from games.outbox.delivery import deliver_due
from games.outbox.sending import BadAddress, encode_address
from games.players.accounts import add_player
from tests.playing import start_game
from zatre_site import environment

SITE_NAME = "Zahlenfreunde Müllheim-Hügelheim und Umgebung, gegründet 1998 (Fernpartien für Ältere)"
LONG_DOMAIN = "fernpartien.zahlenfreunde-muellheim-huegelheim-und-umgebung.example.org"


@pytest.fixture
def german_mail(ben, post, settings):
    settings.SITE_NAME, settings.MAIL_DOMAIN, settings.SITE_URL = SITE_NAME, LONG_DOMAIN, f"https://{LONG_DOMAIN}"
    player = add_player("Jürgen", "juergen@müller.example")
    player.language = "de"
    player.save()
    start_game(player, ben)
    deliver_due()
    (mail,) = post.matching(kind="turn")
    return mail


def test_a_german_mail_is_seven_bit_and_decodes_to_its_text(german_mail):
    assert german_mail.raw.isascii()
    assert german_mail.message["From"].addresses[0].display_name == SITE_NAME
    assert german_mail.to == "juergen@xn--mller-kva.example"
    assert german_mail.reply_to == german_mail.envelope_sender
    assert SITE_NAME in " ".join(german_mail.text.split())
    assert SITE_NAME in german_mail.message.get_body(("html",)).get_content()


def test_encoded_text_keeps_the_length_limits_and_crlf(german_mail):
    headers, _, body = german_mail.raw.partition(b"\r\n\r\n")

    assert max(map(len, re.findall(rb"=\?utf-8\?\S+", headers))) <= 75
    assert max(map(len, body.split(b"\r\n"))) <= 76
    assert not re.search(rb"(?<!\r)\n", german_mail.raw)


def test_machine_readable_headers_are_neither_folded_nor_encoded(german_mail):
    headers = german_mail.raw.partition(b"\r\n\r\n")[0].decode()

    assert re.search(rf"^List-Unsubscribe: <https://{LONG_DOMAIN}/\S+>\r$", headers, re.MULTILINE)
    assert re.search(rf"^Message-ID: <\S+@{LONG_DOMAIN}>\r$", headers, re.MULTILINE)
    assert f"<{german_mail.envelope_sender}>" in headers


@pytest.mark.parametrize(
    "address", ["jürgen@example.org", "a b@example.org", "ada@", "@x.org", "ada", "a@x.org\nBcc: b"]
)
def test_an_address_without_an_ascii_form_is_rejected(address):
    with pytest.raises(BadAddress):
        encode_address(address)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://host", {"port": 25, "use_tls": False, "use_ssl": False, "username": "", "password": ""}),
        (
            "smtp+tls://a%40b.org:p%2Fw+d@host",
            {"port": 587, "use_tls": True, "username": "a@b.org", "password": "p/w+d"},
        ),
        ("smtps://user:secret@host", {"port": 465, "use_tls": False, "use_ssl": True}),
        ("smtps://user:secret@host:587", {"port": 587, "use_tls": True, "use_ssl": False}),
        ("smtp+ssl://host:2465", {"host": "host", "port": 2465, "use_ssl": True}),
    ],
)
def test_email_url_gives_the_mailer_options(monkeypatch, url, expected):
    monkeypatch.setenv("EMAIL_URL", url)

    assert expected.items() <= environment.read_mailer()["OPTIONS"].items()
