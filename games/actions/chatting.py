"""Saying something to the table."""

from django.db import transaction
from django.utils.translation import gettext as _

from games import notices
from games.actions.locking import lock_for
from games.lib.errors import Conflict, Forbidden, Refused
from games.lib.limits.rates import HOUR, Rate
from games.lib.text import paragraphs
from games.models import Game
from games.outbox.notices import queue
from games.players.models import Player
from games.social.chat.models import LONGEST_REMARK, Copy, Mute, Remark

REMARKS = Rate("remarks", 20, HOUR)


@transaction.atomic
def say(game_id: int, player: Player, words: str, *, by_mail: bool = False) -> Game:
    """The others read it in their next mail about the game. Before and after the game, it gets a mail of its own."""
    game = lock_for(game_id, player)
    seat = game.seat_of(player)
    if seat is None:
        raise Forbidden("not_a_player", _("Only the players of a game can chat in it."))
    if game.is_solo:
        raise Conflict("solo", _("A solo has nobody to chat with."))
    if seat.was_open and game.status == Game.Status.WAITING:
        raise Conflict("not_started", _("You can chat once the game has started."))
    said = {"game": game, "seat": seat.number, "turn": game.turn, "text": _checked(words)}
    # Whoever corrects a refused move tends to send the whole mail again.
    if by_mail and Remark.objects.filter(**said).exists():
        return game
    if not REMARKS.allows(f"{player.pk} in {game.pk}"):
        sentence = _("You can chat {count} times an hour in one game. Please try again later.")
        raise REMARKS.refusal(f"{player.pk} in {game.pk}", sentence.format(count=REMARKS.most))
    remark = Remark.objects.create(**said)
    deaf = set(Mute.objects.filter(speaker=player).values_list("reader", flat=True))
    listening = _listening(game)
    others = [other for other in game.people if other != player and other.pk not in deaf]
    readers = [other for other in others if other in listening or not other.is_guest]
    Copy.objects.bulk_create(Copy(remark=remark, reader=reader) for reader in readers)
    if game.status != Game.Status.PLAYING:
        notice = notices.chat if game.ended_at else notices.early_chat
        queue([notice.row(reader, game.pk) for reader in readers if reader in listening])
    return game


def _listening(game: Game) -> set[Player | None]:
    """Whoever has not accepted the game has not agreed to mail about it, unless they wait for an answer."""
    has_spoken = set(game.remarks.values_list("seat", flat=True)) if game.status == Game.Status.WAITING else set()
    return {seat.player for seat in game.ordered_seats if seat.has_accepted or seat.number in has_spoken}


def _checked(words: str) -> str:
    text = "\n".join(paragraphs(words))
    if not text:
        raise Refused("empty_chat", _("Write something to say."))
    if len(text) > LONGEST_REMARK:
        sentence = _("You can say up to {limit} characters at a time, and this was {count}.")
        raise Refused("long_chat", sentence.format(limit=LONGEST_REMARK, count=len(text)))
    return text
