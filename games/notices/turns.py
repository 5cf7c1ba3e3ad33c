"""The mails that ask for a move."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.notices import parts
from games.notices.plans import missed_plan
from games.notices.scene import Scene, scene_of, unread_chat
from games.outbox.letters import Block, Letter, heading, headline, link, paragraph, small_print, warning
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.zones import when


@notice("turn", role=Role.TURN)
def turn(mail: Mail) -> Letter | None:
    scene = scene_of(mail)
    if not scene.is_at_own_turn(mail.turn):
        return None
    if mail.is_held_to_limit:
        return _reminder(scene, mail)
    rules = _("Lines that add up to 10, 11 or 12 score, and none may go over 12. The rules: {url}")
    footer = None if scene.is_practised else small_print(rules.format(url=link("rules")))
    title = _headline(scene, mail)
    return scene.letter("turn", [title, missed_plan(scene), *_position(scene), parts.help_hint(), footer])


@notice("reminder", role=Role.TURN)
def reminder(mail: Mail) -> Letter | None:
    scene = scene_of(mail)
    is_overtaken = mail.facts["number"] < scene.game.reminders_sent
    if not scene.is_at_own_turn(mail.turn) or is_overtaken:
        return None
    return _reminder(scene, mail)


def _reminder(scene: Scene, mail: Mail) -> Letter | None:
    if scene.seen.deadline is None:
        return None
    title = heading(_("Still your move, {name}").format(name=scene.reader.get_full_name()))
    due = warning(_("Your time runs out on {deadline}.").format(deadline=when(scene.seen.deadline)))
    lead = _moves_left(scene.game.moves_left) if scene.game.closes_at else due
    return scene.letter("reminder", [title, lead, missed_plan(scene), *_position(scene)])


def _moves_left(count: int) -> Block:
    sentence = ngettext(
        "You have {count} move left, and the last day is near.",
        "You have {count} moves left, which is more than one a day. You can play several in a row.",
        count,
    )
    return paragraph(sentence.format(count=count), _("An unfinished game keeps its score."))


def _headline(scene: Scene, mail: Mail) -> Block:
    """It is also the preview in an inbox, where all of a game's mails have one subject."""
    call = _("Your move, {name}").format(name=scene.reader.get_full_name())
    title = f"{parts.latest_score(scene)} {call.removesuffix('.')}."
    return headline(title, _("There is a message for you below.") if unread_chat(scene, mail) else "")


def _position(scene: Scene) -> list[Block | None]:
    return parts.position(scene, told=[parts.receipt(scene), parts.news(scene)])
