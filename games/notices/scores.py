"""What a move that has not been played would earn, in words."""

from typing import Any

from games.engine.pieces import Move
from games.engine.position import Rules, Score
from games.notices import story


def facts_of_score(rules: Rules, move: Move, score: Score) -> dict[str, Any]:
    sums = [(line.cells, " + ".join(map(str, line.numbers)), line.total) for line in score.lines]
    return {
        "move": story.spoken(rules, move),
        "lines": [f"{cells[0]}–{cells[-1]}: {terms} = {total}" for cells, terms, total in sums],
        "earnings": story.earnings(score.sums, score.points, score.super_bonus, story.crosses(rules, move)),
        "total": score.sheet.total,
    }
