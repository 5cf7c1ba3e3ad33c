"""Opaque S/MIME, winmail.dat and encrypted mail."""

import random
from base64 import b64decode, encodebytes
from pathlib import Path

import pytest
from asn1crypto import cms

from games.engine.notation import write_move
from games.inbox.parsing import Kind, read_reply
from games.inbox.unread import read_unread
from tests.live.mail_servers import nested
from tests.mailing import arrive, collect, kinds, only
from tests.playing import fresh

SAMPLES = Path(__file__).parent / "samples"
OPAQUE = (SAMPLES / "smime-opaque.eml").read_bytes().replace(b"ben@", b"ada@")
WINMAIL = (SAMPLES / "winmail-only.eml").read_bytes().replace(b"ben@", b"ada@").replace(b"\r\n", b"\n")
HEAD, _, BODY = OPAQUE.replace(b"\r\n", b"\n").partition(b"\n\n")
PGP = (
    b"From: ada@example.org\nContent-Type: multipart/encrypted; boundary=b\n\n"
    b"--b\nContent-Type: application/pgp-encrypted\n\nVersion: 1\n"
    b"--b\nContent-Type: application/octet-stream\n\nx\n--b--\n"
)


def wrapped(der):
    return HEAD + b"\n\n" + encodebytes(der)


def signed(content):
    inside = {"content_type": "data", "content": content}
    data = {"version": "v1", "digest_algorithms": [], "encap_content_info": inside, "signer_infos": []}
    return wrapped(cms.ContentInfo({"content_type": "signed_data", "content": data}).dump())


def encrypted():
    inside = {"content_type": "data", "content_encryption_algorithm": {"algorithm": "aes128_cbc"}}
    data = {"version": "v0", "recipient_infos": [], "encrypted_content_info": inside}
    return wrapped(cms.ContentInfo({"content_type": "enveloped_data", "content": data}).dump())


@pytest.fixture
def after(game):
    turn = only(collect(), "turn")

    def after(raw):
        arrive(turn, raw)
        read_unread()
        return collect()

    after.turn = turn
    return after


def test_a_mail_that_openssl_signed_is_read():
    assert [write_move(move) for move in read_reply(OPAQUE).moves] == ["M50=3 M51=5"]


def test_a_signed_reply_with_its_quote_plays(game, after):
    after(signed(after.turn.reply(after.turn.example)))

    assert fresh(game).turn == 2


def test_the_sender_inside_the_wrapping_does_not_count():
    assert read_reply(signed(b"From: eve@example.org\r\n\r\nhelp")).sender == "ada@example.org"


@pytest.mark.parametrize(
    ("raw", "named"),
    [(WINMAIL, "winmail.dat"), (encrypted(), "S/MIME"), (signed(nested(21)), "S/MIME"), (PGP, "PGP")],
    ids=["winmail", "encrypted", "too deep", "pgp"],
)
def test_the_answer_names_the_format(after, raw, named):
    assert named in only(after(raw), "refused").text


def test_a_text_beside_winmail_dat_is_read(after):
    assert kinds(after(WINMAIL.replace(b"7bit\n\n", b"7bit\n\nhelp"))) == [("ada", "answer")]


def test_a_stranger_in_such_a_format_is_still_a_stranger(after):
    assert "eve@example.org" in only(after(WINMAIL.replace(b"ada@", b"eve@")), "refused").text


@pytest.mark.slow
def test_a_damaged_wrapping_breaks_nothing():
    der, chance, found = b64decode(BODY), random.Random(1), set()
    for _ in range(500):
        damaged = bytearray(der[: chance.choice([len(der), len(der), 100])])
        damaged[chance.randrange(60)] = chance.randrange(256)
        found.add(read_reply(wrapped(bytes(damaged))).kind)

    assert found == {Kind.MOVE, Kind.NOTHING}
