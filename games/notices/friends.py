"""The mails to a friend, who types in the moves of a player with no address.

They show that player's turn, and hold neither their chat nor any link of theirs.
"""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from games import deadlines
from games.engine.notation import read_move
from games.models import Game
from games.notices import parts, story
from games.notices.scene import Scene
from games.outbox.letters import Block, Letter, button, heading, labelled, link, paragraph, to_type, warning
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.models import Player
from games.turn_links import sheet_link


@notice("sheet", role=Role.TURN, topic="sheet {game}")
def sheet(mail: Mail) -> Letter | None:
    """It also serves as the reminder."""
    scene = _open_turn(mail)
    if scene is None:
        return None
    is_reminder = "number" in mail.facts
    title = _("{name} has still to move") if is_reminder else _("Please print this turn for {name}")
    blocks = [heading(title.format(name=scene.reader.get_full_name())), *_position(scene, mail)]
    return _letter("reminder" if is_reminder else "turn", scene.game, scene.reader, blocks)


@notice("sheet_refused", role=Role.ANSWER)
def sheet_refused(mail: Mail) -> Letter:
    """While the turn lasts, this can be answered like the sheet."""
    blocks: list[Block | None] = [heading(_("Nothing was played")), warning(mail.facts["reason"])]
    scene = _open_turn(mail)
    if scene and (guess := mail.facts.get("guess")):
        question = _("Did you mean {move}?").format(move=story.spoken(scene.game.rules, read_move(guess)))
        blocks = [heading(question), to_type(_("To play it, reply with"), _("yes"))]
    kind = "question" if scene and "guess" in mail.facts else "refused"
    return _letter(kind, *_about(mail), [*blocks, *(_position(scene, mail) if scene else [])])


@notice("sheet_played", role=Role.ANSWER)
def sheet_played(mail: Mail) -> Letter:
    game, player = _about(mail)
    move = game.moves.filter(turn=mail.turn or 0).first()
    told = paragraph(story.told(game.rules, move, player.username)) if move else None
    return _letter("played", game, player, [heading(_("The move is played")), told])


@notice("sheet_finished")
def sheet_finished(mail: Mail) -> Letter:
    game, player = _about(mail)
    title = _("Please tell {name} that the game is over").format(name=player.get_full_name())
    totals = ", ".join(f"{seat.name} ({seat.total})" for seat in game.ordered_seats)
    blocks = [heading(title), paragraph(story.result(game)), labelled(_("Points"), totals)]
    return _letter("finished", game, player, blocks)


NAMES = frozenset({sheet.name, sheet_refused.name, sheet_played.name, sheet_finished.name})


def _about(mail: Mail) -> tuple[Game, Player]:
    game = Game.objects.get(pk=mail.game_id or 0)
    player = game.ordered_seats[mail.facts["seat"]].player
    assert player is not None
    return game, player


def _open_turn(mail: Mail) -> Scene | None:
    """The game as its player sees it, while the mail's turn lasts and its reader is still the friend."""
    game, player = _about(mail)
    if mail.player is None or game.turn != mail.turn or game.typed_for(mail.player) != player:
        return None
    if game.deadline:
        deadlines.refresh(game, max(timezone.now(), mail.not_before))
    return Scene(game, player)


def _position(scene: Scene, mail: Mail) -> list[Block | None]:
    seen = scene.seen
    assert seen.view is not None and seen.hand is not None and mail.player is not None
    task = _("The hand below belongs to {name}. Show it to nobody else, and send the move that {name} chooses.")
    return [
        paragraph(task.format(name=scene.reader.get_full_name())),
        button(
            _("Print the sheet, or type in the move"),
            sheet_link(scene.game, mail.player) or link("game_sheet", seen.id),
        ),
        parts.scores(scene),
        parts.deadline(scene),
        parts.hand(seen.hand),
        parts.layout(scene),
        *parts.how_to_answer(seen.view),
        parts.news(scene),
        parts.bag(scene),
        labelled(_("Tournament"), seen.occasion["name"]) if seen.occasion else None,
        parts.sheets(seen.seats),
    ]


def _letter(kind: str, game: Game, player: Player, blocks: Sequence[Block | None]) -> Letter:
    return Letter(kind, _("Zatre game {id}, for {name}").format(id=game.pk, name=player.get_full_name()), blocks)
