"""What the commands about games do."""

from django.utils.translation import gettext as _

from games import actions, notices
from games.actions.locking import seat_in_play
from games.engine.notation import read_move
from games.inbox.prose import shortened
from games.inbox.replies import Reply, command, purpose
from games.lib.errors import Conflict
from games.models import Game
from games.notices.overview import MOST_LISTED, open_games
from games.notices.scores import facts_of_score
from games.social.chat.models import LONGEST_REMARK
from games.visibility import find_game, sight


@command("accept")
@command("yes", notices.invitation.name)
def accept(reply: Reply) -> None:
    seat = find_game(reply.game_id, reply.player).seat_of(reply.player)
    if seat and seat.has_accepted and purpose(reply.answers) != notices.invitation.name:
        raise Conflict("accepted", _("You have your seat in this game already, so there is nothing to accept."))
    actions.accept(reply.game_id, reply.player, by_mail=True)


@command("decline")
@command("no", notices.invitation.name)
def decline(reply: Reply) -> None:
    game = actions.decline(reply.game_id, reply.player)
    if game.status == Game.Status.CANCELLED:
        reply.settle(_("You have declined"), _("The game is off, and the others have been told."))
    else:
        reply.settle(_("You have declined"), _("Your seat is open again."))


@command("ready")
def ready(reply: Reply) -> None:
    actions.say_ready(reply.game_id, reply.player)
    reply.confirm(_("You are marked as present"), _("You get a mail whenever it is your turn."))


@command("show")
def show(reply: Reply) -> None:
    game = find_game(reply.game_id, reply.player)
    if game.started_at is None:
        raise Conflict("not_started", _("This game has not started, so there is no position to show."))
    reply.send_about(game, notices.shown)


@command("try")
def try_move(reply: Reply) -> None:
    game = find_game(reply.game_id, reply.player)
    seat_in_play(game, reply.player)
    score = actions.preview_move(sight(game, reply.player), reply.argument)
    reply.send_about(game, notices.tried, **facts_of_score(game.rules, read_move(reply.argument), score))


@command("say")
@command("say", notices.early_chat.name, notices.invitation.name)
def say(reply: Reply) -> None:
    if reply.is_prose and find_game(reply.game_id, reply.player).status != Game.Status.WAITING:
        raise Conflict("not_waiting", _("This game no longer waits for its players. To chat, begin with “say:”."))
    said = shortened(reply.argument, LONGEST_REMARK) if reply.is_prose else reply.argument
    game = actions.say(reply.game_id, reply.player, said, by_mail=True)
    if not reply.may_be_answered():
        return
    title, seat = _("Your chat is passed on"), game.seat_of(reply.player)
    words = _("The others read it in their next mail about this game.")
    if game.is_turn_of(reply.player):
        words += " " + _("No move was played, and it is still your turn.")
        reply.send_about(game, notices.passed_on, title=title, said=said, words=words)
        return
    if game.status == Game.Status.WAITING and seat and not seat.has_accepted:
        words = _("You have not answered the invitation yet. Write “accept” or “decline” on a line of its own.")
    reply.follow_up(notices.passed_on, title=title, said=said, words=words)


@command("games")
def games(reply: Reply) -> None:
    listed = open_games(reply.player)[:MOST_LISTED]
    turns = {str(game.pk): game.turn for game in listed if game.is_turn_of(reply.player)}
    notices.game_list.send(reply.player, turns=turns)


@command("rematch")
def rematch(reply: Reply) -> None:
    game = actions.rematch(reply.game_id, reply.player)
    if game.status == Game.Status.WAITING:
        words = _("It starts when everyone has accepted.")
    elif game.status == Game.Status.PLAYING:
        words = _("It has started. You get a mail whenever it is your turn.")
    else:
        words = _("It is over. For another, reply to one of its mails.")
    reply.confirm(_("The rematch is game {id}").format(id=game.pk), words)


@command("help")
def list_commands(reply: Reply) -> None:
    reply.follow_up(notices.command_list)
