"""A move in a reply to a puzzle. Nothing is at stake, so a move that was probably meant is tried without a question."""

from games import notices
from games.actions import puzzling
from games.engine.guessing import likely_move
from games.engine.pieces import Move
from games.history.reviews.models import Puzzle
from games.inbox.parsing import Reading
from games.inbox.replies import Reply, purpose
from games.lib.errors import Refused
from games.notices.puzzles import NAMES, not_yet, problem_in
from games.outbox.notices import Notice


def is_about_a_puzzle(reply: Reply) -> bool:
    return purpose(reply.answers) in NAMES


def move_meant(reply: Reply, reading: Reading) -> Move | None:
    if reading.moves:
        return reading.moves[0]
    if reading.command or not (reading.guess or reading.near_miss):
        return None
    return likely_move(problem_in(reply.answers).view, reading.guess, reading.near_miss) or reading.guess


def try_on_puzzle(reply: Reply, move: Move) -> None:
    problem = problem_in(reply.answers)
    try:
        score, is_solved = puzzling.attempt(problem, move)
    except Refused as refusal:
        send(reply, notices.puzzle, problem.puzzle, remark=refusal.message)
        return
    if is_solved:
        send(reply, notices.puzzle_answer, problem.puzzle, is_solved=True)
    else:
        send(reply, notices.puzzle, problem.puzzle, remark=not_yet(problem, move, score))


def send(reply: Reply, notice: Notice, puzzle: Puzzle, **facts: object) -> None:
    """Not as a follow-up, which would stand for the turns of the mail that was answered."""
    if reply.may_be_answered():
        notice.send(reply.player, None, None, of_game=puzzle.game_id, number=puzzle.number, **facts)
