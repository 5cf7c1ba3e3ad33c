from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl.styles import Font

from tests.tournaments.files.roster.rosters import ASE, JURGEN, list_problem_texts, people, problems, saved, workbook
from tournaments.files.roster import ColumnChoice, Fault, Unreadable, limits, read_roster
from tournaments.files.roster.choices import Field

SHEET = "xl/worksheets/sheet1.xml"


def repacked(part, change):
    with ZipFile(BytesIO(saved(workbook(Members=[ASE])))) as old, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as new:
        for name in {*old.namelist(), part}:
            content = old.read(name) if name in old.namelist() else b""
            new.writestr(name, change(content) if name == part else content)
    return file.getvalue()


def test_every_sheet_with_addresses_is_read():
    data = saved(workbook(Notes=[["Fees", 12]], Adults=[["Name", "Email"], ASE], Juniors=[[], JURGEN, ASE]))
    roster = read_roster(data)
    assert [(person.sheet, person.row) for person in roster.people] == [("Adults", 2), ("Juniors", 2)]
    assert [(each.sheet, each.row, each.fault) for each in roster.problems] == [("Juniors", 3, Fault.DUPLICATE)]


def test_a_hidden_sheet_is_reported_and_left_out():
    book = workbook(Members=[ASE], Former=[JURGEN])
    book["Former"].sheet_state = "hidden"
    assert (people(saved(book)), problems(saved(book))) == ([ASE], [(1, Fault.HIDDEN_SHEET), (1, Fault.UNREAD_ADDRESS)])


def test_a_sheet_without_addresses_is_a_problem_until_its_column_is_chosen():
    data = saved(workbook(Members=[ASE], Post=[["Name", "Phone"], ["Willi Alt", 123]]))
    assert problems(data) == [(1, Fault.UNREAD_LIST)]
    (problem,) = read_roster(data, [ColumnChoice(Field.NAME, "A", list_number=2)]).problems
    assert (problem.offer.name, problem.offer.sheet) == ("Willi Alt", "Post")


def test_merged_cells_reach_each_of_their_rows():
    book = workbook(
        M=[["Name", "Vorname", "E-Mail"], ["Berg", "Erna", "berg@example.org"], [None, "Otto"], ["Alt", "Willi"]]
    )
    book["M"].merge_cells("A2:A3")
    book["M"].merge_cells("C2:C3")
    offers = [(each.offer.name, each.offer.address) for each in read_roster(saved(book)).problems]
    assert offers == [("Otto Berg", "berg@example.org"), ("Willi Alt", "")]


def test_a_name_merged_over_two_addresses_is_one_person():
    book = workbook(M=[["Name", "Email"], ASE, [None, "work@example.org"], JURGEN])
    book["M"].merge_cells("A2:A3")
    assert people(saved(book)) == [ASE, JURGEN]
    assert list_problem_texts(saved(book), Fault.UNREAD_ADDRESS) == ["work@example.org"]


def test_a_bold_or_merged_cell_is_a_heading():
    book = workbook(M=[["Name", "Email"], ASE, ["Bad Homburg"], JURGEN, ["Willi Alt"], ["Mo Rana"]])
    book["M"]["A3"].font = Font(bold=True)
    book["M"].merge_cells("A6:B6")
    assert problems(saved(book)) == [(3, Fault.HEADING), (5, Fault.NO_ADDRESS), (6, Fault.HEADING)]


def test_an_address_beyond_the_last_column_is_refused():
    with pytest.raises(Unreadable, match="TOO_WIDE"):
        read_roster(saved(workbook(M=[[*ASE, *[None] * limits.MOST_COLUMNS, JURGEN[1]]])))


def test_links_give_the_address_unless_one_is_shown():
    formula = '=HYPERLINK("mailto:jw@example.com","write")'
    book = workbook(
        M=[["Name", "Email"], [ASE[0], "write"], [JURGEN[0], formula], ["Ben", "ben@example.org"], ["Cleo"]]
    )
    for cell, address in {"B2": ASE[1], "B4": "old@example.org", "A5": "cleo@example.org"}.items():
        book["M"][cell].hyperlink = f"mailto:{address}"
    assert people(saved(book)) == [ASE, JURGEN, ("Ben", "ben@example.org"), ("Cleo", "cleo@example.org")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'ref="A1:B1"', b'ref="A1"'),
        (b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="A2:XFD1048576"/></mergeCells>'),
    ],
)
def test_stated_ranges_are_not_trusted(old, new):
    assert people(repacked(SHEET, lambda xml: xml.replace(old, new))) == [ASE]


@pytest.mark.parametrize(
    ("part", "change", "fault"),
    [
        (SHEET, lambda xml: xml + b" " * limits.LARGEST_UNPACKED, Fault.TOO_LARGE),
        (SHEET, lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml, Fault.DAMAGED),
        (SHEET, lambda xml: xml.replace(b'<row r="1"', b'<row r="999999999"'), Fault.TOO_LONG),
        ("content.xml", lambda xml: b"<office/>", Fault.OPEN_DOCUMENT),
    ],
)
def test_bombs_and_other_archives_are_refused(part, change, fault):
    with pytest.raises(Unreadable) as refusal:
        read_roster(repacked(part, change))
    assert refusal.value.fault == fault
