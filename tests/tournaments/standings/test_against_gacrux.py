"""FIDE's own program reads our export, and must come to the same values and ranks."""

import random
from fractions import Fraction

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from tests.tournaments.standings.results import simulated_round_robin, simulated_swiss
from tournaments.files.trf import Report, write_trf
from tournaments.standings import standings


def by_gacrux(report, codes):
    reader = trf2json()
    reader.parse_file(write_trf(report), True)
    assert reader.get_status() == 0
    event = reader.get_tournament(1)
    options = {
        "tiebreak": ["PTS", *(code.replace("-", "/") for code in codes)],
        "check": False,
        "pre_determined": report.is_round_robin,
        "swiss": not report.is_round_robin,
    }
    rows = tiebreak(event, -1, options).compute_tiebreaks(event, options)["competitors"]
    return {row["cid"]: (row["rank"], *map(Fraction, row["tiebreakScore"])) for row in rows}


@pytest.mark.parametrize("simulated", [simulated_swiss, simulated_round_robin])
@pytest.mark.slow
def test_values_and_ranks_are_those_of_gacrux(simulated):
    for seed in range(150):
        entrants = simulated(seed)
        codes = random.Random(seed).sample(["BH", "BH-C1", "SB", "DE", "WIN"], 5)
        report = Report("Simulated", entrants, len(entrants[0].results), {}, True, simulated is simulated_round_robin)
        table = standings(entrants, codes, rounds=report.rounds, is_round_robin=report.is_round_robin)
        ours = {row.entrant.number: (row.rank, row.points, *row.tiebreaks.values()) for row in table}
        assert ours == by_gacrux(report, codes), (seed, codes)
