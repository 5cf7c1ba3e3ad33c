from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from games.lib.text import one_line
from games.outbox.faults import Trouble
from games.outbox.holding import Wishes
from games.players.handles import LONGEST_HANDLE, handle_key, validate_handle
from games.players.zones import zone_choices

LONGEST_DISPLAY_NAME = 80
INVITATION_RETENTION = timedelta(days=90)
"""How long the address and name in an unanswered invitation are stored."""
FIRST_MOVES = 3
"""For so many moves a new player gets receipts, and the instructions in full."""
HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]
NEVER_OPENED = models.Q(kind="person", email="", last_login=None, is_active=True)
_TROUBLES = {
    Trouble.DEAD.value: _("The mail host does not know the address."),
    Trouble.FULL.value: _("The mailbox is full."),
    Trouble.BLOCKED.value: _("The mail host blocks our mail, perhaps as spam."),
    Trouble.OTHER.value: _("The mail host refuses it."),
}


def languages() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


class Player(AbstractUser):
    class Kind(models.TextChoices):
        PERSON = "person"
        BOT = "bot"
        GUEST = "guest"
        """An address that was invited and has not said yes."""
        OFFLINE = "offline"
        """A club's member who has no address, until they claim the account."""
        DELETED = "deleted"
        """What is left of a deleted account, or of a guest whose invitations went to an account."""

    class TurnMail(models.TextChoices):
        EACH = "each", _("A mail for every turn")
        DIGEST = "digest", _("One digest a day, with all games that wait for me")
        REMINDERS = "reminders", _("Reminders only")

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    username = models.CharField(_("player name"), max_length=LONGEST_HANDLE, unique=True, validators=[validate_handle])
    kind = models.CharField(max_length=7, choices=Kind, default=Kind.PERSON, editable=False)
    handle_key = models.CharField(max_length=600, unique=True, editable=False)
    display_name = models.CharField(_("display name"), max_length=LONGEST_DISPLAY_NAME, blank=True)
    guest_address = models.EmailField(blank=True, editable=False)
    shared_address = models.EmailField(blank=True, editable=False, help_text="Another player's, and this one's too.")
    time_zone = models.CharField(_("time zone"), max_length=64, choices=zone_choices, default="UTC")
    language = models.CharField(_("language"), max_length=8, choices=languages, default="en")
    wants_receipts = models.BooleanField(null=True, default=None, help_text="None: only for the first moves.")
    first_moves_by_mail = models.PositiveSmallIntegerField(default=0, editable=False, help_text="Up to FIRST_MOVES.")
    turn_mail = models.CharField(_("when it is my turn"), max_length=9, choices=TurnMail, default=TurnMail.EACH)
    wants_turn_links = models.BooleanField(_("Let the link in a mail play that turn without a login"), default=True)
    turn_link_series = models.PositiveIntegerField(default=0, editable=False, help_text="Links of an earlier one end.")
    digest_hour = models.PositiveSmallIntegerField(_("time of the digest"), choices=HOURS, default=8)
    quiet_from = models.PositiveSmallIntegerField(_("quiet hours from"), choices=HOURS, null=True, blank=True)
    quiet_until = models.PositiveSmallIntegerField(_("quiet hours until"), choices=HOURS, null=True, blank=True)
    is_unsubscribed = models.BooleanField(default=False, editable=False)
    dead_address = models.CharField(max_length=254, blank=True, editable=False, help_text="Mail to it came back.")
    mail_trouble = models.CharField(max_length=7, blank=True, editable=False, help_text="Why mail does not arrive.")
    mail_trouble_words = models.CharField(max_length=300, blank=True, editable=False, help_text="The mail host's.")
    mail_troubled_at = models.DateTimeField(null=True, editable=False, help_text="The latest time that it had any.")
    mail_retry_at = models.DateTimeField(null=True, editable=False, help_text="When the address is tried again.")
    calendar_key = models.CharField(max_length=24, blank=True, db_index=True, editable=False)
    reminder_lead_hours = models.PositiveSmallIntegerField(
        _("last reminder"), null=True, blank=True, help_text=_("So many hours before my time runs out.")
    )
    wants_indexing = models.BooleanField(_("Let search engines list my page"), default=False)
    wants_digits = models.BooleanField(_("Show digits on cards and tiles, not pips"), default=False, db_default=False)
    pauses_weekends = models.BooleanField(_("Stop my clocks on Saturdays and Sundays"), default=False)
    away_from = models.DateTimeField(null=True, editable=False, help_text="Of the latest vacation.")
    away_until = models.DateTimeField(null=True, editable=False)

    class Meta:
        indexes = [
            models.Index(fields=["date_joined"], condition=NEVER_OPENED, name="player_never_opened"),
            models.Index(fields=["date_joined"], condition=models.Q(kind="guest"), name="player_guest"),
            models.Index(fields=["id"], condition=~models.Q(dead_address=""), name="player_paused"),
            models.Index(fields=["shared_address"], condition=~models.Q(shared_address=""), name="player_sharing"),
            models.Index(fields=["mail_retry_at"], condition=~models.Q(mail_trouble=""), name="player_mail_trouble"),
        ]
        constraints = [
            models.UniqueConstraint(
                "guest_address", condition=~models.Q(guest_address=""), name="one_guest_per_address"
            )
        ]

    def __str__(self) -> str:
        return self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.handle_key = handle_key(self.username)
        self.display_name = one_line(self.display_name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    def get_full_name(self) -> str:
        return self.display_name or self.username

    def get_short_name(self) -> str:
        return self.username

    @property
    def introduction(self) -> str:
        """Both names, for a reader who may know only one of them."""
        name = self.get_full_name()
        # A handle that was made from the name says nothing new.
        return name if name.replace(" ", "") == self.username else f"{name} ({self.username})"

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.GUEST

    @property
    def is_offline(self) -> bool:
        return self.kind == self.Kind.OFFLINE

    @property
    def is_former(self) -> bool:
        return self.kind == self.Kind.DELETED

    @property
    def mail_address(self) -> str:
        return self.guest_address or self.email or self.shared_address

    @property
    def awaits_consent(self) -> bool:
        """A guest at another's address, who gets an account only once its reader agrees to share it."""
        return self.is_guest and bool(self.shared_address)

    @property
    def is_mail_paused(self) -> bool:
        return bool(self.dead_address) and self.dead_address == self.mail_address.lower()

    @property
    def has_mail_trouble(self) -> bool:
        return bool(self.mail_trouble) or self.is_mail_paused

    @property
    def mail_trouble_sentence(self) -> str:
        """Without the address or the host's words, so that organisers may read it."""
        return str(_TROUBLES.get(self.mail_trouble, ""))

    def had_mail_trouble_since(self, moment: datetime) -> bool:
        return self.has_mail_trouble or (self.mail_troubled_at is not None and self.mail_troubled_at >= moment)

    @property
    def wants_digest(self) -> bool:
        return self.turn_mail == self.TurnMail.DIGEST and not self.is_unsubscribed

    @property
    def wishes(self) -> Wishes:
        quiet = None if self.quiet_from is None or self.quiet_until is None else (self.quiet_from, self.quiet_until)
        wants_each_turn = self.turn_mail == self.TurnMail.EACH and not self.is_unsubscribed
        return Wishes(ZoneInfo(self.time_zone), wants_each_turn, quiet)

    @contextmanager
    def locale(self) -> Iterator[None]:
        """Words and times as this player reads them."""
        with timezone.override(ZoneInfo(self.time_zone)), translation.override(self.language):
            yield


class Vacation(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="vacations")
    start = models.DateTimeField()
    end = models.DateTimeField()

    def __str__(self) -> str:
        return f"vacation until {self.end}"


class ApiToken(models.Model):
    """Only the hash is kept, so that a copy of the database opens no account."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
