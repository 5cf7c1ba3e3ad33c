"""The mails that follow a restore."""

from django.utils.translation import gettext as _

from games.history.restores.models import Restore
from games.history.restores.reading import offering, rewind_of
from games.models import Game
from games.notices import parts
from games.notices.overview import MOST_LISTED, open_games
from games.notices.scene import Scene, scene_of
from games.outbox.letters import Block, Letter, bullets, heading, paragraph, to_type, warning
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.zones import when


def what_was_lost(restore: Restore) -> str:
    sentence = _("We are sorry: the server had to go back to its backup of {date}. All that came later is lost.")
    return sentence.format(date=when(restore.backed_up_at))


# Whoever misses this thinks that they have moved, so no setting holds it back.
@notice("rewound", role=Role.ANSWER)
def rewound(mail: Mail) -> Letter | None:
    scene = scene_of(mail)
    rewind = rewind_of(scene.game)
    if rewind is None:
        return None
    blocks: list[Block | None] = [
        heading(_("This game was set back to move {turn}").format(turn=rewind.turn)),
        paragraph(what_was_lost(rewind.restore)),
    ]
    if scene.is_at_own_turn(mail.turn):
        blocks.append(warning(_("It is your turn, with your full time. If you had already moved, please move again.")))
    elif scene.seen.view:
        blocks.append(paragraph(parts.whose_turn(scene), _("You get a mail when it is your turn.")))
    if scene.seen.view:
        blocks += _way_out(scene.game, _("Someone may have seen cards or tiles that are now still to come."))
    return scene.letter("restored", [*blocks, *parts.position(scene, mail.turn or 0)])


@notice("void_offered")
def void_offered(mail: Mail) -> Letter | None:
    scene = scene_of(mail)
    rewind, seat = rewind_of(scene.game), scene.game.ordered_seats[mail.facts["seat"]]
    if rewind is None or seat not in offering(scene.game, rewind):
        return None
    blocks = [
        heading(_("{name} would like to call this game off").format(name=seat.name)),
        *_way_out(scene.game, _("It was set back to move {turn}, from a backup.").format(turn=rewind.turn)),
        paragraph(_("If you would rather play on, just make your next move."), parts.whose_turn(scene)),
        parts.game_link(scene),
    ]
    return scene.letter("question", blocks)


@notice("lost_reply", role=Role.ANSWER)
def lost_reply(mail: Mail) -> Letter:
    """For a reply to a mail that the restore has lost."""
    assert mail.player is not None
    running = [game for game in open_games(mail.player) if game.status == Game.Status.PLAYING][:MOST_LISTED]
    stands = _("Game {id} is at move {turn}.")
    lines = [
        f"{stands.format(id=game.pk, turn=game.turn)} {parts.whose_turn(Scene(game, mail.player))}" for game in running
    ]
    blocks = [
        heading(_("Nothing was changed")),
        paragraph(what_was_lost(Restore.objects.get(pk=mail.facts["restore"]))),
        warning(_("So we no longer know the mail that you answered. Please answer the newest mail about your game.")),
        bullets(_("Your games"), lines),
        to_type(_("For a mail with all your turns, reply with"), _("games")),
    ]
    return Letter("refused", _("Zatre: about your mail"), blocks)


def _way_out(game: Game, why: str) -> list[Block]:
    words = [why, _("If all players agree, the game is called off and not rated.")]
    if game.occasion:
        words.append(_("Nobody then gets a point for it in the tournament."))
    return [paragraph(*words), to_type(_("To call it off, reply with"), _("void"))]
