"""Imported games, and the archive's index."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.record import Record, record_from
from games.models import Game
from games.players.models import Player


class ImportedGame(models.Model):
    """Played elsewhere. Its players are only names, so it has no part in any account, rating, clock or mail."""

    uploader = models.ForeignKey(Player, models.CASCADE, related_name="imported_games", db_index=False)
    digest = models.CharField(max_length=64, help_text="Of the record and the date, to notice a second upload.")
    written = models.JSONField(help_text="The record, which is the truth. The columns below it are a cache.")
    rules_name = models.CharField(max_length=16)
    players = models.JSONField()
    totals = models.JSONField()
    places = models.JSONField()
    ending = models.CharField(max_length=10)
    played_on = models.DateField()
    created_at = models.DateTimeField(default=timezone.now)

    is_repeat = False
    """Not stored. Set where an import turns out to be one that the uploader has already."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["uploader", "digest"], name="one_import_per_game")]

    def __str__(self) -> str:
        return f"imported game {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("imported_game", args=[self.pk])

    def record(self) -> Record:
        return record_from(self.written)


class ImportedName(models.Model):
    """A cache of an imported game's players, from which names are suggested."""

    game = models.ForeignKey(ImportedGame, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    key = models.TextField(help_text="The name as `handle_key` folds it.")

    def __str__(self) -> str:
        return self.name


class BaseFiling(models.Model):
    """A finished game on one shelf: that of all games, a player's, a pair's, a club's or a tournament's.

    A cache. Each index keeps a shelf in the order of the list, so any page is one short walk along one of them.
    It says nothing of who may see the game.
    """

    shelf = models.CharField(max_length=64)
    ended_at = models.DateTimeField()
    rules = models.CharField(max_length=16)
    ending = models.CharField(max_length=10)
    result = models.CharField(max_length=5, blank=True, help_text="For the player whose shelf it is.")

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["game", "shelf"], name="%(class)s_once")]
        indexes = [
            models.Index(fields=["shelf", "ended_at", "game"], name="%(class)s_shelf"),
            *(
                models.Index(fields=["shelf", column, "ended_at", "game"], name=f"%(class)s_{column}")
                for column in ("rules", "ending", "result")
            ),
        ]

    def __str__(self) -> str:
        return self.shelf


class Filing(BaseFiling):
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)


class ImportFiling(BaseFiling):
    game = models.ForeignKey(ImportedGame, models.CASCADE, related_name="+", db_index=False)
