"""What a player is told of their plan."""

from django.utils.translation import gettext as _

from games.models import Game
from games.notices import parts, story
from games.notices.scene import Scene, scene_of
from games.outbox.letters import Block, Letter, bullets, heading, paragraph, warning
from games.outbox.models import Mail
from games.outbox.notices import notice
from games.plans import plan_of
from games.visibility import Sight


@notice("plan_played")
def plan_played(mail: Mail) -> Letter:
    """It stands for the turn mail, so it comes whether or not its reader wants receipts."""
    assert mail.turn is not None
    scene = scene_of(mail)
    told = story.you_laid(scene.seen.rules, scene.game.moves.get(turn=mail.turn))
    earlier = story.story(scene.game, mail.turn, max(mail.turn - len(scene.seen.seats), 0))
    before = bullets(_("Before that"), [entry.sentence for entry in earlier if entry.move])
    rest = parts.position(scene, 0, told=[before]) if scene.seen.view else [before]
    return scene.letter("played", [heading(_("Your planned move is played")), paragraph(told), *rest])


def missed_plan(scene: Scene) -> Block | None:
    """For a mail that asks for the move which was planned."""
    sentence = plan_in_words(scene.game, scene.seen) if scene.seen.is_own_turn else None
    return warning(sentence) if sentence else None


def plan_in_words(game: Game, seen: Sight) -> str | None:
    """The viewer's own plan, and what will or did become of it."""
    plan = plan_of(game.ordered_seats[seen.view.seat]) if seen.view else None
    if plan is None or seen.view is None:
        return None
    move, obstacle = story.spoken(seen.rules, plan.move), plan.obstacle(seen.view)
    if seen.is_own_turn:
        sentence = _("Your plan, {move}, was not played.")
        return f"{sentence.format(move=move)} {obstacle or ''}".strip()
    if obstacle:
        sentence = _("Your plan, {move}, would not be played as the table stands.")
        return f"{sentence.format(move=move)} {obstacle}"
    sentence = _(
        "Your plan is {move}, for {points}. It is played when your turn comes, if it still fits and scores at least "
        "as much."
    )
    return sentence.format(move=move, points=story.points(plan.points))
