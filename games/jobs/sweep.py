"""Finds what is due, by an index, and does it. Two sweeps at once do no harm: each action checks again under lock."""

import logging
from collections import Counter
from collections.abc import Callable
from datetime import datetime

from django.utils import timezone

from games import actions, hooks
from games.actions.reaching import report_out_of_reach
from games.clocks.outages import heartbeats
from games.clocks.outages.grace import last_call
from games.clocks.outages.models import Cause, Outage
from games.clocks.outages.steps import SKEW, clock_is_in_doubt
from games.history.ratings import updating as ratings
from games.history.reviews import work as reviews
from games.hooks import Backlog
from games.inbox.unread import has_unread, read_unread
from games.jobs.bot_turns import move_bot
from games.jobs.clock_steps import repair_steps
from games.jobs.retention import forget_old
from games.lib.limits.rates import delete_expired_limits
from games.lib.wakeups import wake
from games.models import Game
from games.outbox.bounces import retry_addresses
from games.outbox.delivery import deliver_due
from games.privacy.lapsing import delete_unanswered_invitees, lapse_unconfirmed

logger = logging.getLogger(__name__)

CREDITS_PER_SWEEP = 300


def sweep_now(most_mails: int | None = None) -> None:
    """Beat's sweep. It wakes a worker for each backlog that is due."""

    def hand_over(backlog: Backlog, now: datetime) -> None:
        if backlog.is_due and backlog.is_due(now):
            wake(backlog.task)

    _sweep(hand_over, most_mails=most_mails)


def sweep_all(at: datetime | None = None) -> int:
    """Does in this process what beat and the workers do together. Returns how many mails left."""
    done: Counter[Backlog] = Counter()

    def work_off(backlog: Backlog, now: datetime) -> None:
        done[backlog] += backlog.work_off(now) or 0

    _sweep(work_off, at)
    return done[MAIL]


def _sweep(
    see_to: Callable[[Backlog, datetime], None], at: datetime | None = None, most_mails: int | None = None
) -> None:
    """Every step, in order. `at` takes what would be due then, had the site been up all along."""

    def now() -> datetime:
        return max(at, timezone.now()) if at else timezone.now()

    # Outages are noticed before anything else, so that they are credited before anyone is flagged.
    if at is None:
        heartbeats.beat(Cause.SERVER)
    repair_steps()
    if at is None:
        heartbeats.check_pulses()
    # Whether mail can be sent at all decides whether anyone is flagged.
    retry_addresses(now())
    see_to(MAIL, now())
    read_unread(most_mails)
    moment, is_sure = at or timezone.now(), at is not None or not clock_is_in_doubt()
    sweep_clocks(moment, heard_until=at or heartbeats.heard_until(moment), expires=is_sure)
    _credit_outages()
    if is_sure:
        delete_expired_limits()
        for chore in (forget_old, lapse_unconfirmed, *hooks.sweep_chores, delete_unanswered_invitees):
            chore(moment)
    # Ratings come before a tournament is seeded, and again once it has revealed a round.
    for backlog in (BOTS, RATINGS, *hooks.sweep_backlogs, RATINGS, MAIL, REVIEWS):
        if is_sure or not backlog.needs_sure_clock:
            see_to(backlog, now())


def sweep_clocks(now: datetime, heard_until: datetime, *, expires: bool = True) -> None:
    """`heard_until` is the moment up to which every reply has reached the inbox."""
    began = timezone.now()

    def time_out(game_id: int, _due: datetime) -> None:
        # If the clock is set back meanwhile, `now` is false, and the outage that made up for it is gone.
        if timezone.now() > began - SKEW:
            _time_out(game_id, now, heard_until)

    if expires:
        _for_each_due("expires_at", heard_until, _expire)
    report_out_of_reach(now)
    _for_each_due("deadline", heard_until, time_out)
    _for_each_due("remind_at", now, actions.remind)


def move_bots(now: datetime) -> int:
    """One move in each game that waits for a bot. Returns how many games that was."""
    return _for_each_due("bot_due_at", now, move_bot)


def _move_all_bots(now: datetime) -> None:
    while move_bots(max(now, timezone.now())):
        pass


def _review_all(now: datetime) -> None:
    while reviews.review_next(max(now, timezone.now())):
        pass


def _count_results(now: datetime) -> None:
    ratings.catch_up()


MAIL = Backlog("games.tasks.deliver_mail", lambda now: True, deliver_due)
BOTS = Backlog("games.tasks.move_bots", lambda now: Game.objects.filter(bot_due_at__lte=now).exists(), _move_all_bots)
RATINGS = Backlog("games.ratings.tasks.update_ratings", lambda now: ratings.is_due(), _count_results)
REVIEWS = Backlog("games.tasks.review_game", lambda now: reviews.due(now).exists(), _review_all)


def _for_each_due(column: str, now: datetime, act: Callable[[int, datetime], None]) -> int:
    done = 0
    for pk in list(Game.objects.filter(**{f"{column}__lte": now}).order_by(column).values_list("pk", flat=True)):
        try:
            act(pk, now)
            done += 1
        except Exception:
            logger.exception("Game %s is due for %s, which failed. The other games go on.", pk, column)
    return done


def _expire(game_id: int, now: datetime) -> None:
    expires_at = Game.objects.get(pk=game_id).expires_at
    if expires_at and last_call(expires_at) <= now and not has_unread(game_id, before=now):
        actions.expire(game_id, now)


def _time_out(game_id: int, now: datetime, heard_until: datetime) -> None:
    # A pause may have moved the deadline, and with it the replies that are in time.
    deadline = actions.reset_clock(game_id, now).deadline
    if deadline and (last := last_call(deadline)) <= heard_until and not has_unread(game_id, before=last):
        actions.time_out(game_id, now)


def _credit_outages() -> None:
    """Brings the deadlines on show up to date, a batch at a time. Flags and reminders do not wait for this."""
    uncredited = Outage.objects.exclude(end=None).exclude(next_game=None)
    if latest := uncredited.order_by("end").last():
        uncredited.filter(end__lte=latest.end).exclude(pk=latest.pk).update(next_game=None)
        running = Game.objects.exclude(deadline=None).filter(pk__gte=latest.next_game or 0).order_by("pk")
        batch = list(running.values_list("pk", flat=True)[:CREDITS_PER_SWEEP])
        for game_id in batch:
            actions.reset_clock(game_id, timezone.now())
        uncredited.filter(pk=latest.pk).update(next_game=batch[-1] + 1 if len(batch) == CREDITS_PER_SWEEP else None)
