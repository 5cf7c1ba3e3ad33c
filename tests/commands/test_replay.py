import json
from pathlib import Path

import pytest

from games.visibility import published_record
from tests.playing import play_out

VECTORS = Path(__file__).parents[1] / "engine" / "vectors"


def test_one_line_a_file_even_after_a_refused_one(run):
    names = ["card-illegal-over-twelve", "card-2p-0"]

    printed, refusal = run("replay", "missing.json", *(VECTORS / f"{name}.json" for name in names), "--json")

    missing, *lines = map(json.loads, printed.splitlines())
    assert lines == [json.loads((VECTORS / f"{name}.expected.json").read_text()) for name in names]
    assert missing["error"]["code"] == "unreadable_file"
    assert "Move 35: The line from L46 to L49" in refusal


def test_without_json_it_draws_the_layout_and_the_sheets(run):
    printed, _ = run("replay", VECTORS / "card-no-card-fits.json")

    assert "Round 1\n    M  N\n50  6  6\n51  6  6\n" in printed
    assert "10  11  12  Bonus  Sum" in printed


@pytest.mark.slow
def test_a_changed_seed_is_found_out(run, game, tmp_path):
    record, saved = published_record(play_out(game)), tmp_path / "record.json"
    saved.write_text(json.dumps(record))
    assert "The deal follows from the seed" in run("replay", saved)[0]

    saved.write_text(json.dumps(record | {"seed": "0" * 32}))

    assert "does not follow" in run("replay", saved)[1]
