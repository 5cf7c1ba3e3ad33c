"""Whom the organisers let play in a tournament."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.lib.text import one_line
from games.players.handles import handle_key
from games.players.models import Player
from tournaments.models import MEMBERS, Admission, Club, Tournament


def members_named(club: Club, names: Iterable[str]) -> list[Player]:
    """By their player names, with an address or without. Refuses a name that is no member's."""
    wanted = {handle_key(one_line(name)): one_line(name) for name in names}
    found = {player.handle_key: player for player in club.players(*MEMBERS).filter(handle_key__in=wanted)}
    for key, name in wanted.items():
        if key not in found:
            raise Refused("not_a_member", _("{name} is not a member of {club}.").format(name=name[:80], club=club.name))
    return list(found.values())


def why_not_admitted(tournament: Tournament, player: Player | None) -> str:
    """In words for that player. Empty if they may enter."""
    state = tournament.admissions.filter(player=player).values_list("state", flat=True).first()
    if state == Admission.State.DISQUALIFIED:
        return _("You are disqualified from this tournament.")
    if state is None and tournament.is_restricted:
        return _("This tournament is for members whom its organisers have chosen.")
    return ""


def is_open_to(tournament: Tournament, player: Player | None, now: datetime) -> bool:
    """Whether its invitation still holds for that player."""
    can_join = tournament.takes_latecomers(now) and not tournament.entries.filter(player=player)
    return (tournament.status == Tournament.Status.WAITING or can_join) and not why_not_admitted(tournament, player)


def choose(tournament: Tournament, players: Collection[Player]) -> None:
    """In place of those chosen before. Whoever is disqualified stays so. Needs the tournament's lock."""
    tournament.admissions.filter(state=Admission.State.CHOSEN).exclude(player__in=players).delete()
    rows = [Admission(tournament=tournament, player=player) for player in players]
    Admission.objects.bulk_create(rows, batch_size=200, ignore_conflicts=True)


def chosen(tournament: Tournament) -> QuerySet[Player]:
    return Player.objects.filter(admissions__tournament=tournament, admissions__state=Admission.State.CHOSEN)


def invited(tournament: Tournament) -> QuerySet[Player]:
    """Those who get its invitation."""
    return chosen(tournament) if tournament.is_restricted else tournament.club.players(*MEMBERS)


def disqualified(tournament: Tournament) -> QuerySet[Player]:
    return Player.objects.filter(admissions__tournament=tournament, admissions__state=Admission.State.DISQUALIFIED)
