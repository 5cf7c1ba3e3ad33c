from datetime import timedelta

from django.db import models


class Cause(models.TextChoices):
    SERVER = "server", "No sweep ran"
    SERVING = "serving", "The web server was down"
    LISTENING = "listening", "The mail listener was down"
    FETCHING = "fetching", "Mail could not be fetched"
    SENDING = "sending", "Mail could not be sent"


class Pulse(models.Model):
    """The last sign of life of something that should never stop."""

    cause = models.CharField(max_length=9, choices=Cause, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.cause


class Outage(models.Model):
    cause = models.CharField(max_length=9, choices=Cause)
    start = models.DateTimeField()
    end = models.DateTimeField(null=True, db_index=True, help_text="None while it lasts.")
    next_game = models.BigIntegerField(null=True, default=0, help_text="Where the new deadlines have got to.")

    class Meta:
        constraints = [models.UniqueConstraint("cause", condition=models.Q(end=None), name="one_open_outage_per_cause")]

    def __str__(self) -> str:
        return f"{self.cause} from {self.start}"


class Deferral(models.Model):
    """A time in which replies were turned away by our fault. It stops no clock, and starts the grace."""

    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"deferral from {self.start}"


class ClockStep(models.Model):
    """The system clock was set back, so that rows hold times which have not come yet."""

    was_at = models.DateTimeField(help_text="The last time that the clock is known to have shown before.")
    set_to = models.DateTimeField(db_index=True)
    jumped_from = models.DateTimeField(null=True, help_text="If the step undoes a jump forward.")
    jumped_to = models.DateTimeField(null=True)
    is_repaired = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"step from {self.was_at} to {self.set_to}"

    @property
    def size(self) -> timedelta:
        return self.was_at - self.set_to

    @property
    def is_far(self) -> bool:
        """After a smaller one every deadline stays as it was mailed, and players gain the difference."""
        return self.size > timedelta(hours=3)
