"""What phones and mail programs export, and the people in it who share an address or have none."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from games.players.accounts import clean_address
from tests.tournaments.files.roster.rosters import ASE, JURGEN, list_problem_texts, people, problems
from tournaments.files.roster import Fault, Unreadable, read_roster

BOOKS = Path(__file__).parent / "address_books"
BEN, CLEO = ("Ben Roth", "ben@example.org"), ("Cleo Falk", "cleo@example.org")


def card(*lines, version="3.0"):
    return "\r\n".join(["BEGIN:VCARD", f"VERSION:{version}", *lines, "END:VCARD", ""])


def offers(text):
    return [(each.offer.name, each.offer.address) for each in read_roster(text.encode()).problems if each.offer]


@pytest.mark.parametrize(
    ("file", "members"),
    [
        ("thunderbird.csv", [("Åse Berg", "ase@example.org"), BEN, CLEO, ("Dag Lund", "dag@example.org")]),
        ("outlook-de.csv", [("Jörg Groß", "joerg@example.org"), BEN, CLEO]),
        ("contacts.vcf", [("Ada Berg", "ada@example.org"), BEN, CLEO]),
    ],
)
def test_exports(file, members):
    data = (BOOKS / file).read_bytes()
    assert (people(data), problems(data)) == (members, [])


def test_each_row_falls_back_by_itself():
    text = """Vorname;Nachname;Anzeigename;Sekundäre E-Mail-Adresse;Primäre E-Mail-Adresse;E-Mail der Eltern
Åse;Bjørnstad;Mama;work@example.org;ase@example.org;
Ben;;Ben Roth;ben@example.org;ben@example;
Cleo;;Schatz;;;parent@example.org
"""
    assert people(text) == [ASE, BEN]
    assert problems(text) == [
        (2, Fault.UNREAD_ADDRESS),
        (3, Fault.BAD_ADDRESS),
        (4, Fault.NO_ADDRESS),
        (4, Fault.UNREAD_ADDRESS),
    ]
    assert offers(text) == [("Cleo", "")]


CARDS = {
    "Android": card(
        "N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=57=65=69=C3=9F;=4A=C3=BC=72=67=65=6E;;;",
        "FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=4A=C3=\r\n=BC=72=67=65=6E=20=57=65=69=C3=9F",
        "PHOTO;ENCODING=BASE64;JPEG:/9j/4AAQ\r\n SkZJRg==\r\n",
        "EMAIL;WORK:work@example.com",
        "EMAIL;PREF;HOME:jw@example.com",
        version="2.1",
    ),
    "Outlook": card(
        "N;CHARSET=Windows-1252;QUOTED-PRINTABLE:Wei=DF;J=FCrgen",
        "NOTE;ENCODING=QUOTED-PRINTABLE:Ask=0D=0A=\r\nEMAIL:other@example.com",
        "AGENT:\r\n" + card("FN:Assistant", "EMAIL:assistant@example.com", version="2.1").strip(),
        "EMAIL;INTERNET:jw@example.com",
        version="2.1",
    ),
    "iPhone": card(
        "FN:Jürgen Weiß",
        "item1.EMAIL;type=INTERNET:work@example.com",
        "item2.EMAIL;type=INTERNET;type=pref:jw@exam\r\n ple.com",
        "item2.X-ABLabel:_$!<Other>!$_",
    ),
    "4.0": card(
        "FN:Weiß\\, Jürgen",
        "EMAIL;PREF=2:work@example.com",
        'EMAIL;X-LABEL="at: home";PREF=1:mailto:JW@example.com',
        version="4.0",
    )
    + card("KIND:group", "FN:Zatre", "EMAIL:all@example.com", version="4.0"),
    "an address for a name": card("fn:jw@example.com", "n:Weiß;Jürgen;;Dr.;", "email:", "email:jw@example.com"),
}
UNREAD_LOCAL_PARTS = {
    "Android": ["work"],
    "Outlook": ["other", "assistant"],
    "iPhone": ["work"],
    "4.0": ["work", "all"],
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", CARDS)
def test_cards(kind, encoding):
    data = CARDS[kind].encode(encoding)
    assert people(data) == [JURGEN]
    assert [(each.fault, each.text) for each in read_roster(data).problems] == [
        (Fault.UNREAD_ADDRESS, f"{local_part}@example.com") for local_part in UNREAD_LOCAL_PARTS.get(kind, [])
    ]


def test_a_soft_line_break_before_an_empty_line_keeps_the_next_property():
    name = "FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=4A=C3=BC=72=67=65=6E=20=57=65=69=C3=9F=\r\n"
    text = card(name, "EMAIL;HOME:jw@example.com", version="2.1")
    assert (people(text), problems(text)) == ([JURGEN], [])


@pytest.mark.parametrize("name", ["Ben Roth (Zatre\\, Kasse)", "Ben Roth\\, Kasse"])
def test_a_remark_with_a_comma_is_no_first_name(name):
    assert people(card("N:Roth;Ben;;;", f"FN:{name}", "EMAIL:ben@example.org")) == [BEN]


@pytest.mark.parametrize(
    "lines",
    [
        ["EMAIL;X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,=42=C3=BC=72=6F):dag@example.org"],
        ["NOTE;CHARSET=UNKNOWN;ENCODING=QUOTED-PRINTABLE:=FF", "EMAIL:dag@example.org"],
    ],
)
def test_a_card_that_cannot_be_parsed_loses_no_address_and_no_other_card(lines):
    text = card("FN:Dag Lund", *lines, version="2.1") + card("FN:Ben Roth", "EMAIL:ben@example.org")
    assert people(text) == [BEN]
    assert list_problem_texts(text, Fault.UNREAD_ADDRESS) == ["dag@example.org"]


def test_a_line_may_be_folded_inside_a_letter():
    data = card("FN:Jürgen Weiß", "EMAIL:jw@example.com").encode().replace(b"\xc3\xbc", b"\xc3\r\n \xbc")
    assert people(data) == [JURGEN]


def test_a_card_counts_as_a_row():
    text = CARDS["iPhone"].strip() + card("FN:Willi Alt", "TEL:1") + card("FN:Gerda Weiß", "EMAIL:jw@example.com")
    text += "BEGIN:VCARD\nFN:Ben\nEMAIL:ben@example.or"

    assert problems(text) == [
        (1, Fault.UNREAD_ADDRESS),
        (2, Fault.NO_ADDRESS),
        (3, Fault.SHARED_ADDRESS),
        (4, Fault.DAMAGED_CARD),
        (4, Fault.UNREAD_ADDRESS),
    ]
    assert offers(text) == [("Willi Alt", ""), ("Gerda Weiß", "jw@example.com")]


def test_mangled_cards_give_only_addresses_that_the_site_takes():
    dice, found = random.Random(1), []
    for _ in range(200):
        data = bytearray(dice.choice(list(CARDS.values())).encode())
        for _ in range(3):
            data[dice.randrange(len(data))] = dice.choice(b'",;:=\\<@\n\x00\xff .')
        with suppress(Unreadable):
            found += [address for _name, address in people(bytes(data))]
    assert len(found) > 80
    assert [clean_address(address) for address in found] == found


def test_only_people_are_offered_and_each_once():
    text = """Name;E-Mail;Status
Willi Alt;;Mitglied
Hans Berg;berg@example.org
Grete Berg;berg@example.org
GRETE BERG;berg@example.org
Erna Alt;keine
Otto Alt;–
willi alt;
Hans Berg;
Gus;gus(at)example.org
Gesamt;
9 Mitglieder;
"""
    assert offers(text) == [("Willi Alt", ""), ("Grete Berg", "berg@example.org"), ("Erna Alt", ""), ("Otto Alt", "")]
    assert [row for row, fault in problems(text) if fault == Fault.SAME_NAME] == [8, 9]


def test_a_list_may_have_no_address_at_all():
    assert offers("Vorname;Nachname;Ort\nWilli;Alt;Berlin\nErna;Alt;Berlin") == [("Willi Alt", ""), ("Erna Alt", "")]


def test_a_name_counts_before_a_player_name():
    assert people("Spielername;Name;E-Mail\nbr7;Ben Roth;ben@example.org") == [BEN]
