import pytest

from tests.tournaments.files.roster.rosters import ASE, JURGEN, people, problems
from tournaments.files.roster import Fault

SAME_TWO = [
    "Club;Who;Mail\nOslo SK;Åse Bjørnstad;ase@example.org\nOslo SK;Jürgen Weiß;jw@example.com",
    "Åse Bjørnstad <ase@example.org> og Jürgen Weiß <jw@example.com>",
    "Åse Bjørnstad,ase@example.org\nJürgen Weiß,jw@example.com",
    "Our club\n\n1;Frau;Åse Bjørnstad;ase@example.org;Oslo\n2;Herr;Jürgen Weiß;jw@example.com;Köln",
    "sep=;\r\nName;E-Mail\r\nÅse Bjørnstad;ase@example.org\r\nJürgen Weiß;jw@example.com\r\n;\r\n",
    "Name|Mail\rÅse Bjørnstad|ASE@Example.org\rJürgen Weiß|mailto:jw@example.com?subject=Hi",
    "Name;Vorname;E-Mail\nBjørnstad;Åse;ase@example.org\nWeiß;Jürgen;jw@example.com",
    "Etternavn\tFornavn\tE-postadresse\nBjørnstad\tÅse\tase@example.org\nWeiß\tJürgen\tjw@example.com",
    "Name, Vorname;E-Mail\nBjørnstad, Åse;ase@example.org\nWeiß, Jürgen;jw@example.com",
    "Bjørnstad, Åse;ase@example.org\nWeiß, Jürgen;jw@example.com",
    'name,email\n"Bjørnstad, Åse",ase@example.org\nWeiß, Jürgen,jw@example.com',
    "Name,First name,Email\nÅse Bjørnstad,Åse,ase@example.org\nJürgen Weiß,Jürgen,jw@example.com",
    "Mitglied;Spieler;E-Mail (privat)\n17;Åse Bjørnstad;ase@example.org\n18;Jürgen Weiß;jw@example.com\n19;;",
    "Name,Email 1,Email 2\nÅse Bjørnstad,ase@example.org,\nJürgen Weiß,,jw@example.com",
    "Name,Email\nÅse Bjørnstad,ase@example.org\n\nEmail,Name\njw@example.com,Jürgen Weiß",
    'Name,Email\n"Åse Bjørnstad,ase@example.org\nJürgen Weiß,jw@example.com',
    'Name,Note,Email\nÅse Bjørnstad,"two\nlines",ase@example.org\nJürgen Weiß,e-mail,jw@example.com',
    "Name,Email\nÅse Bjørnstad\x00,\u200base@example.org\nJu\u0308rgen\u00a0Weiß,jw@example.com.",
    "Name           Email\nÅse Bjørnstad  ase@example.org\nJürgen Weiß    jw@example.com",
    "Åse Bjørnstad ase@example.org\nJürgen Weiß (jw@example.com)",
    "To: Åse Bjørnstad <ase@example.org>, Jürgen Weiß <jw@example.com>",
    '"Bjørnstad, Åse" <ase@example.org>, "Weiß, Jürgen" <jw@example.com>',
    "Bjørnstad, Åse <ase@example.org>; Weiß, Jürgen <jw@example.com>;",
    "Bjørnstad, Åse <ase@example.org>, Weiß, Jürgen <jw@example.com>",
    "Bjørnstad, Åse <ase@example.org>,\n'Jürgen Weiß' <jw@example.com<mailto:jw@example.com>>",
    "Nr,Member,City\n1,Åse Bjørnstad <ase@example.org>,Oslo\n2,Jürgen Weiß <jw@example.com>,Köln",
    "1;Åse Bjørnstad <ase@example.org>;Oslo\n2;Jürgen Weiß <jw@example.com>;Köln",
    "Name,Email\nÅse Bjørnstad <ase@example.org>,\nJürgen Weiß,jw@example.com",
]


@pytest.mark.parametrize("text", SAME_TWO)
def test_each_layout_gives_the_same_people(text):
    assert people(text) == [ASE, JURGEN]
    assert problems(text) == []


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"]
)
def test_encodings_are_told_apart(encoding):
    names = ["Åse Bjørnstad", "Jürgen Weiß", "Zoë Müller", "René Sæther", "Björn Bäcker"]
    for start in range(len(names) - 2):
        expected = [(name, f"m{index}@example.org") for index, name in enumerate(names[start : start + 3])]
        assert people("\n".join(["Name;E-Mail", *map(";".join, expected)]).encode(encoding)) == expected


def test_central_european_windows_is_decoded():
    expected = [("Małgorzata Wójcik", "mw@example.org"), ("Jiří Dvořák", "jd@example.org")]
    assert people("\n".join(map(";".join, expected)).encode("cp1250")) == expected


def test_the_encoding_is_detected_from_the_whole_file():
    text = "Name;E-Mail;Note\n" + f"Ben Roth;ben@example.org;{'x' * 50_000}\n" * 5 + ";".join(JURGEN)
    assert people(text.encode("cp1252"))[-1] == JURGEN


def test_a_name_in_a_second_encoding_is_a_problem():
    data = ",".join(ASE).encode() + b"\n" + ",".join(JURGEN).encode("cp1252")
    assert Fault.DOUBTFUL_NAME in [fault for _row, fault in problems(data)]


def test_addresses_need_no_names():
    assert people("a@example.org, b@example.org\nc@example.org") == [("", f"{each}@example.org") for each in "abc"]


def test_a_suffix_is_no_first_name():
    assert people("Name;Email\nBen Ash, Jr.;ben@example.org") == [("Ben Ash, Jr.", "ben@example.org")]


def test_a_file_longer_than_the_sample_that_tells_its_separator_is_read_whole():
    members = [(f"Member {number}", f"m{number}@example.org") for number in range(2_000)]
    rows = "".join(f"{name};{address};{'remark ' * 50}\n" for name, address in members)

    assert people(f"Name;Email;Remarks\n{rows}") == members
