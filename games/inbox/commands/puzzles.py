"""The commands that ask for a puzzle, a hint or the answer."""

from django.utils.translation import gettext as _

from games import notices
from games.actions import puzzling
from games.engine.notation import read_move
from games.history.reviews.models import Puzzle
from games.history.reviews.puzzles import next_puzzle, puzzles_of
from games.inbox.commands.results import own_game
from games.inbox.puzzles import is_about_a_puzzle, send, try_on_puzzle
from games.inbox.replies import Reply, command
from games.lib.errors import Conflict, Refused
from games.notices.puzzles import NAMES, problem_in


@command("puzzle")
def puzzle(reply: Reply) -> None:
    if found := _wanted(reply):
        send(reply, notices.puzzle, found)
    else:
        words = _("When a game is over and its deal is no longer played, your biggest misses in it become puzzles.")
        reply.confirm(_("No puzzle is waiting for you"), words)


def _wanted(reply: Reply) -> Puzzle | None:
    """From a game that is named, also one that is done. Otherwise the mail's own game comes first."""
    if reply.argument:
        game = own_game(reply)
        if not game.is_revealed:
            raise Conflict("not_revealed", _("There are no puzzles while this deal is still being played."))
        own = puzzles_of(reply.player).filter(game=game)
        if found := own.filter(state=Puzzle.State.OPEN).first() or own.first():
            return found
        raise Conflict("no_puzzle", _("You have no puzzle from game {id}.").format(id=game.pk))
    if is_about_a_puzzle(reply):
        return next_puzzle(reply.player, reply.answers.facts["of_game"], reply.answers.facts["number"])
    return next_puzzle(reply.player, reply.answers.facts.get("reviewed") or reply.only_game_id or 0)


@command("hint", *NAMES)
def hint(reply: Reply) -> None:
    problem = problem_in(reply.answers)
    if not problem.puzzle.is_open:
        solution(reply)
        return
    puzzling.take_hint(problem)
    send(reply, notices.puzzle, problem.puzzle)


@command("solution", *NAMES)
@command("resign", *NAMES)
def solution(reply: Reply) -> None:
    problem = problem_in(reply.answers)
    puzzling.give_up(problem)
    send(reply, notices.puzzle_answer, problem.puzzle, is_solved=False)


@command("show", *NAMES)
def show(reply: Reply) -> None:
    send(reply, notices.puzzle, problem_in(reply.answers).puzzle)


@command("try", *NAMES)
def try_move(reply: Reply) -> None:
    try_on_puzzle(reply, read_move(reply.argument))


@command("hint")
@command("solution")
def only_for_puzzles(reply: Reply) -> None:
    sentence = _("Hints and solutions are only for puzzles. For one from a finished game, reply “puzzle”.")
    raise Refused("no_puzzle", sentence)
