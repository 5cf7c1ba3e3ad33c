from django.db import models

from games.models import Game
from games.players.models import Player


class Restore(models.Model):
    """All that happened between its two times is lost. A planned move loses nothing, and has no row."""

    backed_up_at = models.DateTimeField()
    restored_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"restore of {self.restored_at}"


class Rewind(models.Model):
    """A game that was running in the backup. Its players may have seen cards that are still to come."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    restore = models.ForeignKey(Restore, models.CASCADE, related_name="rewinds")
    turn = models.PositiveIntegerField(help_text="The move at which it was taken up again.")

    def __str__(self) -> str:
        return f"game {self.game_id} back at move {self.turn}"


class VoidOffer(models.Model):
    """A player's wish to call a rewound game off."""

    rewind = models.ForeignKey(Rewind, models.CASCADE, related_name="offers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    turn = models.PositiveIntegerField(help_text="The move that was next when it was made.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rewind", "player"], name="one_void_offer_per_player")]

    def __str__(self) -> str:
        return f"offer to void game {self.rewind_id}"
