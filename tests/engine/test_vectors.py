"""Records whose outcome a separate referee computed."""

import json
from pathlib import Path

import pytest

from games.engine.record import read_record
from games.engine.refusals import RefusedMove
from games.engine.replay import replay

VECTORS = Path(__file__).parent / "vectors"
NAMES = sorted(path.stem for path in VECTORS.glob("*.json") if not path.stem.endswith(".expected"))


def outcome_of(record):
    try:
        game = replay(record)
    except RefusedMove as refused:
        return {"error": {"move": refused.number, "code": refused.refusal.code}}
    turns = [
        {
            "seat": turn.seat,
            "sums": turn.score.sums,
            "total": turn.score.sheet.total,
            "legal_moves": len(turn.before.legal_moves()),
        }
        for turn in game.turns
    ]
    return {"turns": turns, "totals": game.position.totals, "finished": game.position.is_over}


def test_there_are_vectors_and_each_expectation_has_its_record():
    assert NAMES
    assert {path.name for path in VECTORS.glob("*.expected.json")} == {f"{name}.expected.json" for name in NAMES}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_a_record_replays_as_the_referee_says(name):
    record = read_record((VECTORS / f"{name}.json").read_bytes())
    assert outcome_of(record) == json.loads((VECTORS / f"{name}.expected.json").read_bytes())
