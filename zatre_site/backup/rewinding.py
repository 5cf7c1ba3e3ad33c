"""Takes play up again after a restore that has lost what happened since the backup."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games import actions
from games.history.restores.models import Restore
from games.lib.locks import lock_in_order
from games.models import Game
from tournaments.actions.rewinding import take_up_tournaments
from tournaments.models import Tournament
from zatre_site.backup.ids import skip_lost_ids


@transaction.atomic
def rewind_site(backed_up_at: datetime) -> int:
    """Returns how many games were set back."""
    unfinished = Game.objects.filter(status__in=[Game.Status.WAITING, Game.Status.PLAYING])
    lock_in_order(Tournament.objects.filter(status=Tournament.Status.PLAYING), unfinished)
    now = timezone.now()
    gap = max(now - backed_up_at, timedelta())
    skip_lost_ids(gap)
    restore = Restore.objects.create(backed_up_at=backed_up_at, restored_at=now)
    # The answer to a challenge may be among what was lost.
    Game.objects.exclude(expires_at=None).update(expires_at=F("expires_at") + gap)
    running = list(Game.objects.filter(status=Game.Status.PLAYING).order_by("pk").values_list("pk", flat=True))
    for game_id in running:
        actions.rewind(game_id, restore)
    take_up_tournaments(restore)
    return len(running)
