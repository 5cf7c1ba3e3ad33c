"""Leagues, their players, seasons and divisions. Results stay with each division's tournament."""

from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.position import Rules
from games.engine.rule_sets import rules_named
from games.players.models import Player
from tournaments.models import LONGEST_NAME, Club, Tournament


class League(models.Model):
    Status = Tournament.Status

    club = models.ForeignKey(Club, models.PROTECT, related_name="leagues")
    name = models.CharField(max_length=LONGEST_NAME)
    language = models.CharField(max_length=8, help_text="Its founder's, for the names of its divisions.")
    rules_name = models.CharField(max_length=16)
    options = models.JSONField(default=dict)
    division_size = models.PositiveSmallIntegerField(help_text="The most players in a division.")
    promoted = models.PositiveSmallIntegerField(help_text="So many of a division go up, and so many down.")
    break_days = models.PositiveSmallIntegerField()

    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    season = models.PositiveIntegerField(default=0, help_text="The last that has started.")
    is_ending = models.BooleanField(default=False, help_text="The season that runs is its last.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="The end of the break, while it lasts.")
    credited_until = models.DateTimeField(null=True, help_text="Earlier outages have lengthened the break already.")
    paused_until = models.DateTimeField(null=True)
    short_since = models.DateTimeField(null=True, help_text="Since when a season has waited for a second player.")
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return rules_named(self.rules_name, self.options)

    @property
    def break_length(self) -> timedelta:
        return timedelta(days=self.break_days)

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def goes_on(self) -> bool:
        """Whether it will have another season."""
        return not (self.is_over or self.is_ending)

    @property
    def is_in_season(self) -> bool:
        return self.status == self.Status.PLAYING and self.due_at is None

    @property
    def next_start(self) -> datetime | None:
        """Known only in a break."""
        return self.due_at and max(self.due_at, self.paused_until or self.due_at)

    def is_paused(self, now: datetime) -> bool:
        return self.paused_until is not None and now < self.paused_until and not self.is_over


class Member(models.Model):
    """A player's place in a league. `roll.staying` says whose still counts."""

    league = models.ForeignKey(League, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="league_places")
    since = models.DateTimeField(default=timezone.now)
    level = models.PositiveSmallIntegerField(null=True, help_text="Their division in the last season. Null is new.")
    moved_to = models.PositiveSmallIntegerField(null=True, help_text="By an organiser, for the next season.")
    has_left = models.BooleanField(default=False, help_text="The place is kept until the next season starts.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_place_per_league")]

    def __str__(self) -> str:
        return f"player {self.player_id} in league {self.league_id}"


class Division(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="divisions", db_index=False)
    season = models.PositiveIntegerField()
    level = models.PositiveSmallIntegerField(help_text="1 is the top.")
    tournament = models.OneToOneField(Tournament, models.PROTECT, related_name="division")

    class Meta:
        ordering = ["league_id", "season", "level"]
        constraints = [models.UniqueConstraint(fields=["league", "season", "level"], name="one_division_per_level")]

    def __str__(self) -> str:
        return f"division {self.level} in season {self.season} of league {self.league_id}"


class LogEntry(models.Model):
    """A public record of what an organiser, a player or the league itself did. It is worded for its reader."""

    league = models.ForeignKey(League, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    organiser = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", help_text="Whom it is about.")
    act = models.CharField(max_length=30)
    facts = models.JSONField(default=dict)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return self.act
