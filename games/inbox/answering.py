"""Decides what one mail does, and tells the player when that is nothing."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from games import actions, notices
from games.engine.typed.spelling import folded, phrases
from games.inbox import puzzles
from games.inbox.asking import answers_an_invitation, ask
from games.inbox.explaining import EXPLANATIONS, explain, explain_deactivation, report_stranger
from games.inbox.friends import is_typing_in, type_in
from games.inbox.models import Incoming
from games.inbox.parsing import Kind, Reading
from games.inbox.parsing.phrases import is_courtesy
from games.inbox.playing import play, play_each
from games.inbox.prose import fit_to_pass_on
from games.inbox.replies import YES_AND_NO, Reply, can_obey, is_invited, obey
from games.lib.errors import Refused
from games.models import Game
from games.outbox.bounces import note_alive, note_bounce
from games.players.accounts import writes_from

_VACATION = phrases("vacation, holidays?, urlaub, ferien?, verreist, verreise")


def answer(incoming: Incoming, reading: Reading) -> str:
    """Returns the outcome in a word, for the operator."""
    player = incoming.answers.player
    if reading.kind == Kind.AUTOMATIC or incoming.has_null_sender:
        if reading.bounce:
            note_bounce(incoming.answers, reading.bounce.is_permanent, reading.bounce.reason)
        return "automatic"
    if player is None or not player.is_active:
        if player and writes_from(player, reading.sender):
            explain_deactivation(player)
        return "no_player"
    reply = Reply(player, incoming.answers, incoming.received_at)
    with player.locale():
        if not writes_from(player, reading.sender):
            report_stranger(reply, reading.sender)
            return "unknown_sender"
        note_alive(player, reading.sender)
        is_only_chat = reading.command is not None and reading.command.name == "say"
        if reading.chat and not is_only_chat and not reply.is_to_sheet:
            _chat_on_the_side(reply, reading)
        try:
            return type_in(reply, reading) if is_typing_in(reply, reading) else _act(reply, reading)
        except Refused as refusal:
            explain(reply, refusal)
            return refusal.code


def _act(reply: Reply, reading: Reading) -> str:
    if reading.kind == Kind.AMBIGUOUS:
        raise Refused("ambiguous", _("Your mail holds more than one move or command. Please send just one."))
    if puzzles.is_about_a_puzzle(reply) and (move := puzzles.move_meant(reply, reading)):
        puzzles.try_on_puzzle(reply, move)
        return "puzzle"
    if reading.game_moves:
        return play_each(reply, dict(reading.game_moves))
    if reading.moves:
        play(reply, reading.moves[0])
        if reading.doubtful_command:
            with suppress(Refused):
                ask(reply, reading)
        return "move"
    command = reading.command
    # Where we asked nothing, “yes” and “no” are just words.
    if command and (command.name not in YES_AND_NO or can_obey(command.name, reply)):
        _obey(reply, command.name, command.argument)
        return command.name
    is_passed_on = _pass_on(reply, reading)
    if ask(reply, reading):
        return "question"
    if is_passed_on:
        return "say"
    raise Refused("nothing", _what_is_missing(reply, reading))


def _obey(reply: Reply, name: str, argument: str) -> None:
    # A refusal undoes all of a command's steps. A move is one action, which sees to that itself.
    with transaction.atomic():
        obey(name, replace(reply, argument=argument))


def _pass_on(reply: Reply, reading: Reading) -> bool:
    """Whoever answers a mail that a person caused is writing to that person, and needs no “say:”."""
    is_about_a_move = reading.guess or reading.near_miss
    if not is_invited("say", reply) or reply.player.awaits_consent or (is_about_a_move and reply.only_game_id):
        return False
    words = fit_to_pass_on(reading.prose)
    is_only_polite = reading.command is not None or all(map(is_courtesy, words.splitlines()))
    if not words or (is_only_polite and reply.answers.facts.get("is_settled")):
        return False
    try:
        _obey(replace(reply, is_prose=True), "say", words)
    except Refused as refusal:
        if EXPLANATIONS.allows(reply.player.mail_address):
            reply.confirm(_("Your message was not passed on"), refusal.message)
    return True


def _chat_on_the_side(reply: Reply, reading: Reading) -> None:
    """Chat stands or falls on its own: a refused move does not lose it, and it holds up no move."""
    named = [game_id for game_id, _move in reading.game_moves if reply.grant.covers(game_id)]
    try:
        if reply.only_game_id is None and is_invited("say", reply):
            _obey(reply, "say", reading.chat)
        else:
            actions.say(named[0] if len(named) == 1 else reply.game_id, reply.player, reading.chat, by_mail=True)
    except Refused as refusal:
        reply.confirm(_("Your chat was not passed on"), refusal.message)


def _what_is_missing(reply: Reply, reading: Reading) -> str:
    if reading.near_miss:
        sentence = _("“{line}” was not read as a move. Write the whole move, and nothing else, on a line of its own.")
        return sentence.format(line=reading.near_miss)
    if puzzles.is_about_a_puzzle(reply):
        return _("Your mail holds no move. Reply with one, or with “hint”, “solution” or “puzzle” for the next.")
    if reply.answers.notice == notices.resign_question.name:
        return _("You have not resigned. If you want to, reply “resign”, and then “confirm” to the question.")
    if reading.command and reply.answers.notice == notices.stranger.name:
        return _("No address was added. To add it, reply “confirm” to the mail that named it.")
    if reply.player.awaits_consent:
        return _("Your mail holds no answer. Write “share” or “decline” on a line of its own.")
    if answers_an_invitation(reply):
        return _("Your mail holds no answer. Write “accept” or “decline” on a line of its own.")
    if reading.command:
        return _("The mail that you answered asks nothing, so “yes” and “no” do nothing there.")
    missing = _(
        "Your mail holds no move and no command. Write one on a line of its own, above the quoted text. "
        "Reply “help” for the commands."
    )
    if _VACATION.search(folded(reading.prose)):
        missing += " " + _(
            "No vacation was started or changed. For ten days from now, reply “vacation 10”. "
            "For a later one, write its days: “vacation from 3 January to 17 January”."
        )
    if reading.prose and Game.objects.filter(pk=reply.only_game_id or 0, is_solo=False).exists():
        missing += " " + _("No person has read your words. To write to the other players, begin with “say:”.")
    return missing
