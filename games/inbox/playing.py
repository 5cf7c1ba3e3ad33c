"""The moves in a reply. Each counts only for a turn that the answered mail was about."""

from django.utils.translation import gettext as _

from games import actions
from games.engine.notation import write_move
from games.engine.pieces import Move
from games.inbox.explaining import REFUSALS, explain, explain_in_game
from games.inbox.replies import Reply
from games.lib.errors import Refused

MOST_GAMES_NAMED = 10


def play(reply: Reply, move: Move) -> None:
    """A move that names no game."""
    turns = reply.grant.turns
    if len(turns) > 1:
        sentence = _("That mail is about several games. Name the game before each move, as in “game {id}: {move}”.")
        raise Refused("which_game", sentence.format(id=next(iter(turns)), move=write_move(move)[:80]))
    _play(reply, next(iter(turns), 0), move)


def play_each(reply: Reply, moves: dict[int, Move]) -> str:
    """Plays or refuses each game's move on its own. Returns the outcome."""
    grant = reply.grant
    outcomes = [_play_or_explain(reply, game_id, move) for game_id, move in moves.items() if grant.covers(game_id)]
    if unlisted := [str(game_id) for game_id in moves if not grant.covers(game_id)]:
        sentence = _(
            "Nothing was played in game {ids}: the mail that you answered asks for no move there. "
            "Reply “games” for a mail with all your turns."
        ).format(ids=", ".join(unlisted[:MOST_GAMES_NAMED]))
        if "move" in outcomes:
            reply.confirm(_("Not every move was played"), sentence)
        else:
            explain(reply, Refused("unlisted_game", sentence))
    return "move" if "move" in outcomes else [*outcomes, "unlisted_game"][0]


def _play_or_explain(reply: Reply, game_id: int, move: Move) -> str:
    try:
        _play(reply, game_id, move)
    except Refused as refusal:
        if REFUSALS.allows(reply.player.mail_address):
            explain_in_game(reply, game_id, refusal.message)
        return refusal.code
    return "move"


def _play(reply: Reply, game_id: int, move: Move) -> None:
    turn = reply.grant.turn_in(game_id)
    actions.play_move(game_id, reply.player, turn, write_move(move), received_at=reply.received_at, by_mail=True)
