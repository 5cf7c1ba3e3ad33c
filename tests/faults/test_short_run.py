"""Every kind of fault once, under a handful of games. `manage.py benchmark faults` is the full form."""

import pytest

from tests.faults.plan import SHORT
from tests.faults.run import fault_run


@pytest.mark.live
def test_nothing_is_lost_whatever_breaks(tmp_path):
    outcome = fault_run(SHORT, tmp_path)

    assert {check: found for check, found in outcome.breaches.items() if found} == {}
    seen = outcome.evidence
    assert len(seen.records) == len(seen.friendlies) + SHORT.tables * SHORT.rounds
    assert len(seen.acknowledged) > SHORT.fewest_moves
    assert seen.bots_turns
    assert seen.restored.lost and seen.restored.running and seen.restored.lost_games
