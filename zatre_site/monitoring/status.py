"""How the site is doing, for the status page and the metrics alike. Each figure is read from an index."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, Min, Model, Q, QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from games.clocks.outages.grace import grace_until
from games.clocks.outages.heartbeats import PATIENCE
from games.clocks.outages.models import Cause, Outage, Pulse
from games.clocks.outages.steps import clock_is_in_doubt, steps_since
from games.history.ratings.models import Change
from games.history.reviews import work as reviews
from games.inbox.models import SET_ASIDE, Incoming
from games.models import Game
from games.outbox import quota
from games.outbox.faults import Trouble
from games.outbox.models import Mail
from games.players.models import Player
from games.social.chat.models import Report
from tournaments.models import Tournament
from zatre_site.monitoring import health

MINUTE = 60
MEGABYTE = 1024**2
RECENT = timedelta(days=7)


@dataclass(frozen=True)
class Figure:
    name: str
    label: str
    value: float
    most: float | None = None
    """Above this it is a problem."""
    advice: str = ""
    admin_list: str = ""
    least: float | None = None
    """Below this it is a problem."""

    @property
    def is_age(self) -> bool:
        return self.name.endswith("_seconds")

    @property
    def is_watched(self) -> bool:
        return self.most is not None or self.least is not None

    @property
    def is_problem(self) -> bool:
        is_high = self.most is not None and self.value > self.most
        return is_high or (self.least is not None and self.value < self.least)


def figures(now: datetime) -> list[Figure]:
    return [*_storage(), *_pulse(now), *_mail(now), *_addresses(now), *_work(now)]


def _storage() -> Iterator[Figure]:
    yield Figure(
        "database_takes_writes",
        _("The database takes writes"),
        health.takes_writes(),
        advice=_("No move can be stored. Check whether its disk is full, and whether it is read-only or locked."),
        least=1,
    )
    yield Figure(
        "free_disk_bytes",
        _("Free space for the data folder"),
        health.free_bytes(),
        advice=_("Make room on this disk, and check that the site may write to the folder."),
        least=min(500 * MEGABYTE, shutil.disk_usage(settings.DATA_DIR).total / 10),
    )


def _pulse(now: datetime) -> Iterator[Figure]:
    swept_at = Pulse.objects.filter(cause=Cause.SERVER).values_list("at", flat=True).first()
    yield Figure(
        "last_sweep_age_seconds",
        _("Time since the last sweep"),
        _age(swept_at, now) if swept_at else float("inf"),
        PATIENCE[Cause.SERVER].total_seconds(),
        _("Check that beat and a worker are running, and that they reach Redis and the database."),
    )
    causes = list(Outage.objects.filter(end=None).order_by("cause").values_list("cause", flat=True))
    advice = {
        Cause.SERVER: _("No sweep runs: start beat and a worker."),
        Cause.SERVING: _("The web server is silent: start it."),
        Cause.LISTENING: _("The mail listener is silent: start it."),
        Cause.FETCHING: _("Replies cannot be fetched: check IMAP_URL, and that fetch_mail is running."),
        Cause.SENDING: _("Mail cannot be sent: run check_mail, which names the step that fails."),
    }
    sentences = [_("All clocks stand still."), *(advice[Cause(cause)] for cause in causes)]
    yield Figure("open_outages", _("Open outages"), len(causes), 0, " ".join(sentences), "outages_outage")
    yield Figure("grace_left_seconds", _("Grace left, in which nobody is flagged"), _age(now, grace_until(now) or now))
    yield Figure(
        "clock_steps",
        _("Jumps of the system clock in the last day"),
        steps_since(now - timedelta(days=1)) + clock_is_in_doubt(),
        0,
        _("Check that every machine keeps the right time."),
    )


def _mail(now: datetime) -> Iterator[Figure]:
    unsent = Mail.objects.filter(state=Mail.State.WAITING, not_before__lte=now)
    yield Figure(
        "oldest_unsent_mail_age_seconds",
        _("Oldest unsent mail that is due"),
        _oldest(unsent, "not_before", now),
        10 * MINUTE,
        _("Read the errors of the waiting mails, and run check_mail. If they have none, check the workers."),
        "outbox_mail",
    )
    yield Figure("unsent_mails", _("Unsent mails that are due"), unsent.count())
    yield Figure(
        "mails_held_by_quota",
        _("Mails that wait for the hourly quota"),
        unsent.count() if quota.is_set() and quota.left() <= quota.kept_from_news() else 0,
        settings.MAILS_PER_HOUR,
        _("They need more than an hour. If the mail host allows it, raise ZATRE_MAILS_PER_HOUR."),
    )
    unread = Incoming.objects.filter(read_at=None)
    yield Figure(
        "oldest_unread_mail_age_seconds",
        _("Oldest unread mail"),
        _oldest(unread, "received_at", now),
        2 * MINUTE,
        _("Check that a worker is running, and search its log for “Could not deal with”."),
        "inbox_incoming",
    )
    yield Figure("unread_mails", _("Unread mails"), unread.count())
    yield Figure(
        "set_aside_mails",
        _("Mails of the last 7 days that were set aside"),
        Incoming.objects.filter(outcome=SET_ASIDE, received_at__gte=now - RECENT).count(),
        0,
        _("Search the workers' log for “Could not deal with”. Once the cause is gone, have them read again."),
        "inbox_incoming",
    )


def _addresses(now: datetime) -> Iterator[Figure]:
    troubled = Mail.objects.filter(~Q(error=""), queued_at__gte=now - RECENT)
    yield Figure(
        "bounced_mails",
        _("Mails of the last 7 days that bounced"),
        troubled.filter(error__startswith="Bounced").count(),
        20,
        _("If these went to good addresses, check the domain's SPF, DKIM and DMARC records."),
        "outbox_mail",
    )
    yield Figure(
        "failed_mails",
        _("Mails of the last 7 days that were given up"),
        troubled.filter(state=Mail.State.FAILED).count(),
        20,
        _("Read their errors. Once the cause is gone, have them tried again."),
        "outbox_mail",
    )
    refused = Player.objects.exclude(mail_trouble="")
    yield Figure(
        "blocked_addresses",
        _("Addresses whose host blocks our mail"),
        refused.filter(mail_trouble=Trouble.BLOCKED.value).count(),
        0,
        _("Filter the players by mail to read their hosts' words. Check SPF, DKIM, DMARC and the blocklists."),
        "players_player",
    )
    yield Figure(
        "refused_addresses", _("Addresses that mail does not reach"), refused.count(), None, "", "players_player"
    )
    yield Figure(
        "paused_addresses", _("Paused addresses"), paused(Player.objects.all()).count(), None, "", "players_player"
    )


def paused(players: QuerySet[Player]) -> QuerySet[Player]:
    is_current = Q(dead_address=Lower("email")) | Q(dead_address=F("guest_address"))
    return players.filter(~Q(dead_address=""), is_current)


def _work(now: datetime) -> Iterator[Figure]:
    running = Game.objects.filter(status=Game.Status.PLAYING)
    yield Figure("running_games", _("Running games"), running.count(), admin_list="games_game")
    bots = Game.objects.filter(bot_due_at__lte=now)
    more_workers = _("Check that a worker takes the queue “bots”, or add one.")
    yield Figure("waiting_bots", _("Games that wait for a bot"), bots.count())
    wait = _oldest(bots, "bot_due_at", now)
    yield Figure("oldest_bot_turn_age_seconds", _("Longest wait for a bot"), wait, 5 * MINUTE, more_workers)
    yield Figure("waiting_reviews", _("Games to review"), reviews.due(now).count(), 1000, more_workers)
    yield Figure(
        "waiting_ratings",
        _("Games to rate"),
        Change.objects.count(),
        1000,
        _("Check that a worker is running. If the number does not fall, run rebuild_ratings."),
    )
    yield Figure(
        "oldest_tournament_step_age_seconds",
        _("Longest wait for a tournament's next step"),
        _oldest(Tournament.objects.filter(due_at__lte=now), "due_at", now),
        30 * MINUTE,
        _("Search the workers' log for “could not take its next step”."),
        "tournaments_tournament",
    )
    yield Figure(
        "open_chat_reports",
        _("Open chat reports"),
        Report.objects.filter(is_settled=False).count(),
        0,
        _("Read the remarks, deactivate the player if need be, and settle the report."),
        "chat_report",
    )


def _oldest(rows: QuerySet[Model], column: str, now: datetime) -> float:
    return _age(rows.aggregate(first=Min(column))["first"] or now, now)


def _age(moment: datetime, now: datetime) -> float:
    return max((now - moment).total_seconds(), 0)
