from django.db import models
from django.urls import reverse

from games.history.reviews.analysis import Verdict
from games.models import Game
from games.players.models import Player


class Review(models.Model):
    """First the work to do, then its result. A game that is reopened and ends again gets a new row."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="review")
    due_at = models.DateTimeField(null=True, help_text="None once it is done, or given up.")
    attempts = models.PositiveSmallIntegerField(default=0)
    moves = models.JSONField(null=True, help_text="For each move, the fields of its verdict in order.")

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=models.Q(due_at__isnull=False), name="review_due_at")]

    def __str__(self) -> str:
        return f"review of game {self.game_id}"

    @property
    def verdicts(self) -> list[Verdict]:
        return [Verdict(*fields) for fields in self.moves or ()]


class Share(models.Model):
    """What one player took of the points that were open to them in a reviewed game. A stand-in's moves do not count."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    ended_at = models.DateTimeField()
    points = models.PositiveIntegerField()
    best_points = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_share_per_player")]
        indexes = [models.Index(fields=["player", "-ended_at", "-game"], name="share_latest")]

    def __str__(self) -> str:
        return f"{self.points} of {self.best_points} points in game {self.game_id}"


class Puzzle(models.Model):
    """One of a player's biggest misses in a reviewed game, and how far they have got with it. Only they see it."""

    class State(models.TextChoices):
        OPEN = "open"
        SOLVED = "solved"
        SHOWN = "shown"

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzles")
    number = models.PositiveIntegerField(help_text="Of the move.")
    points = models.PositiveSmallIntegerField(help_text="What the player scored.")
    best_points = models.PositiveSmallIntegerField()
    best_move = models.CharField(max_length=60)

    state = models.CharField(max_length=6, choices=State, default=State.OPEN, help_text="How it first ended.")
    closed_at = models.DateTimeField(null=True)
    hints = models.PositiveSmallIntegerField(default=0, help_text="How many were taken while it was open.")
    found_move = models.CharField(max_length=60, blank=True, help_text="The player's latest solution.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_puzzle_per_move")]

    def __str__(self) -> str:
        return f"puzzle of move {self.number} in game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.game_id, self.number])

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN
