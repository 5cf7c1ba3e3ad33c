"""What a player does about their own mail."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.notices.pacing import apply_wishes
from games.players.models import Player


@transaction.atomic
def set_unsubscribed(player: Player, is_unsubscribed: bool) -> None:
    player.is_unsubscribed = is_unsubscribed
    player.save(update_fields=["is_unsubscribed"])
    apply_wishes(player, timezone.now())


def set_turn_links(player: Player, is_wanted: bool) -> None:
    """Switching them off ends those that were sent, for good."""
    series = F("turn_link_series") + int(not is_wanted)
    Player.objects.filter(pk=player.pk).update(wants_turn_links=is_wanted, turn_link_series=series)
    player.refresh_from_db(fields=["wants_turn_links", "turn_link_series"])
