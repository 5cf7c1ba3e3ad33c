"""What one game says about its players' strength. Pure, and the only module that knows openskill."""

from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import BradleyTerryFull

LOWEST, HIGHEST = 1, 9999
"""A tournament report has four digits for a rating, and takes 0 for none."""
PROVISIONAL_GAMES = 10

# Each player is compared with each other one, so a shared place is a draw, and to beat five says more than to beat one.
# With this beta a difference means about what it does in chess. Tau keeps an old hand's rating able to move.
_MODEL = BradleyTerryFull(beta=125.0, tau=4.0)


@dataclass(frozen=True)
class Skill:
    mean: float = 1500.0
    deviation: float = 175.0
    games: int = 0


def shown(mean: float) -> int:
    return min(max(round(mean), LOWEST), HIGHEST)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The skills after a game of two or more. Equal places are shared."""
    teams = [[_MODEL.rating(mu=skill.mean, sigma=skill.deviation)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(after.mu, after.sigma, before.games + 1) for before, (after,) in zip(skills, rated, strict=True)]
