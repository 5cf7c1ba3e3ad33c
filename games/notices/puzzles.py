"""A puzzle in words, and its two mails. They belong to no game, so no reply to them can reach one that runs."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.drawing import picture
from games.engine.pieces import Move, piece_name, piece_of
from games.engine.position import Score
from games.history.reviews.puzzles import MOST_HINTS, Problem, find_problem, open_puzzles
from games.lib.errors import NotFound
from games.notices import parts, story
from games.notices.pictures import layout_block
from games.notices.scores import facts_of_score
from games.notices.vocabulary import words_for
from games.outbox.letters import Block, Letter, bullets, button, headline, link, paragraph, to_type, warning
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.visibility import sight


def task(problem: Problem) -> str:
    sentence = _("In move {number} you scored {scored}. Find a move that scores {best}.")
    puzzle = problem.puzzle
    return sentence.format(number=puzzle.number, scored=puzzle.points, best=story.points(puzzle.best_points))


def hints(problem: Problem) -> list[str]:
    """Those that were taken: first what to lay, and then where."""
    score, pieces = problem.view.score(problem.best), problem.rules.split(problem.best)
    cell = max(dict(problem.best), key=lambda cell: sum(cell in line.cells for line in score.lines))
    names = " + ".join(piece_name(piece_of(laid)) for laid in pieces)
    what = _("With {pieces} you can make {sums}.").format(pieces=names, sums=", ".join(map(str, score.sums)))
    return [what, _("That move covers {cell}.").format(cell=cell)][: problem.puzzle.hints]


def not_yet(problem: Problem, move: Move, score: Score) -> str:
    sentence = _("Not yet: {move} scores {points}, and the best move scores {best}.")
    spoken = story.spoken(problem.rules, move)
    return sentence.format(move=spoken, points=story.points(score.points), best=problem.puzzle.best_points)


def waiting(count: int) -> str:
    sentence = ngettext("{count} puzzle is waiting for you.", "{count} puzzles are waiting for you.", count)
    return sentence.format(count=count)


@notice("puzzle", role=Role.ANSWER)
def puzzle(mail: Mail) -> Letter:
    """The task, with the hints so far. A `remark` says why the last reply did not solve it."""
    try:
        problem = problem_in(mail)
    except NotFound as gone:
        return _letter(mail, [warning(gone.message)])
    remark, words = mail.facts.get("remark"), words_for(problem.rules)
    opening = [] if problem.layout else [_(words.opening_task).format(centre=problem.rules.centre)]
    how = opening or ([_(words.turn_task)] if words.turn_task else [])
    has_hint = problem.puzzle.is_open and problem.puzzle.hints < MOST_HINTS
    return _letter(
        mail,
        [
            warning(remark) if remark else None,
            headline(task(problem)),
            bullets(_("Hints"), hints(problem)),
            parts.hand(problem.view.hand),
            _table(problem),
            paragraph(_("Reply with your move."), *how, _(words.how_to_write)),
            to_type(_("In the game you laid"), story.spoken(problem.rules, problem.turn.move)),
            to_type(_("For a hint, reply with"), _("hint")) if has_hint else None,
            to_type(_("To give up and see the best move, reply with"), _("solution")),
            button(_("Open the puzzle"), link("puzzle", problem.puzzle.game_id, problem.puzzle.number)),
            _sheet(problem),
        ],
    )


@notice("puzzle_answer", role=Role.ANSWER)
def puzzle_answer(mail: Mail) -> Letter:
    try:
        problem = problem_in(mail)
    except NotFound as gone:
        return _letter(mail, [warning(gone.message)])
    move = problem.answer if mail.facts["is_solved"] else problem.best
    facts = facts_of_score(problem.rules, move, problem.view.score(move))
    verdict = _("{move} brings {earnings}. In the game you scored {scored}.")
    left = open_puzzles(problem.puzzle.player).count()
    replay = link("game_replay", problem.puzzle.game_id, problem.puzzle.number)
    return _letter(
        mail,
        [
            headline(_("Solved!") if mail.facts["is_solved"] else _("This was the best move.")),
            paragraph(verdict.format(**facts, scored=problem.puzzle.points)),
            _table(problem, move),
            bullets(_("Lines"), facts["lines"]),
            paragraph(waiting(left) if left else _("That was your last puzzle. Your next game may bring more.")),
            to_type(_("For the next one, reply with"), _("puzzle")) if left else None,
            button(_("Replay the game"), replay),
        ],
    )


NAMES = (puzzle.name, puzzle_answer.name)


def problem_in(mail: Mail) -> Problem:
    """Raises `NotFound` once its game has been reopened."""
    assert mail.player is not None
    return find_problem(mail.player, mail.facts["of_game"], mail.facts["number"])


def _letter(mail: Mail, blocks: list[Block | None]) -> Letter:
    subject = _("Zatre: a puzzle from game {id}, move {number}")
    return Letter("answer", subject.format(id=mail.facts["of_game"], number=mail.facts["number"]), blocks)


def _table(problem: Problem, move: Move = ()) -> Block:
    words = words_for(problem.rules)
    drawn = picture(problem.rules, problem.layout + problem.rules.split(move), dict(move))
    return layout_block(drawn, _(words.surface), _(words.legend) if words.legend else "")


def _sheet(problem: Problem) -> Block:
    """As it stood then, because a row's bonus can make the difference."""
    seat = sight(problem.puzzle.game, problem.puzzle.player).seats[problem.turn.seat]
    return parts.sheets([replace(seat, sheet=problem.view.sheets[seat.number])])
