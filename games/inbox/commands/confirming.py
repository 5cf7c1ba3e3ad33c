"""The commands that take two mails: our question, and the player's “confirm”. A “yes” is too easily said for these."""

from django.utils.translation import gettext as _

from games import actions, notices
from games.actions.locking import lock_for, seat_in_play
from games.inbox.replies import Reply, command
from games.lib.errors import Conflict, Refused
from games.notices import story
from games.notices.questions import NEW_ADDRESS_LIFE, RESIGNING_LIFE
from games.players.addresses import propose_address
from games.visibility import check_address_has_no_visible_owner


@command("resign")
def resign(reply: Reply) -> None:
    game = lock_for(reply.game_id, reply.player)
    last_turn = story.last_turn_of(game, seat_in_play(game, reply.player).number)
    mail = reply.answers
    is_answer = mail.notice == notices.resign_question.name and not reply.is_prose
    if is_answer and reply.is_within(RESIGNING_LIFE) and mail.facts["last_turn"] == last_turn:
        actions.resign(game.pk, reply.player)
    elif reply.may_be_answered():
        reply.send_about(game, notices.resign_question, last_turn=last_turn)


@command("confirm")
def confirm(reply: Reply) -> None:
    """Goes by the mail's own notice, not its purpose: a mail that follows a question does not ask it."""
    if reply.answers.notice == notices.resign_question.name:
        resign(reply)
    elif reply.answers.notice == notices.stranger.name and reply.answers.facts["stranger"]:
        _add_address(reply, reply.answers.facts["stranger"])
    else:
        raise Refused("no_question", _("The mail that you answered asks nothing, so there is nothing to confirm."))


def _add_address(reply: Reply, address: str) -> None:
    if not reply.is_within(NEW_ADDRESS_LIFE):
        sentence = _("That question is too old. Reply from {address} once more, and you will be asked again.")
        raise Conflict("stale_question", sentence.format(address=address))
    check_address_has_no_visible_owner(address, reply.player)
    propose_address(reply.player, address)
    words = _("A mail is on its way to {address}. Once you have followed its link, you can play from there.")
    reply.confirm(_("One more step"), words.format(address=address))
