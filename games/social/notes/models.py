from django.db import models

from games.models import Game
from games.players.models import Player

LONGEST_NOTE = 5000


class Note(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="notes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="notes")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_note_per_player")]

    def __str__(self) -> str:
        return f"note on game {self.game_id}"
