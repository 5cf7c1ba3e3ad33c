"""`pair` and `standings`. The expected answers in swiss/ come from bbpPairings 6 and gacrux."""

import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

CASES = Path(__file__).parent / "swiss"
SEVEN = CASES / "pair-7-players-round-4-100.trf"


def run(*arguments):
    printed = StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


def expected(case):
    return json.loads(case.with_suffix(".expected.json").read_text())


def changed(tmp_path, old, new):
    assert old in SEVEN.read_text()
    path = tmp_path / "changed.trf"
    path.write_text(SEVEN.read_text().replace(old, new))
    return path


@pytest.mark.parametrize("case", sorted(CASES.glob("pair-*.trf")), ids=lambda case: case.stem)
def test_pairs(case):
    printed = json.loads(run("pair", case, "--json"))
    assert (sorted(printed["pairs"]), printed["bye"]) == (sorted(expected(case)["pairs"]), expected(case)["bye"])


@pytest.mark.parametrize("case", sorted(CASES.glob("standings-*.trf")), ids=lambda case: case.stem)
def test_standings(case):
    printed = json.loads(run("standings", case, "--json", "--tiebreaks", "BH-C1,BH,SB"))["standings"]
    assert printed == [row | {"name": f"Player {row['number']}"} for row in expected(case)["standings"]]


def test_pairs_for_people():
    lines = run("pair", SEVEN).splitlines()
    assert lines[:3] == ["Round 4", "Table  Starts          Opponent", "    1  1 Player 1 (3)  7 Player 7 (2)"]
    assert lines[-1] == "Bye: 5 Player 5 (1½)"


def test_standings_for_people():
    lines = run("standings", SEVEN, "--tiebreaks", "win, bh/c1").splitlines()
    assert lines[:2] == ["Rank  No.  Name      Points  WIN  BH-C1", "   1    1  Player 1       3    3     3½"]


def test_a_file_need_not_plan_its_rounds(tmp_path):
    assert json.loads(run("pair", changed(tmp_path, "XXR 4", ""), "--json"))["bye"] == 5


def test_those_who_sit_out_are_not_paired(tmp_path):
    printed = json.loads(run("pair", changed(tmp_path, "XXR 4", "XXR 4\nXXZ 5"), "--json"))
    assert (sorted(number for pair in printed["pairs"] for number in pair), printed["bye"]) == (
        [1, 2, 3, 4, 6, 7],
        None,
    )


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("XXR 3", "All 3 rounds have been paired"),
        ("XXA    1  1.0  1.0", "more than the plain Dutch system, in its lines XXA"),
        ("XXP 1 7", "in its lines XXP"),
        ("192 FIDE_DUBOV", "in its lines 192 FIDE_DUBOV"),
        ("092 Individual: Round-Robin", "round robin"),
        ("XXZ 2 3 6 7 5", "changed.trf: .*pair"),
        ("XXR many", "changed.trf: Line 9: the number of rounds"),
    ],
)
def test_pair_refuses(tmp_path, new, cause):
    with pytest.raises(CommandError, match=cause):
        run("pair", changed(tmp_path, "XXR 4", new))


def test_pair_waits_for_results(tmp_path):
    path = tmp_path / "running.trf"
    path.write_text("001 1 Ada 0.0 2 w\n001 2 Ben 0.0 1 b\n")
    with pytest.raises(CommandError, match="Results are missing for players 1, 2"):
        run("pair", path)


@pytest.mark.parametrize(("codes", "cause"), [("BH,ARO", "Unknown tie-break: ARO"), ("ZF", "holds no Zatre points")])
def test_standings_refuses_tiebreaks(codes, cause):
    with pytest.raises(CommandError, match=cause):
        run("standings", SEVEN, "--tiebreaks", codes)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*none\.trf"):
        run("standings", tmp_path / "none.trf")


def test_a_bye_entered_in_advance_skips_no_round():
    case = CASES / "bye-entered-in-advance.trf"
    printed = json.loads(run("pair", case, "--json"))

    assert run("pair", case).startswith("Round 2\n")
    assert (sorted(number for pair in printed["pairs"] for number in pair), printed["bye"]) == ([1, 2, 4, 5], None)
