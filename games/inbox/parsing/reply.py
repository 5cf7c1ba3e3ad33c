"""What one mail asks for."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain

from games.engine.pieces import Move
from games.engine.typed.reading import possible_move
from games.engine.typed.spelling import folded
from games.inbox.parsing.commands import Command
from games.inbox.parsing.findings import (
    LONGEST_NEAR_MISS,
    Findings,
    distinct_commands,
    distinct_game_moves,
    distinct_moves,
    findings_in,
)
from games.inbox.parsing.mime import head_of, split_mail
from games.inbox.parsing.orders import ABSENCE
from games.inbox.parsing.phrases import ONLY_ASKING
from games.inbox.parsing.robots import Bounce, bounce_in, is_automatic
from games.inbox.parsing.subject import subject_of
from games.inbox.parsing.versions import versions

_RECIPIENT_HEADERS = ("delivered-to", "x-original-to", "envelope-to", "to", "cc")


class Kind(StrEnum):
    MOVE = "move"
    COMMAND = "command"
    AUTOMATIC = "automatic"
    NOTHING = "nothing"
    AMBIGUOUS = "ambiguous"


@dataclass(frozen=True)
class Reading:
    """A mail of the kind `move` has either one of `moves`, or one of `game_moves` for each game that it names."""

    kind: Kind
    sender: str = ""
    message_id: str = ""
    recipients: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()
    game_moves: tuple[tuple[int, Move], ...] = ()
    command: Command | None = None
    chat: str = ""
    near_miss: str = ""
    bounce: Bounce | None = None
    guess: Move | None = None
    """With the kind `nothing`: a move to ask about. `near_miss` is the text that it was read from."""
    doubtful_command: Command | None = None
    """A command that changes something and stands among prose, or a dated vacation beside a move, to ask about."""
    prose: str = ""
    """The sender's own text, without quote, signature and our own lines."""


def read_reply(raw: bytes) -> Reading:
    """Reads any bytes at all. Raises only TooMuch, for a mail past the limits."""
    mail = split_mail(raw)
    senders = mail.addresses("from")
    envelope = Reading(
        Kind.AUTOMATIC,
        sender=senders[0] if len(senders) == 1 else "",
        message_id=mail.header("message-id"),
        recipients=mail.addresses(*_RECIPIENT_HEADERS),
    )
    if is_automatic(mail):
        return replace(envelope, bounce=bounce_in(mail))
    plain, rich = versions(mail)
    found = _merged(findings_in(plain), findings_in(rich))
    subject = subject_of(raw)
    if ABSENCE.search(folded(subject)):
        found = replace(found, commands=(), command_in_prose=None)
    reading = replace(envelope, kind=_kind(found), chat=found.chat, prose=found.prose)
    if reading.kind is Kind.AMBIGUOUS or (reading.kind is Kind.MOVE and not found.is_in_doubt):
        return replace(reading, moves=found.moves, game_moves=found.game_moves, doubtful_command=found.command_in_prose)
    command = next(iter(found.commands), None)
    is_doubtful = command is not None and found.is_among_prose and command.name not in ONLY_ASKING
    if command and not is_doubtful:
        return replace(reading, command=command)
    if found.chat and not (command or found.guess):
        return replace(reading, kind=Kind.COMMAND, command=Command("say", found.chat))
    reading = replace(reading, kind=Kind.NOTHING, doubtful_command=command or found.command_in_prose)
    if not (found.near_miss or command) and (guess := possible_move(subject)) and len(guess) > 1:
        return replace(reading, guess=guess, near_miss=subject[-LONGEST_NEAR_MISS:])
    return replace(reading, guess=found.guess, near_miss=found.near_miss)


def recipients_of(raw: bytes) -> tuple[str, ...]:
    """What `read_reply` gives as `recipients`, from the headers alone."""
    return head_of(raw).addresses(*_RECIPIENT_HEADERS)


def _merged(plain: Findings, rich: Findings) -> Findings:
    """Where the two versions of a mail differ, both count, and so the mail is ambiguous or in doubt."""
    # Two paragraphs are adjacent lines, though the plain version puts an empty line between them.
    is_one_move = rich.moves == (tuple(chain.from_iterable(plain.moves)),)
    guessing = rich if rich.guess or not plain.near_miss else plain
    return Findings(
        rich.moves if is_one_move else distinct_moves(plain.moves + rich.moves),
        distinct_game_moves(plain.game_moves + rich.game_moves),
        distinct_commands(plain.commands + rich.commands),
        rich.chat or plain.chat,
        guessing.near_miss,
        guessing.guess,
        any(version.is_in_doubt for version in (plain, rich)),
        any(version.is_among_prose for version in (plain, rich) if version.commands),
        rich.prose or plain.prose,
        rich.command_in_prose or plain.command_in_prose,
    )


def _kind(found: Findings) -> Kind:
    games = {game for game, _ in found.game_moves}
    requests = len(found.moves) + len(found.commands) + bool(games)
    if requests > 1 or len(games) < len(found.game_moves):
        return Kind.AMBIGUOUS
    if found.moves or games:
        return Kind.MOVE
    return Kind.COMMAND if found.commands or found.chat else Kind.NOTHING
