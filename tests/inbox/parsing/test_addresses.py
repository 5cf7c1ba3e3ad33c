from email.utils import formataddr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.inbox.parsing import addresses_in, read_reply
from tests.inbox.parsing.mails import raw_mail

ADA = "ada@example.org"


@pytest.mark.parametrize(
    "written",
    [
        "ADA@Example.org",
        "ada@example.org <ada@example.org>",
        "ada@work.example <ada@example.org>",
        '"ben@example.org" <ada@example.org>',
        '"Ben <ben@example.org>, \\"B\\"" <ada@example.org>',
        "ada@example.org (Ada (not ben@example.org), Oslo)",
        "Ada [Club] <ada@example.org>",
        "Ada @ Club <ada@example.org>",
        "Müller, Dr. Ada <ada@example.org>",
        "Müller; Ada<ada@example.org>",
        "Zatre: Ada < ada@example.org >",
        "=?utf-8?Q?M=C3=BCller,_ben@example.org,_(?= <ada@example.org> (home)",
        "Ada :-( <ada@example.org> (home)",
        "Ada :-) <ada@example.org>",
        "Ada <3 <ada@example.org>",
        'Ada "Ace <ada@example.org>',
        "Ada \\ Club <ada@example.org>",
        "Ada <ada@example.org",
        "Ada <ada@example.org>,",
        "Ada ada@example.org",
        "Ada <ada@example.org<mailto:ada@example.org>>",
        "<@relay.example:ada@example.org>",
        "(" * 900 + ")" * 900 + ADA,
    ],
    ids=lambda written: written[:50],
)
def test_a_move_counts_however_its_senders_name_is_written(written):
    reading = read_reply(raw_mail("3/5 M50 down", headers=f"From: {written}"))
    assert (reading.kind, reading.sender) == ("move", ADA)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Club: a@x.example, B [2] <b@x.example>;, c@x.example", ["a@x.example", "b@x.example", "c@x.example"]),
        ("<a@x.example> <b@x.example>", ["a@x.example", "b@x.example"]),
        ("o'neil+a=b@bücher.example; root@[192.0.2.1]", ["o'neil+a=b@bücher.example", "root@[192.0.2.1]"]),
        ('"a b"@x.example', ['"a b"@x.example']),
        ("undisclosed-recipients:;", []),
        ("ada@example.org <>", []),
    ],
)
def test_lists_and_rare_addresses(written, expected):
    assert addresses_in(written) == expected


@settings(derandomize=True, deadline=None)
@given(st.text('ab@.,;:<>()[]"\\ ü', max_size=20))
def test_no_quoted_name_hides_or_adds_an_address(name):
    assert addresses_in(f"{formataddr((name, ADA))}, ben@example.org") == [ADA, "ben@example.org"]
