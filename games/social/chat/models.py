from django.db import models
from django.utils import timezone

from games.models import Game
from games.outbox.models import Mail
from games.players.models import Player

LONGEST_REMARK = 500


class Remark(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="remarks")
    seat = models.PositiveSmallIntegerField()
    turn = models.PositiveIntegerField()
    text = models.CharField(max_length=LONGEST_REMARK)
    said_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"remark {self.pk} in game {self.game_id}"


class Copy(models.Model):
    """A remark that is owed to one reader, and the mail that carries it."""

    remark = models.ForeignKey(Remark, models.CASCADE, related_name="copies")
    reader = models.ForeignKey(Player, models.CASCADE, related_name="+")
    mail = models.ForeignKey(Mail, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"copy of remark {self.remark_id}"


class Mute(models.Model):
    """In no game does the reader get the speaker's remarks. The speaker is not told."""

    reader = models.ForeignKey(Player, models.CASCADE, related_name="mutes")
    speaker = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "speaker"], name="one_mute_per_speaker")]

    def __str__(self) -> str:
        return f"mute {self.pk}"


class Report(models.Model):
    """Asks the site's staff to read what one seat has said in a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reports")
    seat = models.PositiveSmallIntegerField()
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    reported_at = models.DateTimeField(default=timezone.now)
    is_settled = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat", "reporter"], name="one_report_per_seat")]
        indexes = [models.Index(fields=["id"], condition=models.Q(is_settled=False), name="report_open")]

    def __str__(self) -> str:
        return f"report on game {self.game_id}"

    def remarks(self) -> models.QuerySet[Remark]:
        return Remark.objects.filter(game=self.game_id, seat=self.seat)
