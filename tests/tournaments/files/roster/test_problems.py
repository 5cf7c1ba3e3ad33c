import random

import pytest

from games.players.accounts import clean_address
from tests.tournaments.files.roster.rosters import FILES, people, problems
from tournaments.files.roster import Fault, Unreadable, limits, read_roster

UNTIDY = """Name;Oslo Zatre
E-mail;secretary@example.org
Name;Email
Ada;ada@example.org
Ben;
Cleo;cleo@example
Ada;ADA@example.org
Dan;ada@example.org
Eve;eve@example.org oder eve@example.com
Fay;fay ann@example.org
Gus;gus(at)example.org
Hal;hal@example,org
"""


def test_each_problem_has_its_row_and_the_good_rows_are_kept():
    assert people(UNTIDY) == [("Ada", "ada@example.org"), ("Eve", "eve@example.org")]
    assert problems(UNTIDY) == [
        (2, Fault.UNREAD_ADDRESS),
        (5, Fault.NO_ADDRESS),
        (6, Fault.BAD_ADDRESS),
        (7, Fault.DUPLICATE),
        (8, Fault.SHARED_ADDRESS),
        (9, Fault.UNREAD_ADDRESS),
        (10, Fault.BAD_ADDRESS),
        (11, Fault.BAD_ADDRESS),
        (12, Fault.BAD_ADDRESS),
    ]


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"", Fault.NOBODY),
        (b"Name,Email\n", Fault.NOBODY),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", Fault.OLD_EXCEL),
        (b"%PDF-1.7", Fault.PDF),
        (b"<html><table><td>a@example.org", Fault.OTHER_FORMAT),
        (bytes(range(256)), Fault.OTHER_FORMAT),
        (b"PK\x03\x04 cut short", Fault.DAMAGED),
        (b" " * (limits.LARGEST_FILE + 1), Fault.TOO_LARGE),
        (b"x" * (limits.LONGEST_LINE + 1), Fault.TOO_LONG),
        (b"x\n" * (limits.MOST_ROWS + 1), Fault.TOO_LONG),
        (b"".join(b"a%d@example.org\n" % number for number in range(limits.MOST_PEOPLE + 1)), Fault.TOO_LONG),
    ],
    ids=lambda value: getattr(value, "name", "file"),
)
def test_a_file_is_refused_with_its_cause(data, fault):
    with pytest.raises(Unreadable) as refusal:
        read_roster(data)
    assert refusal.value.fault == fault


def test_mangled_files_give_only_addresses_that_the_site_takes():
    dice, found = random.Random(1), []
    for file in sorted(FILES.glob("*.[ctx]*")):
        for _ in range(40):
            data = bytearray(file.read_bytes())
            for _ in range(3):
                data[dice.randrange(len(data))] = dice.choice(b'",;<>@\n\x00\xff .(')
            try:
                found += [address for _name, address in people(bytes(data))]
            except Unreadable:
                continue
    assert len(found) > 400
    assert [clean_address(address) for address in found] == found


def test_what_a_link_escapes_is_tidied_like_any_other_text():
    roster = read_roster(b"Name,Email\nAda,mailto:%41da%E2%80%8B@example.org\nBen,mailto:b%00%0Aen@example.org")

    assert [person.address for person in roster.people] == ["ada@example.org"]
    assert [(each.fault, each.text) for each in roster.problems] == [(Fault.BAD_ADDRESS, "b en@example.org")]
