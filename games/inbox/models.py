from django.db import models

from games.outbox.models import Mail

SET_ASIDE = "set_aside"
"""The outcome of a mail that failed each time it was read."""


class Incoming(models.Model):
    """A mail as it arrived. It is stored before it is acknowledged, and read afterwards."""

    answers = models.ForeignKey(Mail, models.CASCADE, related_name="replies")
    raw = models.BinaryField()
    is_erased = models.BooleanField(default=False, help_text="The text is kept only for a time.")
    fingerprint = models.CharField(max_length=64, unique=True, help_text="The same for each delivery of one message.")
    has_null_sender = models.BooleanField(default=False, help_text="The envelope's mark of an automatic mail.")
    received_at = models.DateTimeField()

    read_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=40, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "incoming mail"
        indexes = [
            models.Index(fields=["received_at"], condition=models.Q(read_at=None), name="incoming_unread"),
            models.Index(
                fields=["received_at"], condition=models.Q(is_erased=False, read_at__isnull=False), name="incoming_kept"
            ),
            models.Index(fields=["received_at"], condition=models.Q(outcome=SET_ASIDE), name="incoming_set_aside"),
        ]

    def __str__(self) -> str:
        return f"incoming mail {self.pk}"


class Bookmark(models.Model):
    """How far an IMAP folder has been looked through."""

    folder = models.TextField(unique=True, help_text="With its account and its UIDVALIDITY.")
    last_uid = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.folder
