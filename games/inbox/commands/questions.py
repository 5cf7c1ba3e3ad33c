"""What “yes” and “no” do in a reply to a question. Invitations register their own."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from games import notices
from games.engine.notation import read_move
from games.inbox.asking import is_answered
from games.inbox.commands.void import void
from games.inbox.playing import play
from games.inbox.replies import Reply, command, obey, rows_needed_by
from games.lib.errors import Conflict, Refused
from games.lib.locks import Rows
from games.notices.questions import COMMAND_QUESTION_LIFE


@command("yes", notices.move_question.name)
@command("accept", notices.move_question.name)
@command("confirm", notices.move_question.name)
def play_the_guess(reply: Reply) -> None:
    """The question stands for one turn, so a late or second yes is refused like any move for a turn that is over."""
    play(reply, read_move(reply.answers.facts["guess"]))


@command("no", notices.move_question.name)
@command("decline", notices.move_question.name)
def drop_the_guess(reply: Reply) -> None:
    raise Refused("not_meant", _("You have said no to that move."))


def _rows_of_the_command(reply: Reply) -> Iterable[Rows]:
    facts = reply.answers.facts
    return rows_needed_by(facts["command"], replace(reply, argument=facts["argument"]))


@command("yes", notices.command_question.name, locks=_rows_of_the_command)
@command("confirm", notices.command_question.name, locks=_rows_of_the_command)
def give_the_command(reply: Reply) -> None:
    facts = reply.answers.facts
    _check_is_open(reply)
    if not reply.is_within(COMMAND_QUESTION_LIFE):
        raise Conflict("stale_question", _("That question is too old. Write the command on a line of its own."))
    obey(facts["command"], Reply(reply.player, reply.answers, reply.received_at, facts["argument"]))


@command("no", notices.command_question.name)
def drop_the_command(reply: Reply) -> None:
    _check_is_open(reply)
    reply.settle(_("Nothing was changed"), _("You can answer this mail in place of the last one."))


def _check_is_open(reply: Reply) -> None:
    if is_answered(reply):
        raise Conflict("answered", _("You have said yes to that question already, and it was done."))


@command("yes", notices.void_offered.name)
def agree_to_void(reply: Reply) -> None:
    if reply.answers.notice != notices.void_offered.name:
        raise Refused("no_question", _("The mail that you answered asks nothing, so there is nothing to confirm."))
    void(reply)


@command("no", notices.void_offered.name)
def play_on(reply: Reply) -> None:
    reply.settle(_("The game goes on"), _("The offer ends with your next move."))
