"""Who reads which remarks: the game's players and nobody else."""

from django.db.models import Q, QuerySet

from games.models import Game, Seat
from games.outbox.models import Mail
from games.players.models import Player
from games.social.chat.models import Copy, Mute, Remark

MOST_ON_A_PAGE = 200
MOST_IN_A_MAIL = 40


def remarks_for(game: Game, viewer: Player | None) -> list[Remark]:
    """The latest, oldest first."""
    if game.seat_of(viewer) is None:
        return []
    heard = Remark.objects.filter(game=game).exclude(seat__in=muted_seats(game, viewer))
    return list(heard.reverse()[:MOST_ON_A_PAGE])[::-1]


def muted_seats(game: Game, viewer: Player | None) -> QuerySet[Seat, int]:
    speakers = Mute.objects.filter(reader=viewer).values("speaker")
    return game.seats.filter(player__in=speakers).values_list("number", flat=True)


def carried_by(mail: Mail, game: Game) -> list[Remark]:
    """Hands the mail what its reader has not been sent. What a mail held that never left is owed again."""
    found = copies_for(mail, game.pk).order_by("remark")[:MOST_IN_A_MAIL]
    if not found:
        return []
    # An earlier try may have arrived, and mail programs show only one mail for each Message-ID.
    if mail.attempts <= 1 and all(copy.mail_id != mail.pk for copy in found):
        for copy in found:
            Copy.objects.filter(pk=copy.pk, mail=copy.mail_id).update(mail=mail)
    carried = Copy.objects.filter(mail=mail, remark__game=game).order_by("remark").select_related("remark")
    return [copy.remark for copy in carried]


def copies_for(mail: Mail, game_id: int) -> QuerySet[Copy]:
    """Those that the mail holds already, and those that its reader is owed."""
    is_owed = Q(mail=None) | Q(mail__state__in=[Mail.State.DROPPED, Mail.State.FAILED])
    return Copy.objects.filter(is_owed | Q(mail=mail.pk), reader=mail.player_id, remark__game=game_id)
