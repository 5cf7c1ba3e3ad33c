"""Moves in solo tournaments of 1,000 and of 10 entrants, against moves in ordinary games, on PostgreSQL."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from statistics import mean, median

from django.utils import timezone

from benchmarks.figures import Figure, seconds_of
from benchmarks.postgres import add_players, postgres
from games import actions as game_actions
from games.engine.length import LENGTH, SHORT
from games.engine.notation import write_move
from games.engine.rule_sets import NAMES
from games.models import Game
from games.players.models import Player
from tests.playing import start_game
from tournaments import actions
from tournaments.clubs.actions import found_club
from tournaments.models import Entry

FEW, MANY = 10, 1000
OPTIONS = {LENGTH.name: SHORT}

Times = list[list[float]]
"""For each turn, the seconds of its move in each game."""


def run() -> Iterator[Figure]:
    with postgres():
        players = add_players(MANY)
        for rules in NAMES:
            small, large = (_tournament(players[:size], rules) for size in (FEW, MANY))
            for game in large[FEW:]:
                _move(game)
            ordinary = [start_game(*players[:2], rules=rules, options=OPTIONS) for _ in range(FEW)]
            few, many, usual = _in_turns([small, large[:FEW], ordinary])
            yield _figure(f"1,000 entrants against 10 ({rules})", _cost(many), _cost(few), at_most=1.2)
            yield _figure(f"1,000 entrants against an ordinary game ({rules})", _cost(many), _cost(usual), at_most=1.5)
            first = mean(seconds[0] for seconds in few)
            yield _figure(f"The entrant who is first at each position, against the same ({rules})", first, _cost(usual))


def _tournament(players: list[Player], rules: str) -> list[Game]:
    club = found_club(players[0], f"{len(players)} at {rules}")
    plan = actions.Plan("Solo", rules=rules, rounds=1, system="solo", days_per_round=30, options=OPTIONS)
    tournament = actions.open_tournament(club, players[0], plan)
    Entry.objects.bulk_create(Entry(tournament=tournament, player=player) for player in players)
    actions.start(tournament.pk, players[0])
    actions.advance_due(timezone.now())
    games = list(Game.objects.filter(tournament_table__round__tournament=tournament).order_by("pk"))
    assert len(games) == len(players)
    return games


def _in_turns(groups: list[list[Game]]) -> list[Times]:
    """Plays them all out, one move from each group at a time, so that the machine's load falls on all alike."""
    times: list[dict[int, list[float]]] = [defaultdict(list) for _ in groups]
    for games in zip(*groups, strict=True):
        running = dict(enumerate(games))
        while running:
            for group, game in list(running.items()):
                game = Game.objects.get(pk=game.pk)
                if game.mover:
                    times[group][game.turn].append(_move(game))
                else:
                    del running[group]
    return [list(each.values()) for each in times]


def _move(game: Game) -> float:
    assert game.mover is not None
    move = write_move(next(game.position.view(game.mover.number).legal_moves()))
    return seconds_of(partial(game_actions.play_move, game.pk, game.mover.player, game.turn, move))


def _cost(times: Times) -> float:
    """Each turn's median, averaged, so that the dearer last move counts too."""
    return mean(map(median, times))


def _figure(what: str, one: float, other: float, at_most: float | None = None) -> Figure:
    return Figure(what, one / other, at_most=at_most, detail=f"{one * 1000:.1f} ms and {other * 1000:.1f} ms")
