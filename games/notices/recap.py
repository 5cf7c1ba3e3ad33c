"""What the result mail tells of a finished game: the reader's best move and misses, luck and play, and the rating."""

import logging

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.notation import read_move
from games.history.ratings import updating
from games.history.ratings.reading import rating_around
from games.history.reviews.analysis import Verdict, account, biggest_misses
from games.history.reviews.filing import PUZZLES_PER_GAME
from games.history.reviews.puzzles import open_puzzles
from games.history.reviews.work import verdicts_now
from games.notices import story
from games.notices.scene import Scene
from games.outbox.letters import Block, bullets, labelled, small_print, table, to_type

logger = logging.getLogger(__name__)


def recap(scene: Scene, *, with_answers: bool = False) -> list[Block | None]:
    """Nothing while other tables play the deal: a review tells what the cards were worth.

    The better moves are the answers to the reader's puzzles, so only a mail that was asked for them names them.
    """
    if not scene.seen.is_revealed or scene.seen.own_seat is None:
        return []
    verdicts = verdicts_now(scene.game)
    own = [verdict for verdict in verdicts if verdict.seat == scene.seen.own_seat.number]
    misses = [_misses(scene, own, with_answers), *_offer_of_puzzles(scene, with_answers)]
    return [_rating(scene), _best_move(scene), *misses, *_luck_and_play(scene, verdicts)]


def _rating(scene: Scene) -> Block | None:
    try:
        # The mail's task often overtakes the ratings' own. One step is short, and is enough unless they lag far behind.
        if updating.is_due():
            updating.take_step()
    except Exception:
        logger.exception("The ratings could not be updated. The result of game %s goes out all the same.", scene.game)
    around = rating_around(scene.game, scene.reader)
    if around is None:
        return None
    before, after = around
    return labelled(_("Rating"), str(after) if before is None else f"{after} ({after - before:+})")


def _best_move(scene: Scene) -> Block | None:
    seat, rules = scene.seen.own_seat, scene.seen.rules
    assert seat is not None
    moves = scene.game.moves.filter(seat=seat.number, points__gt=0)
    if seat.has_left and (leaving := scene.game.events.filter(seat=seat.number).last()):
        moves = moves.filter(turn__lt=leaving.before_move)
    best = moves.order_by("-points", "turn").first()
    if best is None:
        return None
    told = _("In move {number} you laid {move}: {earnings}.").format(
        number=best.turn, move=story.spoken(rules, read_move(best.text)), earnings=story.earned_by(rules, best)
    )
    return bullets(_("Your best move"), [told])


def _misses(scene: Scene, own: list[Verdict], with_answers: bool) -> Block | None:
    sentence = _("In move {number} you scored {scored}, where another move would have scored {best}.")
    if with_answers:
        sentence = _("In move {number} you scored {scored}, where {move} would have scored {best}.")
    told = [
        sentence.format(
            number=miss.number,
            scored=miss.points,
            move=story.spoken(scene.seen.rules, read_move(miss.best_move)),
            best=story.points(miss.best_points),
        )
        for miss in biggest_misses(own, PUZZLES_PER_GAME)
    ]
    if not told and any(not verdict.is_by_stand_in for verdict in own):
        told = [_("None: each of your moves scored as much as it could.")]
    return bullets(_("Your biggest misses"), told)


def _offer_of_puzzles(scene: Scene, with_answers: bool) -> list[Block]:
    if with_answers or not open_puzzles(scene.reader).filter(game=scene.game).exists():
        return []
    return [
        to_type(_("To find the better moves yourself, reply with"), _("puzzle")),
        to_type(_("To be told them, reply with"), _("review")),
    ]


def _luck_and_play(scene: Scene, verdicts: list[Verdict]) -> list[Block]:
    if not verdicts:
        return []
    accounts = [(seat.name, account(verdicts, seat.number)) for seat in scene.seen.seats]
    head = [_("Player"), pgettext("as opposed to luck", "Play"), _("Luck"), _("Total")]
    rows = [(name, each.play, f"{each.luck:+}", each.total) for name, each in accounts]
    note = _("Luck is how much more your draws could score than average ones. Play is the rest.")
    return [table(_("Luck and play"), head, rows), small_print(note)]
