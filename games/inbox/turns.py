"""Which turns a reply may play."""

from dataclasses import replace

from games import notices
from games.models import Game
from games.notices.overview import open_games
from games.outbox.models import Mail
from games.players.grants import Grant
from games.players.models import Player


def grant_of(mail: Mail, reader: Player) -> Grant:
    """A mail is worded when it leaves, so one that was queued for no turn can still say “It is your turn”.

    It then stands for the turn that was running when it left, and never for a later one.
    """
    grant = Grant.from_mail(mail, reader)
    if mail.sent_at is None or mail.turn:
        return grant
    running = {
        game.pk: game.turn
        for game in _games_in(mail, reader)
        if game.is_turn_of(reader) and game.turn_started_at and game.turn_started_at <= mail.sent_at
    }
    return replace(grant, turns=running | dict(grant.turns))


def _games_in(mail: Mail, reader: Player) -> list[Game]:
    if mail.notice in (notices.game_list.name, notices.lost_reply.name):
        return open_games(reader)
    if mail.game_id and mail.notice != notices.invitation.name:
        return list(Game.objects.filter(pk=mail.game_id))
    return []
