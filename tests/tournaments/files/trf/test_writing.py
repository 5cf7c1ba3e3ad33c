from dataclasses import replace

import pytest
from gacrux.trf2json import trf2json

from tests.tournaments.standings.results import simulated_swiss, tournament
from tournaments.entrants import Entrant, Outcome
from tournaments.files.trf import BadTrf, Report, read_trf, write_trf


def without_totals(entrants):
    return tuple(replace(e, results=tuple(as_in_a_file(result) for result in e.results)) for e in entrants)


def as_in_a_file(result):
    return replace(result, total=None, seat=result.seat if result.opponents else None)


def test_the_columns_are_fides():
    entrants = tournament(2, [{2: 5, 1: 9}])
    report = Report("Open", (replace(entrants[0], rating=1850), entrants[1]), 3, {2: Outcome.ABSENT}, False)
    assert write_trf(report, {1: 1, 2: 2}).split("\r\n") == [
        "012 Open",
        "062 2",
        "092 Individual: Swiss-System",
        "001    1      Player 1                          1850                             1.0    1     2 b 1",
        "001    2      Player 2                                                           0.0    2     1 w 0  0000 - Z",
        "XXR 3",
        "XXC black1",
        "",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_what_is_written_is_read_back(seed):
    sitting_out = {1: Outcome.HALF_BYE, 2: Outcome.ABSENT, 3: Outcome.FULL_BYE}
    report = Report("Åpen", without_totals(simulated_swiss(seed)), 9, sitting_out, seed % 2 == 0, seed % 3 == 0)
    assert read_trf(write_trf(report).encode()) == report


@pytest.mark.parametrize("bye", [Outcome.HALF_BYE, Outcome.FULL_BYE, Outcome.ABSENT])
def test_gacrux_reads_the_usual_points_from_a_file_with_a_bye_to_come(bye):
    reader = trf2json()
    reader.parse_file(write_trf(Report("Open", simulated_swiss(1), 9, {1: bye})), True)
    worth = reader.get_tournament(1)["scoreSystem"]["game"]
    assert (reader.get_status(), worth["W"], worth["D"], worth["L"]) == (0, 1, 0.5, 0)


def test_a_running_round_is_read_back():
    entrants = without_totals(tournament(3, [{1: Outcome.PENDING, 2: Outcome.PENDING}, {3: Outcome.PAIRING_BYE}]))
    report = Report("Open", entrants, None, {})
    assert read_trf(write_trf(report).encode()) == report


@pytest.mark.parametrize(
    ("name", "kept"),
    [("Ada\nXXR 1", "Ada XXR 1"), ("Ada\u2028\tL", "Ada L"), ("Ø" * 50, "Ø" * 33), ("Bot 2.5 1 w 1", "Bot 2.5 1 w 1")],
)
def test_names_stay_text(name, kept):
    report = read_trf(write_trf(Report("Open\r\nXXZ 1", (Entrant(1, name),), 4, {})).encode())
    assert report == Report("Open XXZ 1", (Entrant(1, kept),), 4, {})


def test_larger_tables_do_not_fit():
    with pytest.raises(BadTrf, match="only hold tables of two"):
        write_trf(Report("Open", tournament(3, [{1: 3, 2: 2, 3: 1}]), 1, {}))
