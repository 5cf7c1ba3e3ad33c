"""A solo's top moves follow from its deal, so whoever comes to a position first works one out for all who follow.

It is stored only with a move that was played there. No row of a game holds one that its player has yet to see.
"""

import json
from hashlib import sha256

from games.engine.notation import read_move
from games.engine.pieces import Move as Placements
from games.models import Game, Move


def position_key(game: Game, turn: int) -> str:
    """The same for each solo with these rules and this deal. Empty for any other game."""
    if not game.is_solo:
        return ""
    named = json.dumps([game.rules_name, game.rules_version, game.rules.options(), game.deal, turn], sort_keys=True)
    return sha256(named.encode()).hexdigest()[:32]


def known_top(key: str) -> Placements | None:
    if not key:
        return None
    # The second condition is that of the index.
    found = Move.objects.filter(position_key=key, position_key__gt="").order_by().values_list("top", flat=True)
    return next(map(read_move, found[:1]), None)
