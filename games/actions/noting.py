"""Keeping a private note on a game."""

from django.utils.translation import gettext as _

from games.lib.errors import Forbidden, Refused
from games.lib.text import one_line
from games.players.models import Player
from games.social.notes.models import LONGEST_NOTE
from games.visibility import find_game


def save_note(game_id: int, player: Player, typed: str) -> None:
    """An empty note is deleted."""
    game = find_game(game_id, player)
    if game.seat_of(player) is None:
        raise Forbidden("not_a_player", _("Only the players of a game can keep notes on it."))
    text = "\n".join(map(one_line, typed.strip().splitlines()))
    if len(text) > LONGEST_NOTE:
        sentence = _("A note holds up to {limit} characters, and this has {count}.")
        raise Refused("long_note", sentence.format(limit=LONGEST_NOTE, count=len(text)))
    if text:
        game.notes.update_or_create(player=player, defaults={"text": text})
    else:
        game.notes.filter(player=player).delete()
