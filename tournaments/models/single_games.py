"""Results at a club's real tables that belong to no tournament."""

from django.db import models
from django.utils import timezone

from games.engine.length import LENGTH
from games.history.archive.models import ImportedGame
from games.players.models import Player
from tournaments.models.clubs import Club


class SingleGame(models.Model):
    """The result of a game at a club's real table, outside any tournament."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="single_games", db_index=False)
    rules_name = models.CharField(max_length=16)
    length = models.CharField(max_length=5, default=LENGTH.default)
    played_on = models.DateField()
    recorded_at = models.DateTimeField(default=timezone.now)
    noted_game = models.OneToOneField(ImportedGame, models.SET_NULL, null=True, related_name="single_game")

    class Meta:
        indexes = [models.Index(fields=["club", "played_on"], name="single_game_by_day")]

    def __str__(self) -> str:
        return f"single game {self.pk}"


class SingleSeat(models.Model):
    game = models.ForeignKey(SingleGame, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    total = models.PositiveIntegerField()
    place = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_single_seat_per_player")]

    def __str__(self) -> str:
        return f"player {self.player_id} in single game {self.game_id}"
