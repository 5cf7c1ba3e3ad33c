"""The arithmetic of divisions, promotion and relegation. Pure. Level 1 is the top division."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from math import ceil, inf


@dataclass(frozen=True)
class Final:
    """A division's table."""

    players: tuple[int, ...]
    """Best first."""
    is_decided: bool = True
    """Otherwise it was cancelled, and changes players with neither of its neighbours."""


@dataclass(frozen=True)
class Candidate:
    """Someone who plays the next season."""

    player: int
    level: int | None = None
    """Where they last played. None is a newcomer."""
    moved_to: int | None = None


class _Way(IntEnum):
    """How someone comes to their division, in the order in which they get a vacant place in the one above."""

    UPPER_HALF = 1
    RELEGATED = 2
    LOWER_HALF = 3
    PROMOTED = 4


@dataclass(frozen=True)
class _Claim:
    player: int
    level: float
    way: _Way
    place: float

    @property
    def to_rise(self) -> tuple[float, ...]:
        return self.level, self.way, self.place

    @property
    def to_stay(self) -> tuple[float, ...]:
        """A division with too many passes on the last of those who stayed, so that a promotion holds."""
        return self.level, self.way != _Way.RELEGATED, self.way != _Way.PROMOTED, self.place


def division_sizes(players: int, most: int) -> list[int]:
    """As few divisions as can be, within one of each other, the larger on top. Nobody is alone in one."""
    count = min(ceil(players / most), players // 2)
    return [players // count + (index < players % count) for index in range(count)]


def exchanges(finals: Sequence[Final], promoted: int) -> list[int]:
    """For each division, how many change places with the one below. At most half of a division goes either way."""
    between = [
        min(promoted, len(upper.players) // 2, len(lower.players) // 2) * (upper.is_decided and lower.is_decided)
        for upper, lower in pairwise(finals)
    ]
    return [*between, 0][: len(finals)]


def movers(finals: Sequence[Final], staying: Collection[int], promoted: int) -> tuple[set[int], set[int]]:
    """Who goes up, and who down. A leaver's promotion passes to the next best, and their relegation to nobody."""
    up: set[int] = set()
    down: set[int] = set()
    counts = exchanges(finals, promoted)
    for final, rising, falling in zip(finals, [0, *counts], counts, strict=False):
        safe = len(final.players) - falling
        up.update([player for player in final.players[:safe] if player in staying][:rising])
        down.update(player for player in final.players[safe:] if player in staying)
    return up, down


def line_up(finals: Sequence[Final], field: Sequence[Candidate], *, size: int, promoted: int) -> list[list[int]]:
    """The next season's divisions, the top one first. Newcomers keep the order of `field`."""
    sizes = division_sizes(len(field), size)
    divisions: list[list[int]] = [[] for _ in sizes]
    for each in field if sizes else ():
        if each.moved_to and len(divisions[index := min(each.moved_to, len(sizes)) - 1]) < sizes[index]:
            divisions[index].append(each.player)
    seated = {player for division in divisions for player in division}
    claims = (claim for claim in _claims(finals, field, promoted) if claim.player not in seated)
    below = deque(sorted(claims, key=lambda claim: claim.to_rise))
    here: list[_Claim] = []
    for level, (division, seats) in enumerate(zip(divisions, sizes, strict=True), 1):
        vacant = seats - len(division)
        while below and (below[0].level <= level or len(here) < vacant):
            here.append(below.popleft())
        here.sort(key=lambda claim: claim.to_stay)
        division.extend(claim.player for claim in here[:vacant])
        del here[:vacant]
    return divisions


def has_forfeited_too_many(forfeits: int, games: int) -> bool:
    return 2 * forfeits > games


def _claims(finals: Sequence[Final], field: Sequence[Candidate], promoted: int) -> list[_Claim]:
    up, down = movers(finals, {each.player for each in field if each.level}, promoted)
    places = {player: (place, len(final.players)) for final in finals for place, player in enumerate(final.players, 1)}
    claims = []
    for each in field:
        if each.level is None:
            claims.append(_Claim(each.player, inf, _Way.LOWER_HALF, inf))
            continue
        if each.player not in places:
            # Back after sitting a season out. Their place was promised, so all but a winner make room.
            claims.append(_Claim(each.player, each.level, _Way.LOWER_HALF, 1.5))
            continue
        place, among = places[each.player]
        if each.player in up:
            level, way = each.level - 1, _Way.PROMOTED
        elif each.player in down:
            level, way = each.level + 1, _Way.RELEGATED
        else:
            level, way = each.level, _Way.UPPER_HALF if 2 * place <= among + 1 else _Way.LOWER_HALF
        claims.append(_Claim(each.player, level, way, place))
    return claims
