"""Repairs the times that lie ahead once the system clock has been set back. Doing it twice does no harm."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import F, Model
from django.utils import timezone

from games import hooks, notices
from games.actions import flow
from games.actions.alarms import SOLO_LIFE
from games.actions.challenges import INVITATION_LIFE
from games.actions.locking import lock
from games.actions.vacations import reset_clocks_of
from games.clocks.outages.models import ClockStep
from games.clocks.outages.steps import cap, notice_step, take_back
from games.history.archive.models import Filing
from games.history.ratings.models import Appearance, Ladder, Result
from games.history.reviews.models import Puzzle, Review, Share
from games.inbox.models import Incoming
from games.lib.limits.models import CacheEntry, Tally
from games.models import Event, Game, Move, Pause
from games.outbox.models import Dispatch, Mail
from games.players.models import Player, Vacation
from games.social.chat.models import Remark

logger = logging.getLogger(__name__)

HISTORY: dict[type[Model], tuple[str, ...]] = {
    Game: ("created_at", "started_at", "seen_at", "ended_at"),
    Move: ("received_at",),
    Event: ("at",),
    Remark: ("said_at",),
    Mail: ("queued_at", "sent_at"),
    Incoming: ("received_at", "read_at", "retry_at"),
    Player: ("date_joined", "last_login", "mail_troubled_at"),
    Filing: ("ended_at",),
    Result: ("ended_at",),
    Appearance: ("ended_at",),
    Ladder: ("redo_from",),
    Share: ("ended_at",),
    Puzzle: ("closed_at",),
}
"""Rewritten only when a step undoes a jump. Otherwise the clock may be wrong now, and these times right."""

MARGIN = timedelta(minutes=1)
"""For what was written between the last pulse and the step."""
LONGEST_HOLD = timedelta(days=1)
LATEST_MAILS = 50


def repair_steps() -> None:
    notice_step()
    if not ClockStep.objects.filter(is_repaired=False).exists():
        _notice_by_mail()
    for step in ClockStep.objects.filter(is_repaired=False).order_by("pk"):
        try:
            _repair(step)
        except Exception:
            logger.exception("The repair after the %s failed. The sweep goes on, and tries it again.", step)


def _repair(step: ClockStep) -> None:
    _end_waits(step)
    if step.is_far:
        _repair_games(step)
    for repair in hooks.clock_repairs:
        repair(step)
    ClockStep.objects.filter(pk=step.pk).update(is_repaired=True)


def _notice_by_mail() -> None:
    """The clock may have been ahead only between two pulses. Every turn that began then has queued a mail."""
    latest = max(Mail.objects.order_by("-pk").values_list("queued_at", flat=True)[:LATEST_MAILS], default=None)
    is_ahead = latest and latest > timezone.now() + LONGEST_HOLD
    if latest and is_ahead and not ClockStep.objects.filter(was_at__gte=latest - MARGIN).exists():
        notice_step(was_at=latest)


def _end_waits(step: ClockStep) -> None:
    """Leases, retries and rate limits. Each is cut short, which at worst has something tried once more."""
    now = timezone.now()
    waiting = Mail.objects.filter(state=Mail.State.WAITING)
    waiting.filter(not_before__gt=now, not_before__lte=step.was_at + MARGIN).update(not_before=now, latest=None)
    if step.is_far:
        waiting.filter(not_before__gt=now + LONGEST_HOLD).update(not_before=now, latest=None)
    cap(waiting, "leased_until", now + timedelta(seconds=settings.LEASE_SECONDS))
    cap(waiting.filter(is_in_flight=False), "leased_until", now)
    for column in ("failing_since", "refused_at"):
        cap(waiting, column, now)
    for column in ("received_at", "retry_at"):
        cap(Incoming.objects.filter(read_at=None), column, now)
    cap(Game.objects.all(), "bot_due_at", now)
    cap(Review.objects.all(), "due_at", now)
    cap(Player.objects.exclude(mail_trouble=""), "mail_retry_at", now)
    cap(Session.objects.all(), "expire_date", now + timedelta(seconds=settings.SESSION_COOKIE_AGE))
    take_back(Dispatch.objects.all(), "at", step)
    for model in (Tally, CacheEntry):
        model.objects.filter(ends_at__gt=now).update(ends_at=F("ends_at") - step.size)


def _repair_games(step: ClockStep) -> None:
    now = timezone.now()
    cap(Game.objects.filter(is_solo=False), "expires_at", now + INVITATION_LIFE)
    cap(Game.objects.filter(is_solo=True), "expires_at", now + SOLO_LIFE)
    Pause.objects.filter(start__gt=now, start__lte=step.was_at + MARGIN).update(
        start=F("start") - step.size, end=F("end") - step.size
    )
    if step.jumped_to:
        for model, columns in HISTORY.items():
            for column in columns:
                take_back(model._default_manager.all(), column, step)
        take_back(Mail.objects.exclude(state=Mail.State.WAITING), "not_before", step)
        for vacation in Vacation.objects.filter(start__range=(step.jumped_to - MARGIN, step.was_at + MARGIN)):
            _take_vacation_back(vacation, step)
    for game_id in list(Game.objects.filter(turn_started_at__gt=now + MARGIN).values_list("pk", flat=True)):
        _begin_turn_again(game_id, now + MARGIN)


@transaction.atomic
def _take_vacation_back(vacation: Vacation, step: ClockStep) -> None:
    """One that began under the wrong clock: its player is away now."""
    times = {"start": vacation.start - step.size, "end": vacation.end - step.size}
    latest = Player.objects.filter(pk=vacation.player_id, away_from=vacation.start)
    latest.update(away_from=times["start"], away_until=times["end"])
    Vacation.objects.filter(pk=vacation.pk).update(**times)
    reset_clocks_of(Player.objects.get(pk=vacation.player_id))


@transaction.atomic
def _begin_turn_again(game_id: int, ahead_of: datetime) -> None:
    """With its full time and a new mail, because the first one named a deadline that no longer holds."""
    game = lock(game_id)
    if game.turn_started_at and game.turn_started_at > ahead_of:
        asking = Mail.objects.filter(game_id=game.pk, notice__in=[notices.turn.name, notices.reminder.name])
        asking.filter(state=Mail.State.WAITING).update(state=Mail.State.DROPPED)
        flow.go_on(game, game.position, timezone.now())
