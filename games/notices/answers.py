"""The mails that answer a player's own."""

from django.utils.translation import gettext as _

from games.models import Move
from games.notices import parts, story
from games.notices.scene import letter_about, scene_of
from games.outbox.letters import Letter, heading, link, paragraph, small_print, warning
from games.outbox.models import Mail
from games.outbox.notices import Role, notice


@notice("played", role=Role.ANSWER)
def played(mail: Mail) -> Letter:
    scene = scene_of(mail)
    # A row that the first release queued does not hold its move.
    move = Move(**mail.facts["move"]) if "move" in mail.facts else scene.game.moves.get(turn=mail.turn or 0)
    told = story.you_laid(scene.seen.rules, move)
    if scene.reader.wants_receipts is None:
        note = _("After your first three moves, the next turn's mail says this. To get every receipt: {url}")
    else:
        note = _("You can turn these receipts off: {url}")
    footer = small_print(note.format(url=link("settings")))
    return scene.letter(
        "played",
        [heading(_("Your move is played")), paragraph(told), parts.rests(scene), parts.game_link(scene), footer],
    )


@notice("refused", role=Role.ANSWER)
def refused(mail: Mail) -> Letter:
    """Why a reply about a game did nothing. While the turn lasts, this can be answered like the turn's mail."""
    scene = scene_of(mail)
    opening = [heading(_("Nothing was played")), warning(mail.facts["reason"])]
    if scene.is_at_own_turn(mail.turn):
        return scene.letter("refused", [*opening, *parts.position(scene)])
    whose_turn = parts.whose_turn(scene)
    return scene.letter("refused", [*opening, paragraph(whose_turn) if whose_turn else None, parts.game_link(scene)])


@notice("noted", role=Role.ANSWER)
def noted(mail: Mail) -> Letter:
    """Confirms a command that has no mail of its own. It can be answered in place of the mail that it follows."""
    blocks = [heading(mail.facts["title"]), paragraph(mail.facts["words"])]
    return letter_about(mail, "answer", f"Zatre: {mail.facts['title']}", blocks)


@notice("explanation", role=Role.ANSWER)
def explanation(mail: Mail) -> Letter:
    """Why any other reply did nothing."""
    blocks = [heading(_("Nothing was changed")), warning(mail.facts["reason"])]
    return letter_about(mail, "refused", _("Zatre: about your mail"), blocks)


@notice("deactivated", role=Role.ANSWER)
def deactivated(mail: Mail) -> Letter | None:
    if mail.player is None or mail.player.is_active:
        return None
    reason = _("Your account has been deactivated, so your mail did nothing. The clocks in your games run on.")
    advice = _("If you think that this is a mistake, ask your club's organiser or the people who run this site.")
    blocks = [heading(_("Nothing was changed")), warning(reason), paragraph(advice)]
    return Letter("refused", _("Zatre: about your mail"), blocks, can_be_answered=False)
