"""A tournament's terms, its state and its log."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.position import Rules
from games.engine.rule_sets import rules_named
from games.lib.titles import title_of
from games.players.models import Player
from tournaments.formats import FORMATS, Format
from tournaments.models.clubs import LONGEST_NAME, Club, Membership
from tournaments.schedule import review_time

if TYPE_CHECKING:
    from tournaments.models.entries import Entry

LONGEST_REASON = 500


class Tournament(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class System(models.TextChoices):
        SWISS = "swiss"
        ROUND_ROBIN = "round_robin"
        DOUBLE_ROUND_ROBIN = "double_round_robin"
        CLUB_MATCH = "club_match"
        SOLO = "solo"

    class Repeats(models.TextChoices):
        WEEKLY = "week"
        MONTHLY = "month"

    class Venue(models.TextChoices):
        POST = "post"
        TABLE = "table"

    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    guest_club = models.ForeignKey(
        Club, models.PROTECT, null=True, related_name="+", help_text="In a match. It runs and sees it as `club` does."
    )
    name = models.CharField(max_length=LONGEST_NAME)
    rules_name = models.CharField(max_length=16)
    rules_version = models.PositiveSmallIntegerField(default=1, help_text="The newest when it was opened.")
    options = models.JSONField(default=dict)
    system = models.CharField(max_length=24, choices=System, default=System.SWISS)
    all_at_once = models.BooleanField(default=False, help_text="Its rounds start together, and have one last day.")
    venue = models.CharField(max_length=5, choices=Venue, default=Venue.POST)
    table_size = models.PositiveSmallIntegerField()
    is_duplicate = models.BooleanField()
    tiebreaks = models.JSONField(help_text="Their codes, in order.")
    days_per_round = models.PositiveSmallIntegerField()
    time_zone = models.CharField(
        max_length=64,
        blank=True,
        default="",
        help_text="Where its last days end: its club's at the start. Empty at real tables, and on the older terms.",
    )
    has_fixed_dates = models.BooleanField(help_text="Otherwise a round starts as soon as the one before has ended.")
    reviews_pairings = models.BooleanField()
    most_entries = models.PositiveSmallIntegerField()
    most_byes = models.PositiveSmallIntegerField()
    last_entry_round = models.PositiveSmallIntegerField(help_text="The last round in which a late entry can begin.")
    entries_close_at = models.DateTimeField(null=True, help_text="For entries before the start.")
    repeats = models.CharField(max_length=5, choices=Repeats, blank=True, default="", db_default="")
    repeats_at = models.DateTimeField(null=True, db_index=True, help_text="When the next of its series starts.")
    starts_by_itself = models.BooleanField(default=False, help_text="At its planned start.")
    is_restricted = models.BooleanField(default=False, help_text="Only those with an admission can enter.")

    is_hidden = models.BooleanField(default=False, help_text="By staff: only its club's members see it.")
    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    current_round = models.PositiveSmallIntegerField(default=0, help_text="The last that has started.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When it next takes a step by itself.")
    leased_until = models.DateTimeField(null=True, help_text="While a worker pairs.")
    paused_until = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.match.get_absolute_url() if self.guest_club_id else reverse("tournament", args=[self.pk])

    @property
    def title(self) -> str:
        """For pages and mails. Files and the API give the stored `name`."""
        return title_of(self.name)

    @property
    def clubs(self) -> list[Club]:
        return [self.club, self.guest_club] if self.guest_club else [self.club]

    def club_of(self, entry: Entry) -> Club:
        return self.clubs[entry.is_guest]

    def people(self, *roles: Membership.Role) -> models.QuerySet[Player]:
        """Of its club, or of both."""
        memberships = Membership.objects.filter(club__in=[self.club_id, self.guest_club_id], role__in=roles)
        return Player.objects.filter(pk__in=memberships.values("player"), is_active=True)

    def organisers(self) -> models.QuerySet[Player]:
        return self.people(Membership.Role.ORGANISER)

    @property
    def is_public(self) -> bool:
        return all(club.is_public for club in self.clubs) and not self.is_hidden

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def is_by_post(self) -> bool:
        """Then it has games, clocks and a calendar, and runs by itself. Real tables wait for their organiser."""
        return self.venue == self.Venue.POST

    @property
    def has_older_terms(self) -> bool:
        """Opened before clubs had time zones: its rounds end at any hour, and no move gets extra time."""
        return self.is_by_post and not self.time_zone

    @property
    def has_extra_moves(self) -> bool:
        return self.rules.can_run_long and not self.has_older_terms

    def is_paused(self, now: datetime) -> bool:
        return self.paused_until is not None and now < self.paused_until

    @property
    def rules(self) -> Rules:
        return rules_named(self.rules_name, self.options, self.rules_version)

    @property
    def format(self) -> Format:
        return FORMATS[self.system]

    @property
    def planned_start(self) -> datetime:
        """Of one that waits. Its first round's date includes the time for a review."""
        return self.rounds.get(number=1).starts_by - review_time(self.reviews_pairings)

    @property
    def last_moment(self) -> datetime:
        return self.rounds.latest("number").ends_by

    def takes_latecomers(self, at: datetime) -> bool:
        """Into games that have begun. While it does, it cannot end, because a newcomer would know the deals."""
        if not self.format.is_self_paced or self.status != self.Status.PLAYING:
            return False
        return at < min(filter(None, (self.entries_close_at, self.last_moment)))

    @property
    def will_repeat(self) -> bool:
        return bool(self.repeats_at or (self.repeats and self.status == self.Status.WAITING))

    @property
    def round_length(self) -> timedelta:
        return timedelta(days=self.days_per_round)


class LogEntry(models.Model):
    """A public record of what an organiser, or the tournament itself, did. It is worded in its reader's language."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    organiser = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    act = models.CharField(max_length=30)
    facts = models.JSONField(default=dict)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return self.act
