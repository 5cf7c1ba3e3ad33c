"""Who is on vacation, and when."""

from collections import defaultdict
from collections.abc import Iterable

from games.clocks.clock import Interval, merged
from games.players.models import Player, Vacation


def absences(players: Iterable[Player], span: Interval) -> dict[int, list[Interval]]:
    """By the player's id, the vacations that touch the span, cut to begin with it and joined where they meet.

    It takes one query, and `players` may be a query itself.
    """
    found = defaultdict(list)
    for vacation in Vacation.objects.filter(player__in=players, start__lt=span.end, end__gt=span.start):
        found[vacation.player_id].append(Interval(vacation.start, vacation.end))
    return {player_id: joined(merged(times, since=span.start)) for player_id, times in found.items()}


def joined(times: Iterable[Interval]) -> list[Interval]:
    """One vacation straight after another is one absence."""
    whole: list[Interval] = []
    for start, end in sorted(times):
        if whole and start <= whole[-1].end:
            whole[-1] = Interval(whole[-1].start, max(end, whole[-1].end))
        else:
            whole.append(Interval(start, end))
    return whole
