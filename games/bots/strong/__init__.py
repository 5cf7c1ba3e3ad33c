"""The bot that looks ahead over the pieces that it has not seen. docs/players/bots.md says how."""

from random import Random

from games.bots.strong import board, card
from games.engine.board.rules import BoardRules
from games.engine.card.rules import CardRules
from games.engine.pieces import Move
from games.engine.position import SeatView

_SEARCHES = {CardRules.name: card.choose, BoardRules.name: board.choose}


def choose(view: SeatView, chance: Random) -> Move:
    return _SEARCHES[view.rules.name](view, chance)
