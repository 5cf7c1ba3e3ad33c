"""Several lists in a file, columns of other people's names, and headings. `/` separates the rows of a sample."""

import random
import re
from contextlib import suppress

import pytest

from tests.tournaments.files.roster.rosters import list_problem_texts, people, problems, saved, workbook
from tournaments.files.roster import ColumnChoice, Fault, Unreadable, limits, read_roster
from tournaments.files.roster.choices import NO_COLUMN, Field

MEMBERS = [("Gerda Schäfer", "gs@example.org"), ("Kari Moe", "km@example.org"), ("Tim Roth", "tr@example.org")]


def expand_sample(sample):
    """Return the text of `sample`, in which `<G>`, `<K>` and `<T>` stand for the name and the address of a member."""
    for name, address in MEMBERS:
        sample = sample.replace(f"<{name[0]}>", f"{name};{address.removesuffix('example.org')}")
    return sample.replace("@", "@example.org").replace("/", "\n")


def list_names(sample, *choices):
    """Return the names of all who can become members."""
    roster = read_roster(expand_sample(sample).encode(), choices)
    return [person.name for person in (*roster.people, *(each.offer for each in roster.problems if each.offer))]


@pytest.mark.parametrize(
    "sample",
    [
        "Damen;;;Herren/Name;E-Mail;;Name;E-Mail/<G>;;<T>/<K>",
        "Name;E-Mail;Name;E-Mail;Name;E-Mail/<G>;<K>;<T>",
        "Erwachsene;E-Mail;Jugend;E-Mail/<G>;<T>/<K>",
        "Nr;Vorname;Name;Mail;Nr;Vorname;Name;Mail/1;Gerda;Schäfer;gs@;3;Tim;Roth;tr@/2;Kari;Moe;km@",
        "E-post;Navn;E-post;Navn/gs@;Gerda Schäfer;tr@;Tim Roth/km@;Kari Moe",
        "Navn;E-post/<G>;;Navn;E-post/<K>;;<T>",
        "Navn;E-post/<G>/;;;Navn;E-post/<K>;;<T>",
        "<G>;<T>/<K>",
        "Name;E-Mail;Vorname;Nachname;E-Mail/<G>;Tim;Roth;tr@/<K>",
        "Name;E-Mail/<G>//Verein;Spieler;Kontakt/Nordlicht Kiel;<K>/Rote Sieben;<T>",
        "Name;E-Mail/<G>//km@;Kari Moe/tr@;Tim Roth",
        "Name;E-Mail/<G>/<K>//Kind;Eltern;E-Mail der Eltern/Tim Roth;Anna Roth;tr@",
        "Vereinsname;Spieler;E-Mail/Nordlicht Kiel;<G>/Weiße Dame;<K>/Rote Sieben;<T>",
        "Team;Captain;Email/Red Lions;<G>/Blue Owls;<K>/Old Foxes;<T>",
        "Name (Eltern);Name (Kind);E-Mail/Ute Schäfer;<G>/Per Moe;<K>/Anna Roth;<T>",
        "Foresatt;Barnets navn;E-post foresatt/Ute Schäfer;<G>/Per Moe;<K>/Anna Roth;<T>",
        "Eltern;Kind;/Name;Name;E-Mail/Ute Schäfer;<G>/Per Moe;<K>/Anna Roth;<T>",
        "Name;;E-Mail/Nachname;Vorname;/Schäfer;Gerda;gs@/Moe;Kari;km@/Roth;Tim;tr@",
        "Vorname;;E-Mail/Gerda;Schäfer;gs@/Kari;Moe;km@/Tim;Roth;tr@",
        "Name Vorname;E-Mail/Schäfer Gerda;gs@/Moe Kari;km@/Roth Tim;tr@",
        "Name;E-Mail;Player name/<G>;Gerdi/<K>;Kar/<T>;Timmy",
        "Student name;Parent email/<G>/<K>/<T>",
    ],
)
def test_each_list_gives_its_members_without_a_problem(sample):
    text = expand_sample(sample)
    assert (people(text), problems(text)) == (MEMBERS, [])


@pytest.mark.parametrize(
    "sample", ["Name;;E-Mail/Schäfer;Gerda;gerda@/Moe;Kari;kari@", "Schäfer;Gerda;gerda.schaefer@/Moe;Kari;k.moe@"]
)
def test_the_addresses_show_the_order_of_untitled_halves(sample):
    assert list_names(sample) == ["Gerda Schäfer", "Kari Moe"]


@pytest.mark.parametrize(
    "sample",
    [
        "Name;Kind;E-Mail/Ute Schäfer;<G>/Per Moe;<K>",
        "Name;Nachwuchs;E-Mail/Ute Schäfer;<G>/Per Moe;<K>",
        "Ute Schäfer;<G>/Per Moe;<K>",
        "Parent name;Parent email/<G>/<K>",
        "Parent last name;Child first name;Email/Schäfer;Gerda;gs@/Moe;Kari;km@",
        "Name;Vorname Kind;E-Mail/Ute Schäfer;Gerda;gs@/Per Moe;Kari;km@",
        "Navn;;E-post/Kari Anne;Moe;km@/Per Ole;Dahl;pd@",
        "Schäfer;Gerda;gs@/Moe;Kari;km@",
        "Berg;Hans;hb@/dto.;Grete;gb@/dto.;Fritz;fb@",
        "Berg;Ada;berg@/Moe;Kari;moe@",
        "1;Frau;Ada;Berg;ada@;Oslo/2;Herr;Per;Moe;pm@;Köln",
        "Fornavn;Slekt;E-post/Gerda;Schäfer;gs@/Kari;Moe;km@",
        "Name;E-Mail;;Ohne E-Mail/<G>;;Willi Alt/<K>;;Erna Vogt",
    ],
)
def test_an_ambiguous_name_column_is_a_problem_until_one_is_chosen(sample):
    text = expand_sample(sample)
    assert problems(text) == [(1, Fault.AMBIGUOUS_COLUMN)]
    assert read_roster(text.encode(), [ColumnChoice(Field.NAME, "A")]).problems == []


@pytest.mark.parametrize(
    "sample",
    [
        *(
            f"Name;E-Mail/<G>/{heading}/<K>/<T>"
            for heading in ("Nachwuchs", "Passive Mitglieder", "BAD HOMBURG", "/Bad Homburg", "Tuesday afternoon")
        ),
        "Name;E-Mail/<G>/Zweiter Vorsitzender/<K>/<T>",
        "Name;E-Mail/Alte Herren/<G>/Jugend/<K>/Bad Homburg/<T>",
        "Name;E-Mail/<G>/<K>/<T>/Bei Fragen: info@",
        "Name;E-Mail/Bad Homburg/<G>/Jugend/<K>/<T>",
        "Name;E-Mail;Nr/<G>;1/Bad Homburg/<K>;2/<T>;3",
        "Name;E-Mail/<G>/Bad Homburg/E-Mail;Name/km@;Kari Moe/tr@;Tim Roth",
        "Name;E-Mail/Vorstand;board@/<G>/<K>/<T>",
        "Bad Homburg/<G>/<K>/<T>",
        "Zatre-Freunde Kiel e.V.;info@/<G>/<K>/<T>",
    ],
)
def test_a_heading_is_a_problem_and_no_member(sample):
    assert list_names(sample) == [name for name, _address in MEMBERS]
    assert problems(expand_sample(sample))


def test_members_are_not_taken_for_headings():
    sample = "Name;E-Mail/Willi Alt/Ada Kinder;ada@/Ute Berg (Vorstand);ub@/Erna von Alt//Otto Alt"
    assert list_names(sample) == ["Ada Kinder", "Ute Berg (Vorstand)", "Willi Alt", "Erna von Alt", "Otto Alt"]


@pytest.mark.parametrize("name", ["Otto", "Hans und Grete Berg", "K‰the Berg", "J?rgen Berg", "Jutta Kreis"])
def test_a_name_that_may_be_misread_is_a_problem(name):
    text = expand_sample(f"Name;E-Mail/<G>/<K>/{name};berg@")
    assert list_problem_texts(text, Fault.DOUBTFUL_NAME) == [name]


@pytest.mark.parametrize("mark", ['-"-', '"', '""""', "〃", "„", "- '' -", "dto.", "Dto.", "ditto", "do.", "s. o."])
def test_a_ditto_mark_stands_for_the_cell_above(mark):
    sample = f"Name;Vorname;E-Mail/Berg;Hans;hb@/{mark};Grete;{mark}/{mark};Fritz;fb@/{mark};Ute;ub@"
    assert list_names(sample) == ["Hans Berg", "Fritz Berg", "Ute Berg", "Grete Berg"]
    assert problems(expand_sample(sample)) == [(3, Fault.SHARED_ADDRESS)]


@pytest.mark.parametrize("address", ["berg@", ""])
@pytest.mark.parametrize(
    "name", ["Hans, Grete Berg", "Hans Berg, Ute Alt", "Eheleute Kurz", "Fam. Roth", "Hans&Ute Berg", "dto. Fritz"]
)
def test_several_people_or_a_ditto_mark_in_a_name_are_a_problem(name, address):
    text = expand_sample(f"Name;E-Mail;Nr/<G>/<K>/{name};{address};3")
    assert (4, Fault.DOUBTFUL_NAME) in problems(text)


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("Name;Vorname;E-Mail/Kurz;Anna, Peter;ku@", ["Anna, Peter Kurz"]),
        ("Name;Vorname;E-Mail/dto.;Fritz;fb@", ["Fritz dto."]),
        ('Name;E-Mail/Berg, Hans;hb@/-"-, Grete;gb@', ["Grete --"]),
        ("Hans, Grete Berg <hb@>; Kari Moe <km@>", ["Hans, Grete Berg"]),
        ("BEGIN:VCARD/FN:Familie Roth/EMAIL:ro@/END:VCARD", ["Familie Roth"]),
        ("Name;E-Mail/Berg, Anna Maria;ab@/von der Heide, Käthe;kh@/Roth, Dr. Tim;tr@", []),
    ],
)
def test_doubtful_names_are_found_in_each_layout(sample, expected):
    assert list_problem_texts(expand_sample(sample), Fault.DOUBTFUL_NAME) == expected


@pytest.mark.parametrize("title", ["Partner", "Partner/in", "Ehepartner", "Name (Ehefrau)", "Spouse", "Samboer"])
def test_a_partner_without_a_row_is_a_problem(title):
    text = f"Name;E-Mail;{title}\n" + expand_sample("<G>;Otto (1952)/<K>;Tim Roth/<T>;keine")
    assert people(text) == MEMBERS
    assert list_problem_texts(text, Fault.UNREAD_PARTNER) == ["Otto (1952)"]


def test_members_without_an_address_are_kept_between_headings():
    sample = "Name;E-Mail/Damen/<G>/<K>/Herren/Willi Alt/<T>/Otto Roth/Jan Falk;jf@/Jugend/Ada Berg;ab@"
    assert list_names(sample)[-2:] == ["Willi Alt", "Otto Roth"]


def test_a_choice_applies_to_its_own_list():
    sample = "Name;E-Mail;;Name;E-Mail/<G>;;<T>"
    no_second_list = [ColumnChoice(field, NO_COLUMN, list_number=2) for field in Field]
    assert list_names(sample, *no_second_list) == ["Gerda Schäfer"]
    with pytest.raises(Unreadable, match="UNKNOWN_COLUMN"):
        list_names(sample, ColumnChoice(Field.NAME, "D", list_number=1))


def test_only_different_headers_count_towards_the_limit_of_lists():
    numbers = range(limits.MAX_LISTS + 1)
    assert len(list_names("/".join(f"Name;E-Mail/Ada Berg;a{number}@" for number in numbers))) == len(numbers)
    with pytest.raises(Unreadable, match="TOO_MANY_LISTS"):
        list_names("/".join(f"Name;E-Mail;{number}/Ada Berg;a{number}@" for number in numbers))


CELLS = [
    *("", "", "", "Name", "Vorname", "E-Mail", "Parent email", "Verein", "Jugend", "Ada Berg", "Roth", "Kari", "17"),
    *("{}", "{}", "{}", "Per Dahl <{}>", "Fragen an {}", "{} oder {}", "mailto:{}"),
]
PROPERTIES = ["FN:Ada Berg", "EMAIL:{}", "EMAIL;PREF:{}", "NOTE:ask {}", "KIND:group", "{}", "END:VCARD", "BEGIN:VCARD"]


def generate_file(generator, file_format):
    """Return a file of random cells or properties, and the addresses in it."""
    addresses = []

    def generate_text(templates):
        template = generator.choice(templates)
        added = [f"a{len(addresses) + index}@example.org" for index in range(template.count("{}"))]
        addresses.extend(added)
        return template.format(*added)

    def generate_rows():
        return [[generate_text(CELLS) for _column in range(generator.randrange(7))] for _row in range(8)]

    if file_format == "vcard":
        lines = ["BEGIN:VCARD", *(generate_text(PROPERTIES) for _line in range(12)), "END:VCARD"]
        return "\r\n".join(lines).encode(), addresses
    if file_format == "csv":
        return "\n".join(map(generator.choice(";,\t").join, generate_rows())).encode(), addresses
    book = workbook(First=generate_rows(), Second=generate_rows())
    book["Second"].sheet_state = generator.choice(["visible", "hidden"])
    return saved(book), addresses


@pytest.mark.slow
@pytest.mark.parametrize(("file_format", "file_count"), [("csv", 150), ("xlsx", 10), ("vcard", 100)])
def test_every_address_is_a_member_s_or_is_named_by_a_problem(file_format, file_count):
    generator = random.Random(7)
    for _index in range(file_count):
        data, addresses = generate_file(generator, file_format)
        rosters = [read_roster(data)]
        with suppress(Unreadable):
            choice = ColumnChoice(generator.choice(list(Field)), generator.choice([*"ABC", NO_COLUMN]))
            rosters.append(read_roster(data, [choice]))
        for roster in rosters:
            output = " ".join([*(each.address for each in roster.people), *(each.text for each in roster.problems)])
            assert set(re.findall(r"a\d+@example\.org", output)) == set(addresses), data
