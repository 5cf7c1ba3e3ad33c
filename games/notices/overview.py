"""The list of a player's games, from which each of their turns can be played."""

from django.db.models import F
from django.utils.translation import gettext as _

from games.models import Game
from games.notices import parts, story
from games.notices.scene import Scene, unread_chat
from games.outbox.letters import Block, Letter, bullets, heading, paragraph, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.models import Player
from games.players.zones import when

MOST_LISTED = 100
# Gmail clips a mail at 102 KB.
MOST_DRAWN = 5


def open_games(player: Player) -> list[Game]:
    """The player's own turns first, and the nearest deadline first."""
    games = Game.objects.filter(
        status__in=[Game.Status.WAITING, Game.Status.PLAYING], seats__player=player, seats__has_left=False
    )
    by_deadline = games.order_by(F("deadline").asc(nulls_last=True), "pk").prefetch_related("seats__player")
    return sorted(by_deadline, key=lambda game: not game.is_turn_of(player))


@notice("games", role=Role.ANSWER)
def game_list(mail: Mail) -> Letter:
    assert mail.player is not None
    games = open_games(mail.player)
    scenes = [Scene(game, mail.player) for game in games[:MOST_LISTED]]
    turns = [scene for scene in scenes if scene.is_at_own_turn(mail.facts["turns"].get(str(scene.game.pk)))]
    blocks = [
        heading(_("Your games")),
        None if games else paragraph(_("You have no game at the moment.")),
        bullets(_("Your turn"), map(_summary, turns)),
        bullets(_("Waiting"), [_summary(scene) for scene in scenes if scene not in turns]),
    ]
    if len(games) > MOST_LISTED:
        blocks.append(small_print(_("These are the first {count} of your games.").format(count=MOST_LISTED)))
    if turns:
        blocks.append(paragraph(_("To play, reply with one line for each game: its number, then your move.")))
    for scene in turns[:MOST_DRAWN]:
        blocks += _turn(scene, mail)
    if turns[MOST_DRAWN:]:
        blocks.append(to_type(_("When you have played these, see the next tables with"), _("games")))
    return Letter("answer", _("Zatre: your games"), blocks)


def _summary(scene: Scene) -> str:
    seen = scene.seen
    if seen.is_own_turn and seen.deadline:
        state = _("Move by {deadline}.").format(deadline=when(seen.deadline))
    elif seen.own_seat and not seen.own_seat.has_accepted:
        state = _("You are invited. Reply to the invitation to accept it.")
    else:
        state = parts.whose_turn(scene) or _("The game starts when everyone has accepted.")
    return f"{parts.title(scene)}. {state}"


def _turn(scene: Scene, mail: Mail) -> list[Block | None]:
    view = scene.seen.view
    assert view is not None
    example = _("game {id}: {move}").format(id=scene.game.pk, move=story.spoken(view.rules, next(view.legal_moves())))
    table = [parts.news(scene), parts.layout(scene), parts.hand(view.hand)]
    return [
        heading(parts.title(scene)),
        unread_chat(scene, mail),
        *table,
        to_type(_("Example"), example),
        parts.game_link(scene),
    ]
