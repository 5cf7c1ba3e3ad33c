import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.leagues.ladder import Candidate, Final, division_sizes, has_forfeited_too_many, line_up, movers


def finals_of(*tables):
    return [Final(tuple(table)) for table in tables]


def field_after(finals, leavers=(), newcomers=(), moved=None):
    known = [(player, level) for level, final in enumerate(finals, 1) for player in final.players]
    everyone = [*(each for each in known if each[0] not in leavers), *((player, None) for player in newcomers)]
    return [Candidate(player, level, (moved or {}).get(player)) for player, level in everyone]


def next_season(*tables, size=4, promoted=1, **changes):
    finals = finals_of(*tables)
    return [
        "".join(sorted(each)) for each in line_up(finals, field_after(finals, **changes), size=size, promoted=promoted)
    ]


@pytest.mark.parametrize(
    ("players", "most", "sizes"),
    [(0, 8, []), (1, 8, []), (2, 8, [2]), (9, 8, [5, 4]), (23, 8, [8, 8, 7]), (25, 8, [7, 6, 6, 6]), (5, 2, [3, 2])],
)
def test_sizes(players, most, sizes):
    assert division_sizes(players, most) == sizes


def test_the_best_go_up_and_the_last_go_down():
    assert next_season("abcd", "efgh", "ijkl") == ["abce", "dfgi", "hjkl"]
    assert next_season("abcd", "efgh", "ijkl", promoted=2) == ["abef", "cdij", "ghkl"]


def test_a_vacancy_goes_to_the_upper_half_below_and_then_to_the_relegated():
    assert next_season("abcd", "efgh", leavers="a", newcomers="x") == ["bcef", "dghx"]
    assert next_season("abcd", "efgh", leavers="ab", newcomers="xy") == ["cdef", "ghxy"]


def test_a_leavers_promotion_passes_on_and_their_relegation_does_not():
    assert next_season("abcd", "efgh", leavers="e", newcomers="x") == ["abcf", "dghx"]
    assert next_season("abcd", "efgh", leavers="d", newcomers="x") == ["abce", "fghx"]


def test_a_promotion_holds_when_the_divisions_shrink():
    assert next_season("abcd", "efgh", newcomers="x") == ["abe", "cdf", "ghx"]


def test_someone_who_is_moved_displaces_the_last_who_stayed():
    assert next_season("abcd", "efgh", moved={"h": 1}) == ["abeh", "cdfg"]
    assert next_season("abcd", "efgh", moved={"a": 9}) == ["bcef", "adgh"]


def test_a_cancelled_division_changes_nobody():
    finals = [Final(tuple("abcd"), is_decided=False), *finals_of("efgh", "ijkl")]
    assert movers(finals, "abcdefghijkl", 1) == ({"i"}, {"h"})


def test_whoever_sat_out_comes_back_to_their_division():
    finals = finals_of("abc", "efg")
    field = [*field_after(finals, newcomers="x"), Candidate("z", level=1)]
    assert [sorted(each) for each in line_up(finals, field, size=4, promoted=1)] == [list("abez"), list("cfgx")]


def test_half_of_the_games_may_be_forfeited():
    assert [has_forfeited_too_many(*case) for case in [(3, 6), (4, 6), (3, 7), (4, 7), (0, 0)]] == [0, 1, 0, 1, 0]


@st.composite
def seasons(draw):
    size = draw(st.integers(2, 12))
    players = iter(range(1000))
    finals = [Final(tuple(next(players) for _ in range(n))) for n in division_sizes(draw(st.integers(2, 60)), size)]
    known = [player for final in finals for player in final.players]
    leavers = draw(st.sets(st.sampled_from(known)))
    newcomers = [next(players) for _ in range(draw(st.integers(0, 20)))]
    return finals, leavers, newcomers, {"size": size, "promoted": draw(st.integers(1, size // 2))}


def levels_in(divisions):
    return {player: level for level, division in enumerate(divisions, 1) for player in division}


@given(seasons(), st.dictionaries(st.integers(0, 70), st.integers(1, 9)))
@pytest.mark.slow
def test_everyone_plays_once_in_divisions_within_one_of_each_other(season, moved):
    finals, leavers, newcomers, terms = season
    field = field_after(finals, leavers, newcomers, moved)

    divisions = line_up(finals, field, **terms)

    if len(field) < 2:
        assert divisions == []
        return
    sizes = [len(division) for division in divisions]
    assert sorted(player for division in divisions for player in division) == sorted(each.player for each in field)
    assert 2 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, max(terms["size"], 3))
    for level, division in enumerate(divisions, 1):
        wanted = [each.player for each in field if each.moved_to and min(each.moved_to, len(sizes)) == level]
        assert set(wanted[: len(division)]) <= set(division)


@given(seasons())
def test_nobody_is_passed_by_a_newcomer_or_by_someone_whom_they_beat(season):
    finals, leavers, newcomers, terms = season

    levels = levels_in(line_up(finals, field_after(finals, leavers, newcomers), **terms))

    for final in finals if levels else ():
        in_order = [levels[player] for player in (*final.players, *newcomers) if player not in leavers]
        assert in_order == sorted(in_order)


@given(seasons())
def test_without_changes_exactly_the_promoted_and_the_relegated_move(season):
    finals, _leavers, _newcomers, terms = season
    before = levels_in(final.players for final in finals)
    up, down = movers(finals, before, terms["promoted"])

    after = levels_in(line_up(finals, field_after(finals), **terms))

    assert after == {player: level - (player in up) + (player in down) for player, level in before.items()}
    assert len(up) == len(down) >= len(finals) - 1
    assert {final.players[0] for final in finals[1:]} <= up
    assert {final.players[-1] for final in finals[:-1]} <= down
