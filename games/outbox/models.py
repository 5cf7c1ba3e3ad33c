import secrets
from base64 import b32encode
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.outbox.readers import sharers_with


def new_token() -> str:
    """120 random bits in lower case, because mail systems change the case of addresses."""
    return b32encode(secrets.token_bytes(15)).decode().lower()


def new_message_id() -> str:
    return f"<{uuid4().hex}@{settings.MAIL_DOMAIN}>"


class Mail(models.Model):
    """A mail that is owed to someone, or was. It is worded when it is sent, so that it is never out of date.

    The row stays afterwards: its token is the reply address, and stands for this player and this purpose.
    """

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    notice = models.CharField(max_length=40)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="mails")
    address = models.CharField(max_length=254, blank=True, help_text="Empty until sent, for the player's own.")
    game_id = models.BigIntegerField(null=True)
    turn = models.PositiveIntegerField(null=True)
    facts = models.JSONField(default=dict)
    topic = models.CharField(max_length=60, blank=True, help_text="A newer mail on it replaces one that waits.")
    token = models.CharField(max_length=24, unique=True, default=new_token)
    message_id = models.CharField(max_length=300, unique=True, default=new_message_id)

    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    queued_at = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(default=timezone.now)
    latest = models.DateTimeField(null=True, help_text="If the reader's settings hold it back: how far they may.")
    once = models.CharField(max_length=60, null=True, unique=True, help_text="Names a mail that must not come twice.")  # noqa: DJ001
    leased_until = models.DateTimeField(null=True, help_text="While a worker sends it, or until the next try.")
    is_in_flight = models.BooleanField(default=False, help_text="The lease is a worker's, and no wait for a retry.")
    attempts = models.PositiveSmallIntegerField(default=0)
    failing_since = models.DateTimeField(null=True, help_text="For a fault of its own, not the mail server's.")
    refused_at = models.DateTimeField(null=True, help_text="Since when its address has been what keeps it back.")
    error = models.CharField(max_length=300, blank=True)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["not_before"], condition=models.Q(state="waiting"), name="mail_due"),
            models.Index(fields=["leased_until"], condition=models.Q(is_in_flight=True), name="mail_in_flight"),
            models.Index(fields=["player", "topic"], condition=~models.Q(topic=""), name="mail_topic"),
            models.Index(fields=["game_id", "player"], name="mail_thread"),
            models.Index(fields=["queued_at"], condition=~models.Q(error=""), name="mail_troubled"),
        ]

    def __str__(self) -> str:
        return f"{self.notice} mail {self.pk}"

    @cached_property
    def thread_start(self) -> str | None:
        """The Message-ID of the first mail that its reader got about its game. A query may annotate it."""
        return next(iter(first_in_thread(self.game_id, self.player_id)), None)

    @cached_property
    def has_sharers(self) -> bool:
        """Whether someone shares its reader's address. A query may annotate it."""
        return Mail.objects.filter(models.Exists(sharers_with("player__")), pk=self.pk).exists()

    @property
    def is_held_to_limit(self) -> bool:
        return self.latest is not None and self.not_before >= self.latest

    @property
    def taken_at(self) -> datetime | None:
        """When the mail server took it, unless it came back. A trial's sweep sends mail ahead of its time."""
        return max(self.sent_at, self.not_before) if self.sent_at and not self.error else None


def first_in_thread(game_id: Any, player_id: Any) -> models.QuerySet[Mail, str]:
    """One Message-ID or none. Takes ids, or references to an outer query's."""
    sent = Mail.objects.filter(game_id=game_id, player=player_id, state=Mail.State.SENT)
    return sent.order_by("sent_at").values_list("message_id", flat=True)[:1]


class Dispatch(models.Model):
    """One mail that was offered to the mail server, kept for as long as it counts against the hourly quota."""

    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"dispatch at {self.at}"
