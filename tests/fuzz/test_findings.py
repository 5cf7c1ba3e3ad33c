"""What longer runs have found."""

import json

import pytest

from benchmarks.extremes import report_of
from games.engine.record import read_record
from tests.fuzz.mutation import unzipped, zipped
from tests.fuzz.parsers import PARSERS
from tournaments.files.roster import Unreadable, read_roster
from tournaments.files.trf import BadTrf, read_trf


def test_a_record_gives_only_what_a_database_can_store():
    ruling = {"kind": "void", "places": [True, 2.0], "before_move": 1}
    data = json.loads(PARSERS["record"].samples()[0]) | {"seed": "a\0", "events": [ruling]}
    record = read_record(json.dumps(data).encode())
    assert (record.seed, json.dumps(record.events[0].places)) == ("a?", "[1, 2]")


@pytest.mark.slow
def test_a_text_of_endless_cells_is_refused():
    with pytest.raises(Unreadable, match="TOO_LONG"):
        read_roster(b"sep=,\n" + (b"a," * 15_000 + b"a@example.org\n") * 21)


@pytest.mark.parametrize(("part", "count"), [("xl/worksheets/sheet1.xml", 500_001), ("xl/styles.xml", 50_001)])
def test_a_small_workbook_of_endless_elements_is_refused(part, count):
    parts = unzipped(PARSERS["roster XLSX"].samples()[0])
    with pytest.raises(Unreadable, match="TOO_LARGE"):
        read_roster(zipped(parts | {part: b"<a>" + b"<c/>" * count + b"</a>"}))


@pytest.mark.parametrize(
    ("rest", "limit"),
    [
        ("\r" * 1_000_000 + "x", "50000 lines"),
        (("XXZ" + " 1" * 1900 + "\n") * 11, "20000 byes"),
        (f"001 9999      {'Late':33} {'':32} 1.0     {'':980}  0001 w 1\n", "times the rounds"),
    ],
    ids=["lines", "byes", "results"],
)
def test_a_report_past_a_limit_is_refused(rest, limit):
    with pytest.raises(BadTrf, match=limit):
        read_trf((report_of(1100, 0) + rest).encode())


def test_a_field_larger_than_a_tournament_is_not_paired():
    with pytest.raises(Exception, match="up to 2000 players"):
        PARSERS["TRF, pair"].read(report_of(2002, 0).encode())
