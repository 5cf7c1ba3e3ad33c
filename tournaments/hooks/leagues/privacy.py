"""What leagues hold about a player, and how they part with one whose account is deleted."""

from django.db.models import Q

from games.outbox.models import Mail
from games.players.models import Player
from games.privacy.holdings import Holding
from games.privacy.traces import Identity, remove_from_mail
from tournaments.leagues.models import League, LogEntry

OF_LEAGUES = [
    Holding("leagues.Member.player", "leagues", "league league__name since level moved_to has_left"),
    Holding("leagues.LogEntry.player", "league_log", "league at act facts reason", is_kept=True),
    Holding("leagues.LogEntry.organiser", "league_organiser_log", "league at act reason", is_kept=True),
]


def part_with(player: Player, identity: Identity) -> None:
    """The log points at its players, so only an organiser's words can hold a name."""
    named_in = LogEntry.objects.filter(Q(player=player) | Q(organiser=player)).values("league")
    played_in = player.entries.values("tournament__division__league")
    known_in = Q(club__in=player.memberships.values("club")) | Q(pk__in=named_in) | Q(pk__in=played_in)
    for league in League.objects.filter(known_in):
        for entry in league.log.exclude(reason=""):
            entry.reason = identity.removed_from(entry.reason)
            entry.save(update_fields=["reason"])
        remove_from_mail(Mail.objects.filter(facts__league=league.pk), identity)
