"""Tables of two: the Dutch system, and the least that must give way where it has no pairing."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

lazy import networkx

from tournaments.entrants import Entrant
from tournaments.pairing.players import Player
from tournaments.pairing.tables import NoLegalPairing, Pairing, Relaxation, Table
lazy from tournaments.pairing.dutch import pair_dutch

BYE = -1

Group = tuple[Player, ...]
"""Two opponents, the higher ranked first, or the one who gets the bye."""


def pair_tables_of_two(
    entrants: Sequence[Entrant], players: Sequence[Player], *, rounds: int, top_starts: bool
) -> Pairing:
    def dutch(present: set[int]) -> list[Table]:
        return pair_dutch(entrants, present, rounds=rounds, top_starts=top_starts) if present else []

    try:
        return _in_order(dutch({player.number for player in players}), players, ())
    except NoLegalPairing:
        played = len(entrants[0].results)
        rules = _Rules(top_score=Fraction(played, 2) if played + 1 >= rounds else None)
    # Only the tables that break a rule are fixed here. Everyone else still gets the Dutch system.
    groups = _least_harmful(players, rules)
    broken = {rule for group in groups for rule in rules.broken_by(group)}
    fixed = [_seated(group) for group in groups if rules.broken_by(group)]
    lawful = [group for group in groups if not rules.broken_by(group)]
    try:
        rest = dutch({player.number for group in lawful for player in group})
    except NoLegalPairing:
        # gacrux gives every game a starter, so it sees limits that a history without seats does not have.
        rest = [_seated(group) for group in lawful]
    return _in_order(fixed + rest, players, tuple(rule for rule in Relaxation if rule in broken))


@dataclass(frozen=True)
class _Rules:
    """The Dutch system's absolute criteria, C1 to C3."""

    top_score: Fraction | None
    """In the last round, the rule on starts does not bind those with more points than this."""

    def broken_by(self, group: Group) -> list[Relaxation]:
        if len(group) == 1:
            return [Relaxation.SECOND_BYE] if group[0].had_free_point else []
        higher, lower = group
        is_exempt = self.top_score is not None and higher.points > self.top_score
        breaks = {
            Relaxation.STARTS: not is_exempt and _must_start(higher) is _must_start(lower) is not None,
            Relaxation.REPEAT_MEETING: lower.number in higher.met,
        }
        return [rule for rule, is_broken in breaks.items() if is_broken]


def _least_harmful(players: Sequence[Player], rules: _Rules) -> list[Group]:
    """Breaks the last rule of the order least often, then the one before it; then keeps like scores together."""
    places = range(len(players))
    groups: dict[tuple[int, int], Group] = {(a, b): (players[a], players[b]) for a, b in combinations(places, 2)}
    if len(players) % 2:
        groups |= {(BYE, place): (players[place],) for place in places}
    harms = {edge: _harm(group, rules) for edge, group in groups.items()}
    # In this base no sum of lesser harms reaches the next greater one.
    base = len(players) * max(map(max, harms.values())) + 1
    graph = networkx.Graph()
    for edge, harm in harms.items():
        graph.add_edge(*edge, weight=sum(digit * base**power for power, digit in enumerate(reversed(harm))))
    return [groups[min(edge), max(edge)] for edge in networkx.min_weight_matching(graph)]


def _harm(group: Group, rules: _Rules) -> tuple[int, ...]:
    broken = rules.broken_by(group)
    if len(group) == 1:
        (player,) = group
        # The gap of a bye is to a score below everyone's, so it goes to the bottom.
        meetings, gap = 0, player.points + 1
    else:
        higher, lower = group
        meetings, gap = higher.met[lower.number], higher.points - lower.points
    return *(rule in broken for rule in reversed(Relaxation)), meetings, int(2 * gap) ** 2


def _surplus(player: Player) -> int:
    """Games started, less games not started."""
    return 2 * player.seats.count(0) - len(player.seats)


def _must_start(player: Player) -> bool | None:
    """The absolute colour preference of C.04.3, if there is one."""
    if abs(surplus := _surplus(player)) > 1:
        return surplus < 0
    return player.seats[-1] == 1 if player.seats[-2:] in ((0, 0), (1, 1)) else None


def _seated(group: Group) -> Table:
    def claim(player: Player) -> tuple[int, int, list[int]]:
        urgency = {True: 0, None: 1, False: 2}[_must_start(player)]
        return urgency, _surplus(player), [-seat for seat in reversed(player.seats)]

    return tuple(player.number for player in sorted(group, key=claim))


def _in_order(tables: Sequence[Table], players: Sequence[Player], relaxed: tuple[Relaxation, ...]) -> Pairing:
    by_number = {player.number: player for player in players}

    def order(table: Table) -> tuple[Fraction, Fraction, int]:
        higher, lower = sorted(by_number[number].rank for number in table)
        return higher[0], lower[0], higher[1]

    byes = tuple(table[0] for table in tables if len(table) == 1)
    return Pairing(tuple(sorted((table for table in tables if len(table) == 2), key=order)), byes, relaxed)
