"""Challenges between clubs, their line-ups, and what one club proposes to the other during play."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.position import Rules
from games.engine.rule_sets import rules_named
from games.players.models import Player
from tournaments.models import Club, Tournament


class Match(models.Model):
    """Until its start, this row's lock guards it and its line-ups. From then on its tournament's lock does."""

    class Refusal(models.TextChoices):
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"

    home = models.ForeignKey(Club, models.PROTECT, related_name="+", help_text="The club that challenged.")
    away = models.ForeignKey(Club, models.PROTECT, related_name="+")
    boards = models.PositiveSmallIntegerField()
    rules_name = models.CharField(max_length=16)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    is_duplicate = models.BooleanField()
    venue = models.CharField(max_length=5, choices=Tournament.Venue)
    days = models.PositiveSmallIntegerField(help_text="For its games by post, and 0 at real tables.")
    meets_at = models.DateTimeField(null=True, help_text="At real tables, if the challenge names a time.")

    created_at = models.DateTimeField(default=timezone.now)
    lapses_at = models.DateTimeField(null=True, db_index=True, help_text="Only while it waits for a line-up.")
    is_reminded = models.BooleanField(default=False)
    refusal = models.CharField(max_length=9, choices=Refusal, blank=True, help_text="Why it never started.")
    tournament = models.OneToOneField(Tournament, models.PROTECT, null=True, related_name="match")

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def name(self) -> str:
        return f"{self.home.name} – {self.away.name}"

    @property
    def clubs(self) -> tuple[Club, Club]:
        return self.home, self.away

    @property
    def status(self) -> str:
        """One of a tournament's."""
        if self.tournament:
            return self.tournament.status
        return Tournament.Status.CANCELLED if self.refusal else Tournament.Status.WAITING

    @property
    def is_waiting(self) -> bool:
        return self.lapses_at is not None

    @property
    def is_by_post(self) -> bool:
        return self.venue == Tournament.Venue.POST

    @property
    def rules(self) -> Rules:
        return rules_named(self.rules_name, self.options, self.rules_version)

    def opponent_of(self, club: Club) -> Club:
        return self.away if club == self.home else self.home

    def line_up(self, club: Club) -> list[Player]:
        """In board order, while it waits. Only that club's organisers may see it."""
        return [each.player for each in self.nominations.filter(club=club).select_related("player")]


class Nomination(models.Model):
    """A place in a line-up. The start turns it into an entry."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="nominations", db_index=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    board = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["board"]
        constraints = [
            models.UniqueConstraint(fields=["match", "club", "board"], name="one_nomination_per_board"),
            models.UniqueConstraint(fields=["match", "player"], name="one_nomination_per_player"),
        ]

    def __str__(self) -> str:
        return f"board {self.board} of match {self.match_id}"


class Proposal(models.Model):
    """An organiser's act that could favour their club, and so waits for the other club's word."""

    class Act(models.TextChoices):
        HOME_WINS = "home_wins"
        DRAW = "draw"
        AWAY_WINS = "away_wins"
        VOID = "void"
        PAUSE = "pause"
        RESUME = "resume"
        CANCEL = "cancel"

    match = models.ForeignKey(Match, models.CASCADE, related_name="proposals", db_index=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    organiser = models.ForeignKey(Player, models.CASCADE, related_name="+")
    act = models.CharField(max_length=9, choices=Act)
    number = models.PositiveSmallIntegerField(null=True, help_text="The board of a result, or the days of a pause.")
    reason = models.TextField()
    lapses_at = models.DateTimeField(db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["match", "club"], name="one_proposal_per_club")]

    def __str__(self) -> str:
        return f"{self.act} in match {self.match_id}"
