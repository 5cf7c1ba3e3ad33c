"""How large a fault run is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    games: int = 200
    """At once, with the tournament's."""
    tables: int = 10
    rounds: int = 3
    moves: int = 10
    """Before a resignation. A tournament's table spreads them over its rounds."""
    length: str = "full"
    """Of the friendly games."""
    whole_every: int = 10
    """Every so-manieth friendly game is played to its end."""
    bot_every: int = 5
    """Every so-manieth friendly game is against a bot."""
    clock: float = 75
    """Seconds for a move in a friendly game."""
    outage: float = 2
    long_outage: float = 80
    """Longer than the clock, so that players lose on time unless it is credited. 0 leaves these outages out."""
    grace: float = 45
    """Seconds, for `ZATRE_GRACE_HOURS`."""
    slowest_answer: float = 25
    """Seconds that the slow relay takes over one mail. Longer than the lease."""
    kills_all: bool = True
    """Otherwise one process of each kind is killed."""
    lease: int = 12
    has_fast_sweep: bool = False
    seconds: float = 2400
    """After this long the players give up, and the audit reports what is unfinished."""
    seed: int = 1

    @property
    def friendlies(self) -> int:
        return self.games - self.tables

    @property
    def outages(self) -> list[float]:
        return [seconds for seconds in (self.outage, self.long_outage) if seconds]

    @property
    def moves_per_round(self) -> int:
        return self.moves // self.rounds

    @property
    def fewest_moves(self) -> int:
        return self.friendlies * self.moves + self.tables * self.rounds * self.moves_per_round


SHORT = Plan(
    games=6,
    tables=2,
    rounds=2,
    moves=8,
    length="short",
    clock=600,
    outage=0.5,
    long_outage=0,
    slowest_answer=8,
    kills_all=False,
    lease=6,
    has_fast_sweep=True,
    seconds=600,
)
