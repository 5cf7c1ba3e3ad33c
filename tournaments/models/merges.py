"""Pending merges of a member without an address into an account."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.players.models import Player
from tournaments.models.clubs import Club


class MergeRequestQuerySet(models.QuerySet["MergeRequest"]):
    def filter_pending(self) -> MergeRequestQuerySet:
        """Exclude declined requests, and those whose source has claimed their account since."""
        return self.filter(is_declined=False, source__kind=Player.Kind.OFFLINE, source__is_active=True)


class MergeRequest(models.Model):
    """An organiser's statement that `source` and `target` are one person. It waits for `target`'s consent."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    source = models.OneToOneField(Player, models.CASCADE, related_name="+")
    # `take_over_invitations` moves only relations that have a reverse name.
    target = models.ForeignKey(Player, models.CASCADE, related_name="merge_requests")
    is_declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = MergeRequestQuerySet.as_manager()

    def __str__(self) -> str:
        return f"merge of player {self.source_id} into player {self.target_id}"

    def get_absolute_url(self) -> str:
        return reverse("answer_merge", args=[self.club.slug, self.pk])
