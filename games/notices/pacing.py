"""Queues the mails that ask for a move, for when their reader wants them.

Whatever the settings, a turn gets its own row, due by half of the time left. A digest or a reminder that tells of the
turn before then withdraws it.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Least
from django.utils import timezone

from games.lib.wakeups import wake
from games.models import Game
from games.notices.digest import digest, plan_digest
from games.notices.friends import sheet
from games.notices.turns import reminder, turn
from games.outbox import holding
from games.outbox.due import leaves_at
from games.outbox.models import Mail
from games.outbox.notices import queue
from games.players.models import Player
from games.visibility import games_at_turn_of, games_waiting_for

SAME_OCCASION = timedelta(minutes=10)
AT_THE_PAGE = timedelta(minutes=10)
"""For how long after a move on the page its player is taken to be there, and how long their next turn's mail waits."""


def announce_turn(game: Game, player: Player, now: datetime, receipts: Sequence[Mail] = ()) -> None:
    """`receipts` are those for the move before, which are queued in the same statement."""
    if player.is_offline:
        queue([*receipts, _for_friend(game, now)])
        return
    row = turn.row(player, game.pk, game.turn)
    if game.is_solo and (game.turn > 1 or game.deadline is None):
        queue([*receipts, *_as_answer(row, game, player, now)])
    else:
        _hold(row, player, now + _time_to_move_unasked(game, now), holding.halfway(now, game.deadline or now), now)
        queue([*receipts, row])
    if player.wants_digest and game.deadline:
        plan_digest(player, now)


def remind_of_turn(game: Game, player: Player, now: datetime) -> None:
    assert game.deadline is not None and game.turn_started_at is not None
    if player.is_offline:
        queue([_for_friend(game, now, number=game.reminders_sent)])
        return
    earlier = player.mails.filter(game_id=game.pk, turn=game.turn, notice__in=[turn.name, reminder.name])
    if any(_makes_reminder_needless(mail, player, now) for mail in earlier):
        return
    limits = [holding.halfway(now, game.deadline)]
    held = earlier.filter(state=Mail.State.WAITING).exclude(latest=None)
    for mail in held:
        # The reminder takes this mail's place, and so its limit. The deadline may have come closer since.
        limits.append(mail.latest or now)
        if mail.notice == turn.name:
            limits.append(holding.halfway(game.turn_started_at, game.deadline))
    held.update(state=Mail.State.DROPPED)
    row = reminder.row(player, game.pk, game.turn, number=game.reminders_sent)
    _hold(row, player, now, min(limits), now)
    queue([row])


@transaction.atomic
def apply_wishes(player: Player, now: datetime) -> None:
    """After a change of settings, for the mail that the old ones hold."""
    held = player.mails.filter(state=Mail.State.WAITING, not_before__gt=now)
    held.filter(notice=digest.name, attempts=0).update(state=Mail.State.DROPPED, once=None)
    for mail in held.exclude(latest=None):
        held.filter(pk=mail.pk).update(not_before=leaves_at(mail, player.wishes, now, mail.latest))
    if player.wants_digest and games_waiting_for(player).exists():
        plan_digest(player, now)


def resend_turns(player: Player) -> None:
    """For a player whose address works again, or who is active again. Earlier mail may never have arrived."""
    now, waiting = timezone.now(), player.mails.filter(state=Mail.State.WAITING)
    waiting.filter(is_in_flight=False).update(leased_until=None)
    for game in games_at_turn_of(player):
        owed = waiting.filter(notice=turn.name, game_id=game.pk, turn=game.turn)
        if player.is_unsubscribed:
            if not owed.exists():
                announce_turn(game, player, now)
        elif not owed.update(not_before=Least("not_before", Value(now)), latest=None):
            row = turn.row(player, game.pk, game.turn)
            # A trial's sweep may try the address again ahead of time.
            row.not_before = max(now, player.mail_troubled_at or now)
            queue([row])
    typed_in = Game.objects.filter(seats__friend=player, seats__number=F("to_move"), seats__has_left=False)
    for game in typed_in.filter(status=Game.Status.PLAYING):
        if not waiting.filter(notice=sheet.name, game_id=game.pk, turn=game.turn).exists():
            row = _for_friend(game, max(now, player.mail_troubled_at or now))
            row.not_before = max(row.not_before, player.mail_troubled_at or now)
            queue([row])
    wake("games.tasks.deliver_mail")


def _for_friend(game: Game, now: datetime, **facts: object) -> Mail:
    """The sheet, which only the friend's quiet hours hold back.

    With no friend, it is a row that has nowhere to go. For the clock that counts as an address that refuses mail.
    """
    seat = game.mover
    assert seat is not None
    if seat.friend is None or not seat.friend.is_active:
        row = turn.row(seat.player, game.pk, game.turn)
        row.refused_at = row.not_before
        return row
    row = sheet.row(seat.friend, game.pk, game.turn, seat=seat.number, **facts)
    _hold(row, seat.friend, now, holding.halfway(now, game.deadline or now), now)
    return row


def _as_answer(row: Mail, game: Game, player: Player, now: datetime) -> list[Mail]:
    """A solo's turn mail answers its reader, so no wish holds it. After a move on the page, that is the answer."""
    moved_at = game.mover.moved_on_page_at if game.mover else None
    if moved_at is None or abs(now - moved_at) > AT_THE_PAGE:
        return [row]
    row.not_before = holding.after_quiet(player.wishes, now + AT_THE_PAGE)
    return [row] if player.wishes.wants_each_turn else []


def _time_to_move_unasked(game: Game, now: datetime) -> timedelta:
    """Whoever is playing on the page sees the turn there, and their move makes its mail needless.

    Their clock runs meanwhile, so it costs someone who has walked away a tenth of their time at most.
    """
    moved_at = game.mover.moved_on_page_at if game.mover else None
    if moved_at is None or game.deadline is None or abs(now - moved_at) > AT_THE_PAGE:
        return timedelta()
    return min(AT_THE_PAGE, (game.deadline - now) / 10)


def _hold(row: Mail, player: Player, ready: datetime, latest: datetime, now: datetime) -> None:
    leaves = leaves_at(row, player.wishes, ready, latest)
    if leaves > now:
        row.not_before, row.latest = leaves, latest


def _makes_reminder_needless(mail: Mail, player: Player, now: datetime) -> bool:
    """A turn mail that was held to its limit leaves as a reminder, and delivery can be quicker than the sweep."""
    is_out = mail.state == Mail.State.SENT or (mail.state == Mail.State.WAITING and mail.leased_until is not None)
    is_last_call = mail.notice == turn.name and mail.is_held_to_limit
    if player.is_unsubscribed and mail.state == Mail.State.SENT:
        return is_last_call or mail.notice == reminder.name
    return is_out and is_last_call and now - mail.not_before < SAME_OCCASION
