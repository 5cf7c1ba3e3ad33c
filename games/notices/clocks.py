"""The mails that tell a table of a change to its clocks."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.notices import parts, story
from games.notices.scene import scene_of
from games.outbox.letters import Letter, heading, paragraph
from games.outbox.models import Mail
from games.outbox.notices import notice
from games.players.zones import how_long


@notice("away", topic="away {player}")
def away(mail: Mail) -> Letter | None:
    scene = scene_of(mail)
    seat = next(seat for seat in scene.game.ordered_seats if seat.player_id == mail.facts["player"])
    if scene.seen.to_move is None:
        return None
    words = story.rests(seat)
    if mail.facts.get("is_back", not words):
        words.insert(0, _("{name} is back, and their clock runs again.").format(name=seat.name))
    words = words or [_("{name}'s clock runs as usual.").format(name=seat.name)]
    title = heading(_("{name}'s clock").format(name=seat.name))
    return scene.letter("clock", [title, paragraph(*words), parts.game_link(scene)])


@notice("time_given")
def time_given(mail: Mail) -> Letter:
    scene = scene_of(mail)
    facts = {"name": scene.seen.seats[mail.facts["giver"]].name, "time": how_long(timedelta(hours=mail.facts["hours"]))}
    title = heading(_("{name} has given you {time} more").format(**facts))
    return scene.letter(
        "clock", [title, parts.deadline(scene) if scene.seen.is_own_turn else None, parts.game_link(scene)]
    )


@notice("forgiven")
def forgiven(mail: Mail) -> Letter:
    scene = scene_of(mail)
    giver, forgiven_one = (scene.seen.seats[mail.facts[key]].name for key in ("giver", "seat"))
    words = _("{name} has forgiven {other} for running out of time.").format(name=giver, other=forgiven_one)
    blocks = [heading(_("The game goes on")), paragraph(words, parts.whose_turn(scene)), parts.game_link(scene)]
    return scene.letter("clock", blocks)
