"""The mails that say that a game is over, for everyone or for the reader."""

from django.utils.translation import gettext as _

from games import deadlines
from games.engine.outcome import EventKind
from games.notices import parts, story
from games.notices.recap import recap
from games.notices.scene import Scene, scene_of, unread_chat
from games.outbox.letters import Letter, heading, headline, labelled, paragraph, table, to_type
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.visibility import SeatSight


def _in_result(seat: SeatSight) -> str:
    """Says why a player with more points can have a lower place."""
    return " ".join([seat.name, _("(left the game)")]) if seat.has_left else seat.name


@notice("finished")
def finished(mail: Mail) -> Letter | None:
    scene = scene_of(mail)
    seen = scene.seen
    if scene.game.ended_at is None:
        return None
    if seen.is_solo:
        return _end_of_solo(scene)
    may_forgive = deadlines.forgivable(scene.game, scene.reader, scene.game.ended_at)
    warning = _("The cards or tiles may have been seen since the game ended. If you play on, the game is not rated.")
    ranked = sorted(seen.seats, key=lambda seat: seat.place or len(seen.seats))
    has_won = [seat for seat in ranked if seat.place == 1] == [seen.own_seat]
    rows = [(seat.place or "–", _in_result(seat), seat.sheet.total) for seat in ranked]
    totals = ", ".join(f"{seat.name} ({seat.sheet.total})" for seat in ranked)
    return scene.letter(
        "finished",
        [
            headline(_("You won!") if has_won else story.result(scene.game), f"{_('Points')}: {totals}"),
            table(_("Result"), [_("Place"), _("Player"), _("Points")], rows),
            to_type(_("To overlook the timeout and play on, reply with"), _("forgive")) if may_forgive else None,
            paragraph(warning) if may_forgive else None,
            *recap(scene),
            to_type(_("To play again, reply with"), _("rematch")),
            parts.game_link(scene),
            parts.receipt(scene),
            parts.news(scene),
            parts.layout(scene),
            labelled(_("Tournament"), seen.occasion["name"]) if seen.occasion else None,
            parts.sheets(seen.seats),
        ],
    )


@notice("solo_played_out", role=Role.ANSWER)
def solo_played_out(mail: Mail) -> Letter | None:
    """It answers the last move, so no wish holds it."""
    return finished.compose(mail)


def _end_of_solo(scene: Scene) -> Letter:
    seen, is_played_out = scene.seen, not scene.seen.seats[0].has_left
    return scene.letter(
        "finished",
        [
            headline(f"{_('Your solo is over.')} {story.result(scene.game)}"),
            parts.receipt(scene) if is_played_out else None,
            parts.news(scene),
            parts.layout(scene) if seen.layout else None,
            *recap(scene),
            to_type(_("For a new deal, reply with"), _("solo")),
            parts.game_link(scene),
            labelled(_("Tournament"), seen.occasion["name"]) if seen.occasion else None,
            parts.sheets(seen.seats),
        ],
    )


@notice("left")
def left(mail: Mail) -> Letter:
    scene = scene_of(mail)
    title = _("You have resigned") if mail.facts["why"] == EventKind.RESIGNED else _("Your time ran out")
    words = _("An automatic player finishes your seat, and you rank below all who stay. You will get the result.")
    return scene.letter("left", [heading(title), paragraph(words), parts.game_link(scene)])


@notice("chat")
def chat(mail: Mail) -> Letter | None:
    """Chat after the end, when no other mail is left to carry it."""
    scene = scene_of(mail)
    if unread_chat(scene, mail) is None:
        return None
    return scene.letter("chat", [heading(_("After the game")), to_type(_("To answer, reply with"), _("say: Thanks!"))])
