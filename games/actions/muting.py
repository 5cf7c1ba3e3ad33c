"""Being spared another player's chat."""

from django.db import transaction
from django.utils.translation import gettext as _

from games import notices
from games.lib.errors import Forbidden, Refused
from games.models import Game
from games.outbox.notices import queue
from games.players.models import Player
from games.social.chat.models import Copy, Report
from games.visibility import find_game


@transaction.atomic
def mute(game_id: int, reader: Player, seat_number: int) -> None:
    """Mutes that seat's player in every game, remarks that wait for a mail included."""
    speaker = _speaker(find_game(game_id, reader), reader, seat_number)
    reader.mutes.get_or_create(speaker=speaker)
    for game, seat in speaker.seats.filter(game__seats__player=reader).values_list("game", "number"):
        Copy.objects.filter(reader=reader, remark__game=game, remark__seat=seat).delete()


def unmute(game_id: int, reader: Player, seat_number: int) -> None:
    reader.mutes.filter(speaker=_speaker(find_game(game_id, reader), reader, seat_number)).delete()


@transaction.atomic
def report(game_id: int, reader: Player, seat_number: int) -> None:
    """Sends the site's staff what that seat has said in this game, and mutes its player."""
    mute(game_id, reader, seat_number)
    made, is_new = Report.objects.get_or_create(game_id=game_id, seat=seat_number, reporter=reader)
    if not made.remarks().exists():
        raise Refused("nothing_said", _("That player has said nothing in this game."))
    if is_new:
        queue([notices.reported.row(staff, report=made.pk) for staff in Player.objects.filter(is_staff=True)])


def _speaker(game: Game, reader: Player, seat_number: int) -> Player:
    if game.seat_of(reader) is None:
        raise Forbidden("not_a_player", _("Only the players of a game can chat in it."))
    # The reader's export names each muted player, which would identify an invitee who has not accepted.
    seated_players = {seat.number: seat.player for seat in game.ordered_seats if seat.has_accepted}
    speaker = seated_players.get(seat_number)
    if speaker is None or speaker == reader:
        raise Refused("no_such_seat", _("Choose one of your opponents."))
    return speaker
