from itertools import islice

import pytest
from gacrux.crosstabledutch import crosstable_dutch
from gacrux.pairingdutch import pairing_dutch

from benchmarks.simulation import EVEN_ODDS, Odds, simulate
from tournaments.pairing import dutch, gacrux_engine, matching

NO_DRAWS = Odds(10**6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player_count", "round_count", "mishaps", "odds", "seed_count"),
    [(7, 7, 0.2, EVEN_ODDS, 8), (21, 7, 0.1, EVEN_ODDS, 3), (62, 3, 0, Odds(1000, 200), 2)],
)
def test_pairings_equal_those_of_unmodified_gacrux(monkeypatch, player_count, round_count, mishaps, odds, seed_count):
    def pair_all_rounds():
        return [
            round_.pairing
            for seed in range(seed_count)
            for round_ in simulate(player_count, round_count, seed=seed, mishaps=mishaps, odds=odds)
        ]

    actual = pair_all_rounds()
    monkeypatch.setattr(dutch, "DutchEngine", pairing_dutch)

    assert actual == pair_all_rounds()


def test_the_backtrack_limit_changes_no_pairing(monkeypatch):
    def pair_all_rounds():
        return [round_.pairing for round_ in simulate(60, 3, seed=1, odds=NO_DRAWS)]

    expected = pair_all_rounds()
    monkeypatch.setattr(gacrux_engine, "MAX_BACKTRACKS", 0)

    assert pair_all_rounds() == expected


def count_calls(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(None) or original(*args))
    return calls


def test_an_odd_number_of_winners_evaluates_few_edges_and_scans_few_rows(monkeypatch):
    player_count = 122
    evaluations = count_calls(monkeypatch, crosstable_dutch, "update_edge")
    row_scans = count_calls(monkeypatch, matching._Tree, "_scan_outer_vertices")

    list(islice(simulate(player_count, 9, seed=1, odds=NO_DRAWS), 2))

    assert 0 < len(evaluations) < player_count
    assert player_count // 2 <= len(row_scans) < 5 * player_count
