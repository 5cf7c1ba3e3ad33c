"""A bundle is one mail that asks for the moves of several games, and stands for their turn mails.

Those still get their rows, which are held back. So a turn that the bundle does not carry is told all the same.
"""

import quopri
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import deadlines
from games.models import Game
from games.notices import parts, story
from games.notices.plans import missed_plan
from games.notices.scene import Scene, unread_chat
from games.notices.turns import turn
from games.outbox import holding
from games.outbox.due import leaves_at
from games.outbox.letters import Block, Letter, heading, paragraph, to_type
from games.outbox.models import Mail

ROOM_FOR_GAMES = 90_000
"""In bytes as sent. Gmail clips a mail at 102 KB, and the rest is for the headers and the frame."""


def gather(mail: Mail, games: QuerySet[Game]) -> tuple[list[Block | None], int | None]:
    """The blocks for those that wait for the reader, and the first game that found no room. Notes their turns."""
    assert mail.player is not None
    blocks: list[Block | None] = []
    turns: dict[str, int] = {}
    size, next_game = 0, None
    for game in games.iterator():
        if not game.is_turn_of(mail.player):
            continue
        # The time for which this mail was held up is credited before it names the deadline.
        if game.deadline:
            deadlines.refresh(game, max(timezone.now(), mail.not_before))
        scene = Scene(game, mail.player)
        section = _with_chat(scene, mail, ROOM_FOR_GAMES - size)
        if section is None and turns:
            next_game = game.pk
            break
        # Chat that is too long for any bundle stays owed, and comes with the game's next mail.
        section = section or _section(scene, None)
        size += _size(section)
        blocks += section
        turns[str(game.pk)] = game.turn
    # A reply can come before the row is closed.
    mail.facts |= {"turns": turns, "next_game": next_game}
    Mail.objects.filter(pk=mail.pk).update(facts=mail.facts)
    return blocks, next_game


def task() -> Block:
    return paragraph(
        _("Reply to this mail with one line for each game that you want to play, written like its example.")
    )


def hold_turn_mails(games: Sequence[Game], now: datetime) -> None:
    """For games that have just begun, and whose players are sent a bundle. Sheets for friends are not held."""
    latest = {game.pk: holding.halfway(now, game.deadline or now) for game in games}
    rows = list(Mail.objects.filter(notice=turn.name, game_id__in=latest, state=Mail.State.WAITING, refused_at=None))
    for row in rows:
        row.not_before = row.latest = latest[row.game_id or 0]
    Mail.objects.bulk_update(rows, ["not_before", "latest"], batch_size=200)


def withdraw_turn_mails(bundle: Mail) -> None:
    """Those that a bundle which was sent stands for."""
    for game_id, number in bundle.facts["turns"].items():
        _waiting_turn_mails(bundle).filter(game_id=game_id, turn=number).update(state=Mail.State.DROPPED)


def release_turn_mails(bundle: Mail, games: QuerySet[Game], now: datetime) -> None:
    """Those for the first turn of these games that are still held. They leave when their reader wants them."""
    assert bundle.player is not None
    held = _waiting_turn_mails(bundle).filter(game_id__in=games.values("pk"), turn=1, not_before__gt=now)
    for row in held.exclude(latest=None):
        held.filter(pk=row.pk).update(not_before=leaves_at(row, bundle.player.wishes, now, row.latest))


def _waiting_turn_mails(bundle: Mail) -> QuerySet[Mail]:
    return Mail.objects.filter(player=bundle.player_id, notice=turn.name, state=Mail.State.WAITING)


@transaction.atomic
def _with_chat(scene: Scene, mail: Mail, room: int) -> list[Block | None] | None:
    """None if it does not fit. The chat is then not marked as carried by this mail."""
    section = _section(scene, unread_chat(scene, mail))
    if _size(section) <= room:
        return section
    transaction.set_rollback(True)
    return None


def _section(scene: Scene, chat: Block | None) -> list[Block | None]:
    seen = scene.seen
    assert seen.view is not None and seen.hand is not None
    example = story.spoken(seen.rules, next(seen.view.legal_moves()))
    return [
        heading(parts.title(scene)),
        missed_plan(scene),
        parts.scores(scene),
        parts.deadline(scene),
        parts.hand(seen.hand),
        parts.layout(scene),
        chat,
        to_type(_("Example"), _("game {id}: {move}").format(id=scene.game.pk, move=example)),
        parts.receipt(scene),
        parts.news(scene),
        parts.bag(scene),
        parts.game_link(scene),
    ]


def _size(blocks: list[Block | None]) -> int:
    """In quoted-printable, the longer of the two encodings that a part may get."""
    letter = Letter("digest", "", blocks)
    encoded = quopri.encodestring((letter.text() + letter.html()).encode())
    return len(encoded) + encoded.count(b"\n")
