"""Asks about a move or a command that a reply probably meant. Nothing is done until the player says yes."""

from dataclasses import replace
from itertools import islice

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import notices
from games.engine.guessing import likely_move
from games.engine.notation import read_move, write_move
from games.engine.pieces import Move
from games.inbox.explaining import EXPLANATIONS, REFUSALS
from games.inbox.parsing import Command, Reading
from games.inbox.parsing.holidays import Days, days_meant, is_dated
from games.inbox.replies import YES_AND_NO, Reply, can_obey, obey, purpose
from games.lib.errors import Refused
from games.models import Game
from games.visibility import sight

MOST_GAMES_TRIED = 20

# Whatever else takes a “yes” is an invitation.
_QUESTIONS = frozenset(
    each.name for each in (notices.move_question, notices.command_question, notices.void_offered, notices.vacation_held)
)


def ask(reply: Reply, reading: Reading) -> bool:
    """Says whether there was something to ask."""
    is_about_a_move = bool(reading.guess or reading.near_miss)
    if is_about_a_move and ask_about_move(reply, reading.guess, reading.near_miss):
        return True
    doubtful = reading.doubtful_command
    if doubtful and doubtful.name not in YES_AND_NO:
        return _ask_about_command(reply, doubtful)
    if is_about_a_move:
        return False
    if doubtful and answers_an_invitation(reply) and not reply.player.awaits_consent:
        return _ask_about_command(reply, Command("accept" if doubtful.name == "yes" else "decline"))
    if doubtful == Command("no") and reply.answers.notice == notices.move_question.name:
        obey("no", reply)  # It only brings the table back.
    return _ask_again(reply)


def answers_an_invitation(reply: Reply) -> bool:
    return can_obey("yes", reply) and _QUESTIONS.isdisjoint([reply.answers.notice, purpose(reply.answers)])


def ask_about_move(reply: Reply, guess: Move | None, typed: str = "", *, is_repeated: bool = False) -> bool:
    """If the answered mail is about several games, the guess must fit just one of them."""
    turns = dict(islice(reply.grant.turns.items(), MOST_GAMES_TRIED))
    found = [
        (game, move)
        for game in Game.objects.filter(pk__in=turns)
        if game.turn == turns[game.pk]
        and (seen := sight(game, reply.player)).is_own_turn
        and seen.view
        and (move := likely_move(seen.view, guess, typed))
    ]
    if len(found) != 1:
        return False
    ((game, move),) = found
    if REFUSALS.allows(reply.player.mail_address):
        reply.send_about(
            game, notices.move_question, guess=write_move(move), in_place_of=notices.turn.name, is_repeated=is_repeated
        )
    return True


def days_asked_for(reply: Reply, argument: str) -> Days:
    try:
        return days_meant(argument, timezone.localdate(reply.received_at))
    except ValueError, OverflowError:
        sentence = _(
            "No vacation was started: those days do not exist, are past, or are in the wrong order. "
            "Write them like this: “vacation from 3 January to 17 January”."
        )
        raise Refused("bad_vacation", sentence) from None


def _ask_about_command(reply: Reply, command: Command) -> bool:
    if command.name == "vacation" and is_dated(command.argument):
        command = Command("vacation", days_asked_for(reply, command.argument).argument)
    is_resigning = reply.answers.notice == notices.resign_question.name and command.name == "confirm"
    if command.name == "resign" or is_resigning:
        # Resigning has a question of its own, which no “yes” answers.
        with transaction.atomic():
            obey("resign", replace(reply, is_prose=True))
    elif command.name in ("confirm", "share") or not can_obey(command.name, reply):
        return False
    elif EXPLANATIONS.allows(reply.player.mail_address):
        is_repeated = reply.answers.notice == notices.command_question.name
        reply.follow_up(
            notices.command_question, command=command.name, argument=command.argument, is_repeated=is_repeated
        )
    return True


def _ask_again(reply: Reply) -> bool:
    """An answer that we cannot read leaves the question open. The lower limit stops two programs that talk."""
    mail = reply.answers
    if mail.notice == notices.command_question.name and not is_answered(reply):
        return _ask_about_command(reply, Command(mail.facts["command"], mail.facts["argument"]))
    if mail.notice == notices.vacation_held.name:
        sentence = _("We were not sure of your answer. Your vacation stands, unless you reply “no” to our last mail.")
        raise Refused("nothing", sentence)
    if mail.notice == notices.move_question.name:
        is_allowed = EXPLANATIONS.allows(reply.player.mail_address)
        return not is_allowed or ask_about_move(reply, read_move(mail.facts["guess"]), is_repeated=True)
    return False


def is_answered(reply: Reply) -> bool:
    """Whether the command that the answered mail asks about has been given since."""
    return reply.answers.replies.filter(outcome__in=["yes", "confirm", reply.answers.facts["command"]]).exists()
