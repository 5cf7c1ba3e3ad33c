"""When the player to move could know of their turn. Until then their clock does not run.

They could once the mail server took a mail about it that did not come back, or they saw it on a page or by the API,
or from the start if they want no mail. A deactivated player is owed no notice.
For a player with no address, the sheet to their friend is that mail.

Nor does the clock run while they wait for our answer to a reply, such as "Did you mean …?".
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from games.clocks.clock import Interval
from games.models import Game
from games.outbox.models import Mail
from games.outbox.notices import NOTICES, Role
from games.players.models import Player

PATIENCE = timedelta(hours=72)
"""What a player's own address can earn them in one game, so that a dead one holds up no tournament."""
USUAL_DELAY = timedelta(minutes=1)
"""A mail that leaves within this, and within a hundredth of the player's time, moves no deadline."""
MOST_LATE_ANSWERS = 3
"""That earn time in one turn, so that nobody stops their clock for good by using up the quota."""

_CALLS = ("turn", "reminder", "sheet")


@dataclass(frozen=True)
class Untold:
    """The time for which the mail about a turn was due and not taken."""

    through_us: tuple[Interval, ...] = ()
    through_address: tuple[Interval, ...] = ()


def untold(game: Game, now: datetime) -> Untold:
    seat, started = game.mover, game.turn_started_at
    assert seat is not None and seat.player is not None and started is not None
    usual = min(USUAL_DELAY, (game.allowance + seat.bank) / 100)
    if not seat.player.is_active or now - started <= usual:
        return Untold()
    rows = _rows_of_turn(game, seat.player)
    waits = (_wait_for(row, started, now) for row in rows if row.notice not in _CALLS)
    unanswered = tuple(sorted(wait for wait in waits if wait.end - wait.start > usual)[:MOST_LATE_ANSWERS])
    until = min(now, game.seen_at or now)
    if seat.player.is_unsubscribed or until - started <= usual:
        return Untold(unanswered)
    mails = _mails_about(game, seat.player, started, [row for row in rows if row.notice in _CALLS])
    until = min([until, *(mail.taken_at for mail in mails if mail.taken_at)])
    due = max(min((mail.not_before for mail in mails), default=started), started)
    if until - due <= usual:
        return Untold(unanswered)
    # With no mail at all the player has no address to send one to.
    refused = min(max(min((_refused_at(mail) or until for mail in mails), default=due), due), until)
    return Untold((Interval(due, refused), *unanswered), (Interval(refused, until),))


def is_waiting_for_mail(game: Game, now: datetime) -> bool:
    """Whether the running clock stands still for that now."""
    if game.deadline is None or game.mover is None or game.mover.is_out_of_reach:
        return False
    return any(time.end == now for time in untold(game, now).through_address)


def _counted() -> QuerySet[Mail]:
    return Mail.objects.exclude(state=Mail.State.DROPPED, refused_at=None)


def _rows_of_turn(game: Game, player: Player) -> list[Mail]:
    """The mails that ask for the move, and our answers to the player's replies."""
    answers = [name for name, each in NOTICES.items() if each.role == Role.ANSWER]
    is_about_it = Q(player=player, notice__in=[*_CALLS, *answers]) | Q(notice="sheet")
    return list(_counted().filter(is_about_it, game_id=game.pk, turn=game.turn))


def _wait_for(answer: Mail, started: datetime, now: datetime) -> Interval:
    """From the reply's arrival until the answer left, or failed through the player's own address."""
    asked = datetime.fromisoformat(answer.facts["asked_at"]) if "asked_at" in answer.facts else answer.queued_at
    ended = answer.refused_at or answer.sent_at or _refused_at(answer) or now
    return Interval(max(asked, started), min(ended, now))


def _mails_about(game: Game, player: Player, started: datetime, calls: list[Mail]) -> list[Mail]:
    """A turn that is taken up again has the same number, and what was sent before does not count for it.

    Only a turn that a trial's sweep has begun ahead of time has no mail since its start.
    """
    # A sheet that reached an earlier friend is no notice, because they can no longer send the move.
    readers = (player.pk, game.mover and game.mover.friend_id)
    mails = [mail for mail in calls if mail.player_id in readers or not mail.taken_at]
    mails = [mail for mail in mails if mail.queued_at >= started] or mails
    if player.wants_digest or not any(mail.taken_at for mail in mails):
        is_since = Q(state=Mail.State.WAITING) | Q(not_before__gte=started) | Q(sent_at__gte=started)
        kinds = [name for name, each in NOTICES.items() if each.is_bundle]
        # A bundle names no game, which lets the index pass over the rest of the player's mail.
        bundles = _counted().filter(is_since, game_id=None, player=player, notice__in=kinds)
        mails += [bundle for bundle in bundles if _covers(bundle, game)]
    return mails


def _covers(bundle: Mail, game: Game) -> bool:
    return bundle.sent_at is None or bundle.facts["turns"].get(str(game.pk)) == game.turn


def _refused_at(mail: Mail) -> datetime | None:
    """A mail that was given up, or came back, without such a time counts from when it was due."""
    has_failed = mail.state != Mail.State.WAITING and not mail.taken_at
    return mail.refused_at or (mail.not_before if has_failed else None)
