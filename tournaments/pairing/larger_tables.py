"""Tables of three to six: what a good table is, and who takes which seat."""

from collections.abc import Sequence
from itertools import combinations, groupby, permutations
from math import lcm

from tournaments.pairing.grouping import Costs, cheapest_groups
from tournaments.pairing.players import Player
from tournaments.pairing.tables import Pairing, Relaxation, Table, table_sizes


def pair_larger_tables(players: Sequence[Player], *, table_size: int, top_starts: bool) -> Pairing:
    """`players` are at least two, the leader first."""
    sizes = table_sizes(len(players), table_size)
    places = cheapest_groups(_dealt(players, sizes), _costs(players, sizes[0]))
    groups = [[players[place] for place in group] for group in sorted(map(sorted, places))]
    has_repeat = any(b.number in a.met for group in groups for a, b in combinations(group, 2))
    tables = tuple(_seated(group, turn=index + (not top_starts)) for index, group in enumerate(groups))
    return Pairing(tables, (), (Relaxation.REPEAT_MEETING,) if has_repeat else ())


def _dealt(players: Sequence[Player], sizes: Sequence[int]) -> list[list[int]]:
    """Tables filled from the top. Equal scores are dealt out like cards, which keeps the top seeds apart."""
    chairs = iter([(seat, table) for table, size in enumerate(sizes) for seat in range(size)])
    groups: list[list[int]] = [[] for _ in sizes]
    for _, equals in groupby(range(len(players)), key=lambda place: players[place].points):
        places = list(equals)
        for place, (_, table) in zip(places, sorted(next(chairs) for _ in places), strict=True):
            groups[table].append(place)
    return groups


def _costs(players: Sequence[Player], full_size: int) -> Costs:
    """Each aim gets a unit that outweighs all that the lesser aims can add up to."""
    scale = lcm(*(player.points.denominator for player in players))
    scores = [int(player.points * scale) for player in players]
    starts = [player.seats.count(0) for player in players]
    most_games = max(len(player.table_sizes) for player in players)
    pairs = len(players) * full_size
    # The least aim costs 1: a table has one start to give, so those with equally many are best kept apart.
    short_table = pairs + 1
    gap = short_table * (len(players) * most_games + 1)
    meeting = gap * (pairs * (max(scores) - min(scores)) ** 2 + 1)
    repeat = meeting * (pairs * most_games + 1)

    together = [
        [gap * (score - other_score) ** 2 + (own == other) for other_score, other in zip(scores, starts, strict=True)]
        for score, own in zip(scores, starts, strict=True)
    ]
    places = {player.number: place for place, player in enumerate(players)}
    for place, player in enumerate(players):
        together[place][place] = 0
        for number in player.met.keys() & places.keys():
            together[place][places[number]] += repeat + meeting * player.met[number]
    short = [short_table * sum(size < full_size for size in player.table_sizes) for player in players]
    return Costs(together, short, full_size, repeat)


def _seated(group: Sequence[Player], turn: int) -> Table:
    """The start goes to whoever has had the fewest, and the other seats to those who have had them least.

    Where that leaves a choice, `turn` rotates it, so that the best player does not start at every table.
    """
    turn %= len(group)

    def wear(order: Sequence[Player]) -> tuple[int, int, int]:
        return (
            order[0].seats.count(0),
            sum(player.seats.count(seat) for seat, player in enumerate(order)),
            sum(player.seats[-1:] == (seat,) for seat, player in enumerate(order)),
        )

    return tuple(player.number for player in min(permutations([*group[turn:], *group[:turn]]), key=wear))
