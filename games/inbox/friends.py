"""A friend's reply to a sheet. It can play that one turn, and no command or chat counts in it."""

from django.utils.translation import gettext as _

from games import actions, notices
from games.engine.guessing import likely_move
from games.engine.notation import write_move
from games.inbox.explaining import REFUSALS
from games.inbox.parsing import Kind, Reading
from games.inbox.replies import Reply
from games.lib.errors import Refused
from games.models import Game
from games.visibility import sight


def is_typing_in(reply: Reply, reading: Reading) -> bool:
    """To confirm a second address is the friend's own affair."""
    is_confirming = reading.command is not None and reading.command.name == "confirm"
    return reply.is_to_sheet and not (is_confirming and reply.answers.notice == notices.stranger.name)


def type_in(reply: Reply, reading: Reading) -> str:
    """Returns the outcome."""
    mail = reply.answers
    text = _move_in(reply, reading)
    if text is None:
        sentence = _(
            "A reply to a sheet takes one move, on a line of its own, and nothing else. "
            "For anything else, ask an organiser."
        )
        guess = _guess(reply, reading)
        if guess is None:
            raise Refused("nothing", sentence)
        if REFUSALS.allows(reply.player.mail_address):
            reply.send_to_friend(notices.sheet_refused, reason=sentence, guess=guess)
        return "question"
    if mail.turn is None:
        raise Refused("no_turn", _("A move counts only as a reply to the mail for that turn."))
    actions.type_in_move(reply.game_id, reply.player, mail.turn, text, reply.received_at)
    reply.send_to_friend(notices.sheet_played)
    return "move"


def _move_in(reply: Reply, reading: Reading) -> str | None:
    if reading.kind == Kind.AMBIGUOUS:
        return None
    if reading.command and reading.command.name == "yes" and reply.answers.notice == notices.sheet_refused.name:
        guess: str | None = reply.answers.facts.get("guess")
        return guess
    move = dict(reading.game_moves).get(reply.game_id) if reading.game_moves else next(iter(reading.moves), None)
    return write_move(move) if move else None


def _guess(reply: Reply, reading: Reading) -> str | None:
    game = Game.objects.get(pk=reply.game_id)
    player = game.typed_for(reply.player)
    if player is None or game.turn != reply.answers.turn or not (reading.guess or reading.near_miss):
        return None
    view = sight(game, player).view
    move = likely_move(view, reading.guess, reading.near_miss) if view else None
    return write_move(move) if move else None
