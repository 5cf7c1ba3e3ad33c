"""Who plays in a tournament, who may, and where they stand."""

from functools import cached_property

from django.db import models

from games.players.models import Player
from tournaments.models.tournaments import Tournament


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    number = models.PositiveSmallIntegerField(null=True, help_text="The starting number, given at the start.")
    rating = models.PositiveSmallIntegerField(default=0, help_text="When the number was given.")
    is_withdrawn = models.BooleanField(default=False)
    is_guest = models.BooleanField(default=False, db_default=False, help_text="Plays for the guest club of a match.")
    rank = models.PositiveSmallIntegerField(null=True, help_text="After the last round that has ended.")
    points = models.FloatField(default=0, help_text="After the last round that has ended.")
    remind_at = models.DateTimeField(null=True, db_index=True, help_text="At their own pace: not before then.")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player"),
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entry_per_number"),
        ]

    def __str__(self) -> str:
        return f"entry {self.pk}"

    @cached_property
    def is_disqualified(self) -> bool:
        """The standings annotate it, to save the query."""
        own = Admission.objects.filter(tournament=self.tournament_id, player=self.player_id)
        return own.filter(state=Admission.State.DISQUALIFIED).exists()


class Admission(models.Model):
    """An organiser's word on who may play. It outlives an entry, which a withdrawal before the start deletes."""

    class State(models.TextChoices):
        CHOSEN = "chosen"
        DISQUALIFIED = "disqualified"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="admissions")
    player = models.ForeignKey(Player, models.CASCADE, related_name="admissions")
    state = models.CharField(max_length=12, choices=State, default=State.CHOSEN)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_admission_per_player")]

    def __str__(self) -> str:
        return f"{self.state} in tournament {self.tournament_id}"


class Friend(models.Model):
    """Someone who types in the moves of an entrant with no address. The row outlasts the task: they saw the hands."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="friends", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="friends")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    is_current = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_friend"),
            models.UniqueConstraint(fields=["entry"], condition=models.Q(is_current=True), name="one_friend_per_entry"),
        ]

    def __str__(self) -> str:
        return f"friend of entry {self.entry_id}"


class StandingRow(models.Model):
    """An entry's line in the standings on show. `tournaments.scores` writes it from the sittings, and reads it.

    It holds no rank, because one result can change everyone's. Fractions are written as text, such as "5/2".
    """

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="standing")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="standings", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="The entry's, which orders those who share a rank.")
    sort_key = models.TextField(help_text="Lowest for the best, and the same for those who share a rank.")
    results = models.JSONField(help_text="For each round.")
    totals = models.JSONField(help_text="The points, and then each tie-break.")
    workings = models.JSONField(help_text="The arithmetic of each tie-break.")

    class Meta:
        indexes = [models.Index(fields=["tournament", "sort_key", "number"], name="standings_in_order")]

    def __str__(self) -> str:
        return f"standing of entry {self.entry_id}"
