"""One puzzle that the newcomer has solved, and the next in their mailbox, as if they had asked for it."""

from games import notices
from games.actions import puzzling
from games.history.reviews.puzzles import find_problem, puzzles_of
from games.history.reviews.work import verdicts_now
from games.models import Game
from zatre_site.management.demo.cast import Cast


def create(cast: Cast) -> None:
    ada = cast.players[0]
    game = Game.objects.filter(seats__player=ada, status=Game.Status.FINISHED, rules_name="card").latest("pk")
    verdicts_now(game)
    # With a lucky deal she has missed too little.
    if len(own := list(puzzles_of(ada).filter(game=game))) > 1:
        problem = find_problem(ada, game.pk, own[0].number)
        puzzling.attempt(problem, problem.best)
        notices.puzzle.send(ada, of_game=game.pk, number=own[1].number)
