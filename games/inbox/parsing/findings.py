"""The moves, commands and chat in the sender's own lines."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.notation import move_in, write_move
from games.engine.pieces import Move
from games.inbox.parsing.commands import Command
from games.inbox.parsing.doubts import first_attempt, guess_below_quote, guess_in, is_move_in_doubt
from games.inbox.parsing.entries import named_entry
from games.inbox.parsing.holidays import dated_vacation
from games.inbox.parsing.letter import OwnLine, Zone, letter_of, prose_of
from games.inbox.parsing.lines import Line
from games.inbox.parsing.orders import chat_and_rest, command_in_prose, commands_in
from games.inbox.parsing.placements import moves_in, with_moves_joined

LONGEST_NEAR_MISS = 80


@dataclass(frozen=True)
class Findings:
    moves: tuple[Move, ...]
    game_moves: tuple[tuple[int, Move], ...]
    commands: tuple[Command, ...]
    chat: str
    near_miss: str
    guess: Move | None = None
    is_in_doubt: bool = False
    """The moves are clear in themselves, but something else in the mail speaks against playing them."""
    is_among_prose: bool = False
    prose: str = ""
    command_in_prose: Command | None = None


def findings_in(lines: list[Line]) -> Findings:
    letter = letter_of(lines)
    chat, rest = chat_and_rest([line for line in letter if line.zone is not Zone.SIGNATURE])
    rest = with_moves_joined(rest)
    found = list(moves_in(rest))
    commands, is_among_prose = commands_in(rest, has_move=bool(found))
    is_in_doubt = bool(found) and is_move_in_doubt(rest)
    guess, typed = guess_in(rest, found) or guess_below_quote(lines) or (None, first_attempt(rest))
    in_prose = None if found or commands or typed else command_in_prose(rest)
    if not (found or commands or guess or in_prose) and (entry := named_entry(rest)):
        commands, is_among_prose, typed = [entry], False, ""
    if commands in ([], [Command("vacation")]) and (dated := dated_vacation(_words_beside_moves(rest))):
        if dated.is_certain and not found:
            commands, is_among_prose, guess, typed = [dated.command], False, None, ""
        elif dated.is_certain or not (found or guess):
            commands, in_prose = [], dated.command if in_prose is None or in_prose.name == "vacation" else in_prose
    return Findings(
        distinct_moves(move for game, move in found if game is None),
        distinct_game_moves((game, move) for game, move in found if game is not None),
        distinct_commands(commands),
        chat,
        typed[:LONGEST_NEAR_MISS],
        guess,
        is_in_doubt,
        is_among_prose,
        prose_of(letter),
        in_prose,
    )


def _words_beside_moves(letter: list[OwnLine]) -> str:
    return " ".join(line.text for line in letter if line.zone is Zone.BODY and not line.move and not line.is_courtesy)


def distinct_moves(moves: Iterable[Move]) -> tuple[Move, ...]:
    return tuple(move for _, move in distinct_game_moves((0, move) for move in moves))


def distinct_game_moves(game_moves: Iterable[tuple[int, Move]]) -> tuple[tuple[int, Move], ...]:
    """A move is the same move from whichever end it is written."""
    firsts: dict[object, tuple[int, Move]] = {}
    for game, move in game_moves:
        firsts.setdefault((game, frozenset(move)), (game, move))
    return tuple(firsts.values())


def distinct_commands(commands: Iterable[Command]) -> tuple[Command, ...]:
    firsts: dict[tuple[str, str], Command] = {}
    for command in commands:
        move = move_in(command.argument)
        firsts.setdefault((command.name, write_move(move) if move else command.argument), command)
    return tuple(firsts.values())
