import random
import re
from contextlib import suppress
from fractions import Fraction

import pytest

from tournaments.entrants import Entrant, Outcome, Result
from tournaments.files.trf import LARGEST_TRF, BadTrf, Report, read_trf

SAVED = """\
012 Spring Open
001    1 m GM Müller, Jürgen                    2579 GER    12345678 1970/01/02  2.0    1     2 w 1     3 b +
001    2      Sørensen, Åse                     2100                             1.0    2     1 b 0  0000 - U  0000 - H
001    3 w    Player 3                                                           0.5    3  0000 - H     1 w -
XXR 5
"""
ONE, HALF, NONE = Fraction(1), Fraction(1, 2), Fraction(0)
FIRST = (Result(Outcome.PLAYED, ONE, (2,), 0), Result(Outcome.FORFEIT_WIN, ONE, (3,), 1))
SECOND = (Result(Outcome.PLAYED, NONE, (1,), 1), Result(Outcome.PAIRING_BYE, ONE))
THIRD = (Result(Outcome.HALF_BYE, HALF), Result(Outcome.FORFEIT_LOSS, NONE, (1,), 0))
ENTRANTS = (
    Entrant(1, "Müller, Jürgen", FIRST, 2579),
    Entrant(2, "Sørensen, Åse", SECOND, 2100),
    Entrant(3, "Player 3", THIRD),
)
REPORT = Report("Spring Open", ENTRANTS, 5, {2: Outcome.HALF_BYE})


def changed(*old_and_new):
    text = SAVED
    for old, new in zip(old_and_new[::2], old_and_new[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def read(text):
    return read_trf(text.encode())


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp850", "mac_roman"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(encoding, ending):
    assert read_trf(SAVED.replace("\n", ending).encode(encoding)) == REPORT


SAME = {
    "title and empty lines": "Our club's report\n\n" + changed("\n", "\n \n"),
    "padded lines": changed("\n", " " * 45 + "\n"),
    "indented": "  " + changed("\n", "\n  "),
    "end of a DOS file": SAVED.rstrip() + "\x1a",
    "quoted by a spreadsheet": re.sub("(.*,.*)", r'"\1"', SAVED),
    "terminal colours": changed("001 ", "\x1b[31m001\x1b[0m "),
    "letter case": changed("2 w 1", "2 W 1", "- U", "- u", "- H", "- h", "XXR", "xxr"),
    "unrated games": changed("2 w 1", "2 w W", "1 b 0", "1 b L"),
    "byes of TRF-06": changed("0000 - U", "0000 - +", "0000 - H", "     - ="),
    "padded by bytes": changed("Jürgen  ", "Jürgen", "Åse  ", "Åse"),
    "decomposed letters": changed("ü", "u\u0308"),
    "one name too wide": changed("Åse", "Åse     "),
    "tabs between fields": re.sub("  +", "\t", SAVED),
    "tabs as an editor sets them": changed("Jürgen                    2579", "Jürgen\t\t\t2579"),
    "single spaces": re.sub(" +", " ", SAVED),
    "no-break spaces": changed(" ", "\u00a0"),
    "decimal commas": changed("2.0", "2,0", "0.5", "0,5"),
    "no points": changed("2.0", "   ", "1.0", "   ", "0.5", "   "),
    "points with the bye to come": changed("1.0", "1.5"),
    "TRF-2026": changed("XXR 5", "142 5\n152 W\n162  W 1.0    D 0.5    L 0.0\n240 H 003    2", "U  0000 - H", "U"),
    "the usual points": SAVED + "XXS WW=1 BW=1.0 D=0.5 PAB=1\nBBW  1.0\nXXA    1  0.0  0.0\n",
    "other records": SAVED + "013 Our team    1    2\n132       26/01/01\n### remark\nGER    1      Müller\n",
}


@pytest.mark.parametrize("form", SAME)
def test_forms_of_the_same_report(form):
    assert read(SAME[form]) == REPORT


def test_a_blank_round_keeps_later_rounds_in_place():
    report = read(changed("0.5    3  0000 - H", "0.0    3          "))
    assert report.entrants[2].results == (Result(Outcome.ABSENT), THIRD[1])


def test_a_bye_of_the_pairing_that_is_entered_in_advance_pairs_no_round():
    report = read(changed("0000 - U  0000 - H", "0000 - U  0000 - U"))
    assert (report.entrants, report.sitting_out) == (ENTRANTS, {2: Outcome.FULL_BYE})


def test_a_round_of_nothing_but_byes_was_paired():
    report = read("001 1 Ada 1.0 0000 - U\n001 2 Ben 0.5 0000 - H")
    assert [entrant.points for entrant in report.entrants] == [ONE, HALF]


@pytest.mark.parametrize(
    "line",
    ["022 2026 Hall 2.0", "122 90 min 0.5", "XXA    1  0.0  0.0", "NOR    1 m  Müller  1900", "802  3 GEO 2.0 4 w 2.5"],
)
def test_other_records_are_not_taken_for_a_player(line):
    assert read(SAVED + line) == REPORT


def test_a_short_line_is_a_withdrawal():
    report = read(changed("1.0    2     1 b 0  0000 - U  0000 - H", "0.0    2     1 b 0"))
    assert (report.entrants[1].results[1], report.sitting_out) == (Result(Outcome.ABSENT), {})


def test_a_forfeit_needs_no_colours():
    report = read(changed("3 b +", "3 - +", "1 w -", "1 - -"))
    assert [report.entrants[index].results[1].seat for index in (0, 2)] == [0, 1]


def test_a_game_without_a_result_is_running():
    report = read(changed("3 b +", "3 b", "1 w -", "1 w", "2.0", "1.0"))
    assert report.entrants[0].results[1] == Result(Outcome.PENDING, NONE, (3,), 1)


def test_zeros_for_the_rounds_to_come_keep_nobody_out():
    assert read(changed("3 b +", "3 b +  0000 - -", "1 w -", "1 w -  0000 - -")) == REPORT


def test_those_who_are_listed_as_absent_sit_out():
    assert read(SAVED + "XXZ 2 3").sitting_out == {2: Outcome.HALF_BYE, 3: Outcome.ABSENT}


def test_who_starts_is_stated_or_follows_from_round_one():
    assert not read(SAVED + "XXC rank black1").top_starts
    assert not read(changed("2 w 1", "2 b 1", "1 b 0", "1 w 0")).top_starts


def test_half_a_letter_does_not_spoil_the_results():
    report = read_trf(SAVED.encode().replace(b"Player 3 ", b"Player 3\xc3"))
    assert [entrant.results for entrant in report.entrants] == [entrant.results for entrant in REPORT.entrants]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no player's line"),
        ("x" * (LARGEST_TRF + 1), "larger than 4 MB"),
        ("001 " + "1" * 5000, "Line 1 is longer than"),
        ("001 1 Ada 0.0" + " 0000 - Z" * 100, "Line 1 has more than 99 rounds"),
        (changed("001    2", "> 001    2"), "Line 3: a player's line must start with 001"),
        (changed("001    2", "001;2;"), "Line 3: a player's line must start with 001"),
        *((changed("001    2", f"{code}    2"), "Line 3: a player's line") for code in ("101", "OO1", "1", "012", "")),
        (SAVED + "101    4      Late, Lou                         1500     0.0", "Line 6: a player's line"),
        (changed("001    2", "001    x"), "Line 3: a starting number"),
        (changed("001    2", "001    1"), "Line 3: starting number 1 is already in line 2"),
        (changed("2 w 1", "2 w q"), "Line 2: cannot read “2 w q” in round 1"),
        (changed("2 w 1", "9 w 1"), "Line 2: the opponent in round 1, number 9"),
        (changed("2 w 1", "1 w 1"), "Line 2: .* their own opponent"),
        (changed("2 w 1", "3 w 1"), "Line 2: .* 3 does not meet 1"),
        (changed("2 w 1", "2 b 1"), "Line 2: .* the same colour"),
        (changed("2 w 1", "2 w H"), "Line 2: .* one has a bye"),
        (changed("1 b 0", "1 b 1"), "Line 2: .* contradict each other"),
        (changed("2.0", "6.0"), "Line 2: player 1 has 6 points, but the results add up to 2"),
        (SAVED + "XXZ 9", "Line 6: player 9 is not in the file"),
        (SAVED + "XXZ Ada", "Line 6: cannot read who sits out"),
        (SAVED + "XXS WW=3 BW=3 D=1", "Line 6: .* changes the points"),
        (SAVED + "162  W 3.0    D 1.0", "Line 6: .* changes the points"),
        (SAVED + "BBU  0.5", "Line 6: .* changes the points"),
    ],
    ids=lambda value: value[-25:],
)
def test_refusals_name_line_and_cause(text, cause):
    with pytest.raises(BadTrf, match=cause):
        read(text)


@pytest.mark.slow
def test_a_damaged_file_is_read_whole_or_refused():
    rng = random.Random(1)
    for _ in range(1500):
        saved = bytearray(SAME["TRF-2026"].encode())
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(saved))
            saved[at : at + rng.randint(0, 3)] = rng.choices(b" \t\n019.,-+=wbHU\xdf\xb2", k=rng.randint(0, 3))
        with suppress(BadTrf):
            assert len({len(entrant.results) for entrant in read_trf(bytes(saved)).entrants}) == 1
