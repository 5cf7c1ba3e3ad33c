"""Which mail goes next."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from games.lib.leases import first_free
from games.outbox import holding, quota
from games.outbox.models import Mail, first_in_thread
from games.outbox.notices import NOTICES, Role
from games.outbox.readers import sharers_with


def next_due(moment: datetime, *, shares_connections: bool) -> list[Mail]:
    """One locked row or none. `moment` decides only which are due: leases, retries and the quota keep real time.

    `shares_connections` gives none while `ZATRE_MAIL_CONNECTIONS` others are on their way, so that a slow mail server
    does not take every worker.
    """
    now = timezone.now()
    due = _due(moment, now).order_by("not_before", "pk")
    if shares_connections:
        in_flight = Mail.objects.filter(is_in_flight=True, leased_until__gt=now)
        due = due.filter(~Exists(in_flight[settings.MAIL_CONNECTIONS - 1 :]))
    if quota.is_set():
        if (left := quota.left()) <= 0:
            return []
        is_turn = Q(notice__in=[each.name for each in NOTICES.values() if each.role == Role.TURN])
        is_awaited = Q(notice__in=[each.name for each in NOTICES.values() if each.is_awaited])
        due = due.order_by(Case(When(is_turn, 0), When(is_awaited, 1), default=2), "not_before", "pk")
        if left <= quota.kept_from_news():
            due = due.filter(is_turn | is_awaited)
    thread_start = Subquery(first_in_thread(OuterRef("game_id"), OuterRef("player")))
    first = first_free(due.select_related("player"))
    # These fill the cached properties.
    known = {"thread_start": thread_start, "has_sharers": Exists(sharers_with("player__"))}
    return list(first.annotate(**known))


def is_any_due(moment: datetime) -> bool:
    """A look that takes no lock."""
    return _due(moment, timezone.now()).exists()


def _due(moment: datetime, now: datetime) -> QuerySet[Mail]:
    is_free = Q(leased_until=None) | Q(leased_until__lte=now)
    return Mail.objects.filter(is_free, state=Mail.State.WAITING, not_before__lte=moment)


def leaves_at(mail: Mail, wishes: holding.Wishes, ready: datetime, latest: datetime | None = None) -> datetime:
    """The one place where quiet hours and the wish for fewer turn mails hold a mail back.

    `latest` is the limit that a clock sets. A mail that asks for a move and has none, like the digest, is not held.
    """
    role = NOTICES[mail.notice].role
    if role == Role.NEWS:
        return holding.after_quiet(wishes, ready)
    if role == Role.ANSWER or latest is None:
        return ready
    # Whoever wants no mail for each turn still gets the reminders.
    wants_it = wishes.wants_each_turn or mail.notice != "turn"
    return holding.turn_leaves(replace(wishes, wants_each_turn=wants_it), ready, latest)


def held_until(mail: Mail, now: datetime) -> datetime | None:
    """For news, whose spacing is known only now. A mail about a turn is timed as it is queued: its clock reads that."""
    notice = NOTICES[mail.notice]
    if mail.player is None or notice.role != Role.NEWS:
        return None
    earliest = max(mail.queued_at, _after_last(mail, notice.spacing)) if notice.spacing else mail.queued_at
    leaves = leaves_at(mail, mail.player.wishes, earliest)
    return leaves if leaves > max(now, mail.queued_at) else None


def last_on_topic(mail: Mail) -> Mail | None:
    sent = Mail.objects.exclude(topic="").filter(player=mail.player_id, topic=mail.topic, state=Mail.State.SENT)
    return sent.order_by("pk").last()


def _after_last(mail: Mail, spacing: timedelta) -> datetime:
    last = last_on_topic(mail)
    return last.taken_at + spacing if last and last.taken_at else mail.queued_at
