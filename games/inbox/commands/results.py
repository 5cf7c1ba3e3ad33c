"""The commands that ask how a player has done."""

from django.utils.translation import gettext as _

from games import notices
from games.inbox.commands.members import member
from games.inbox.replies import Reply, command
from games.lib.errors import Conflict, Forbidden
from games.models import Game
from games.visibility import find_game


@command("rating")
def rating(reply: Reply) -> None:
    member(reply)
    if reply.may_be_answered():
        reply.follow_up(notices.rating)


@command("review")
def review(reply: Reply) -> None:
    game = _game_to_review(reply)
    if game.status != Game.Status.FINISHED:
        raise Conflict("not_finished", _("Game {id} has not been played to its end.").format(id=game.pk))
    if reply.may_be_answered():
        reply.follow_up(notices.review, reviewed=game.pk)


def own_game(reply: Reply) -> Game:
    """The one that the command names."""
    game = find_game(int(reply.argument), reply.player)
    if game.seat_of(reply.player) is None:
        raise Forbidden("not_your_game", _("You do not play in this game."))
    return game


def _game_to_review(reply: Reply) -> Game:
    """The one that is named, or the mail's own if that is over, or else the player's last."""
    if reply.argument:
        return own_game(reply)
    finished = Game.objects.filter(seats__player=reply.player, status=Game.Status.FINISHED).order_by("-ended_at", "-pk")
    about = reply.only_game_id or reply.answers.facts.get("of_game", 0)
    if found := finished.filter(pk=about).first() or finished.first():
        return found
    raise Conflict("not_finished", _("A game has a review once it is over, and you have not finished one yet."))
