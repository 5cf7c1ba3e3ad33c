"""Everything here follows from the finished games and the tables without one, and `rebuild_ratings` restores it.

No foreign key is a constraint. PostgreSQL would lock the games and players of a whole batch to check them, and could
deadlock with a move.
"""

from django.db import models

from games.history.ratings.skill import PROVISIONAL_GAMES, Skill
from games.models import Game
from games.players.models import Player


class Change(models.Model):
    """A result that is news. Each change is a row of its own, so one that comes during an update is kept."""

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+", db_constraint=False)
    table_id = models.BigIntegerField(default=0, help_text="In place of a game. Otherwise 0.")

    def __str__(self) -> str:
        return f"change of game {self.game_id}" if self.game_id else f"change of table {self.table_id}"


class Ladder(models.Model):
    """How far a rule set's games are rated. These rows are also the lock that every update holds."""

    rules_name = models.CharField(max_length=16, primary_key=True)
    redo_from = models.DateTimeField(null=True, help_text="When the first game ended that must be rated, or again.")
    redo_from_game = models.BigIntegerField(default=0, help_text="Among those that ended at that moment.")
    redo_from_table = models.BigIntegerField(default=0, help_text="The same, for a table without a game.")

    def __str__(self) -> str:
        return self.rules_name


class Result(models.Model):
    """How one player did in a game that everyone may see, or at a table without a game."""

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+", db_constraint=False, db_index=False)
    table_id = models.BigIntegerField(default=0, help_text="In place of a game. Otherwise 0.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False, db_index=False)
    rules_name = models.CharField(max_length=16)
    ended_at = models.DateTimeField()
    place = models.PositiveSmallIntegerField()
    ran_out_of_time = models.BooleanField()
    is_rated = models.BooleanField()

    mean = models.FloatField(default=0, help_text="After the game, like the next two.")
    deviation = models.FloatField(default=0)
    rated_games = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], name="one_result_per_player"),
            models.UniqueConstraint(
                fields=["table_id", "player"], condition=models.Q(table_id__gt=0), name="one_result_per_sitting"
            ),
        ]
        indexes = [
            models.Index(fields=["rules_name", "is_rated", "ended_at", "table_id", "game"], name="result_in_order"),
            models.Index(
                fields=["player", "rules_name", "is_rated", "ended_at", "table_id", "game"], name="result_of_player"
            ),
            models.Index(fields=["player", "rules_name", "rated_games"], name="result_on_graph"),
        ]

    def __str__(self) -> str:
        where = f"in game {self.game_id}" if self.game_id else f"at table {self.table_id}"
        return f"result of player {self.player_id} {where}"

    @property
    def source(self) -> tuple[int | None, int]:
        """The same for all who played together."""
        return self.game_id, self.table_id

    @property
    def skill(self) -> Skill:
        return Skill(self.mean, self.deviation, self.rated_games)


class Tally(models.Model):
    games = models.IntegerField(default=0)
    won = models.IntegerField(default=0)
    drawn = models.IntegerField(default=0)
    lost = models.IntegerField(default=0)

    class Meta:
        abstract = True


class Rating(Tally):
    """A player's rating and results in one rule set."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_constraint=False, db_index=False)
    rules_name = models.CharField(max_length=16)
    lost_on_time = models.IntegerField(default=0)
    rated_games = models.PositiveIntegerField(default=0)
    value = models.PositiveSmallIntegerField(default=0, help_text="0 without a rated game.")
    is_stale = models.BooleanField(default=False, help_text="The value waits until every game is rated.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rules_name"], name="one_rating_per_rule_set")]
        indexes = [models.Index(fields=["id"], condition=models.Q(is_stale=True), name="rating_stale")]

    def __str__(self) -> str:
        return f"{self.rules_name} rating of player {self.player_id}"

    @property
    def is_provisional(self) -> bool:
        return self.rated_games < PROVISIONAL_GAMES


class Rivalry(Tally):
    """How often a player was placed above, level with and below an opponent, in all rule sets."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False, db_index=False)
    opponent = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False, db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "opponent"], name="one_rivalry_per_pair")]
        indexes = [models.Index(fields=["player", "-games", "opponent"], name="rivalry_by_games")]

    def __str__(self) -> str:
        return f"player {self.player_id} against player {self.opponent_id}"


class Appearance(models.Model):
    """A finished game on a player's page. An index finds the latest few for a viewer, however many are hidden."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_constraint=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False, db_index=False)
    viewer_id = models.BigIntegerField(help_text="0 for everyone. A private game has a row for each of its players.")
    ended_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["player", "viewer_id", "-ended_at", "-game"], name="appearance_latest")]

    def __str__(self) -> str:
        return f"player {self.player_id} in game {self.game_id}"
