"""One mail is one transaction with several actions in it, so it takes all their locks before the first."""

from games.actions.locking import lock_player
from games.inbox.models import Incoming
from games.inbox.parsing import Reading
from games.inbox.replies import Reply, rows_needed_by
from games.lib.locks import lock_in_order
from games.models import Game
from games.outbox.readers import at_mailbox_of
from games.players.models import Player


def lock_for_mail(incoming: Incoming, reading: Reading) -> None:
    mail = incoming.answers
    if mail.player is None:
        return
    # A bounce, or a sign of life, concerns all who share the mailbox.
    readers = [at_mailbox_of(mail.player)] if reading.bounce or mail.player.has_mail_trouble else []
    if readers or reading.command or reading.chat or reading.game_moves:
        reply = Reply(mail.player, mail, incoming.received_at, reading.command.argument if reading.command else "")
        named = [game_id for game_id, _move in reading.game_moves if reply.grant.covers(game_id)]
        lock_in_order(
            *(rows_needed_by(reading.command.name, reply) if reading.command else ()),
            *readers,
            Player.objects.filter(pk=mail.player.pk),
            Game.objects.filter(pk__in=[*named, reply.only_game_id] if reply.only_game_id else named),
        )
    # The account may have changed, or been deleted, while we waited.
    mail.player = lock_player(mail.player)
