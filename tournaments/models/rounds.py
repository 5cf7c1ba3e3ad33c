"""Rounds, their tables, and who sits where."""

from datetime import datetime, timedelta

from django.db import models

from games.history.archive.models import ImportedGame
from games.models import Game
from tournaments.entrants import Outcome
from tournaments.models.entries import Entry
from tournaments.models.tournaments import Tournament


class Round(models.Model):
    class State(models.TextChoices):
        PLANNED = "planned"
        REVIEW = "review"
        PLAYING = "playing"
        ENDED = "ended"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=7, choices=State, default=State.PLANNED)
    starts_by = models.DateTimeField(help_text="With fixed dates its start, and otherwise the latest.")
    ends_by = models.DateTimeField(help_text="Its last day.")
    spare = models.DurationField(default=timedelta, help_text="The part of its last day that no game can need.")
    started_at = models.DateTimeField(null=True)
    credited_until = models.DateTimeField(null=True, help_text="Earlier outages have moved its last day already.")
    seed = models.CharField(max_length=64, blank=True, default="", db_default="", editable=False)
    """Of its deal, where late entrants get that too. It is as secret as a game's."""
    top_total = models.PositiveIntegerField(null=True, help_text="What its top moves score, once it has ended.")

    class Meta:
        ordering = ["tournament_id", "number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")]

    def __str__(self) -> str:
        return f"round {self.number} of tournament {self.tournament_id}"

    @property
    def needed_until(self) -> datetime:
        spare: timedelta = self.spare
        return self.ends_by - spare

    @property
    def has_date(self) -> bool:
        """An event at real tables that was given none lies on its own opening. A given date is always later."""
        return self.started_at is not None or self.starts_by > self.tournament.created_at


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="tournament_table")
    has_news = models.BooleanField(default=False, help_text="Its game has ended, and the result is not yet entered.")
    recorded_at = models.DateTimeField(null=True, help_text="When a table without a game first got a result.")
    noted_game = models.OneToOneField(ImportedGame, models.SET_NULL, null=True, related_name="tournament_table")

    class Meta:
        ordering = ["round_id", "number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table_per_number")]
        indexes = [models.Index(fields=["round"], condition=models.Q(has_news=True), name="table_news")]

    def __str__(self) -> str:
        return f"table {self.number}"


class Sitting(models.Model):
    """An entry's part in a round: a seat at a table, or a bye. Without one, the entry was absent."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="sittings")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="sittings")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="sittings")
    seat = models.PositiveSmallIntegerField(null=True)
    outcome = models.CharField(max_length=12, choices=[(kind.value, kind.value) for kind in Outcome])
    place = models.PositiveSmallIntegerField(null=True)
    total = models.PositiveIntegerField(null=True)
    is_missed = models.BooleanField(default=False, help_text="The player did not show.")
    is_away = models.BooleanField(default=False, db_default=False, help_text="The round is sat out for a vacation.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "entry"], name="one_sitting_per_round")]

    def __str__(self) -> str:
        return f"entry {self.entry_id} in round {self.round_id}"
