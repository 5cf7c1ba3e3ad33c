"""Member lists on their way to becoming invitations."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.players.models import Player
from tournaments.models.clubs import Club


class RosterImport(models.Model):
    """A member list that an organiser has confirmed. A worker invites its people."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    organiser = models.ForeignKey(Player, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, help_text="Of the form that confirmed it, which may be sent twice.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "digest"], name="one_import_per_form")]

    def __str__(self) -> str:
        return f"import {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("roster_progress", args=[self.club.slug, self.pk])


class RosterRow(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        INVITED = "invited"
        ADDED = "added"
        KNOWN = "known"
        REFUSED = "refused"

    roster = models.ForeignKey(RosterImport, models.CASCADE, related_name="rows")
    sheet = models.TextField(blank=True)
    number = models.PositiveIntegerField(help_text="In the file.")
    name = models.TextField(blank=True, help_text="While it waits.")
    address = models.TextField(blank=True, help_text="While it waits, and if it is refused.")
    is_sharing = models.BooleanField(default=False, help_text="Whether the address is someone else's too.")
    state = models.CharField(max_length=7, choices=State, default=State.WAITING)
    refusal = models.TextField(blank=True, help_text="In the organiser's language.")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["id"], condition=models.Q(state="waiting"), name="roster_row_waiting")]

    def __str__(self) -> str:
        return f"row {self.number} of import {self.roster_id}"
