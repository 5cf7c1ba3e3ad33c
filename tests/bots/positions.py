"""Positions from whole games, for checking the search against the engine."""

from functools import cache
from random import Random

from games.bots import simple
from games.engine.board.rules import BoardRules
from games.engine.card.rules import CardRules

RULES = (CardRules("twelves_or_run"), BoardRules())


@cache
def turns_of(rules):
    chance, position, turns = Random(1), rules.start(rules.deal("search", 2), 2), []
    while not position.is_over:
        turns.append(position.play(simple.easy(position.view(position.to_move), chance)))
        position = turns[-1].after
    return turns


def views_of(rules, every=1):
    """Without the openings."""
    return [turn.before.view(turn.seat) for turn in turns_of(rules)[::every] if turn.before.layout]
