"""Updates the copies of a player's handle in tournament logs and noted games."""

from django.db.models import Q

from games.players.models import Player
from games.privacy.traces import Identity
from tournaments.clubs import noted_games
from tournaments.models import LogEntry, Sitting


def replace_handle_copies(player: Player, new_handle: str) -> None:
    """Call it while `player` still has the old handle and the entries."""
    tournament_ids = list(player.entries.values_list("tournament", flat=True))
    rename_in_logs(player, Identity((player.username,), (), new_handle), tournament_ids)
    noted_games.rename_player(player, new_handle)


def rename_in_logs(player: Player, identity: Identity, tournament_ids: list[int]) -> None:
    """A name that is a fact is replaced in every log: an entry that was removed before the start leaves no row."""
    is_named = Q(facts__name=player.username) | Q(facts__one=player.username) | Q(facts__other=player.username)
    for entry in LogEntry.objects.filter(is_named | Q(tournament__in=tournament_ids)):
        entry.facts |= {
            key: identity.neutral_name for key in ("name", "one", "other") if entry.facts.get(key) == player.username
        }
        if "places" in entry.facts and (seat := _seat_in(entry, player)) is not None:
            entry.facts["places"][seat][0] = identity.neutral_name
        entry.reason = identity.removed_from(entry.reason)
        entry.save(update_fields=["facts", "reason"])


def _seat_in(correction: LogEntry, player: Player) -> int | None:
    sittings = Sitting.objects.filter(entry__player=player, entry__tournament=correction.tournament_id)
    at_table = sittings.filter(round__number=correction.facts["round"], table__number=correction.facts["table"])
    return at_table.values_list("seat", flat=True).first()
