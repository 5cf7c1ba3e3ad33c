"""The moves behind a typed result: an imported game that agrees with it, seen by whoever sees the result."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.length import length_in
from games.history.archive.imports import amend_import
from games.history.archive.models import ImportedGame
from games.history.archive.shelves import name_key
from games.lib.errors import Conflict, Refused
from games.players.models import Player
from tournaments.entrants import Outcome
from tournaments.models import SingleGame, SingleSeat, Table

Result = SingleGame | Table


@dataclass(frozen=True)
class Facts:
    rules_name: str
    length: str
    played_on: date
    totals: dict[Player, int | None]


def facts_of(result: Result) -> Facts:
    if isinstance(result, SingleGame):
        seats = result.seats.select_related("player")
        return Facts(result.rules_name, result.length, result.played_on, {seat.player: seat.total for seat in seats})
    sittings = result.sittings.filter(outcome=Outcome.PLAYED).select_related("entry__player").order_by("seat")
    totals = {sitting.entry.player: sitting.total for sitting in sittings}
    tournament = result.round.tournament
    return Facts(tournament.rules_name, length_in(tournament.options), timezone.localdate(result.recorded_at), totals)


def attach(result: Result, noted: ImportedGame) -> None:
    """Needs the lock of the result's club or tournament. The noted game's names become its players' handles."""
    if result.noted_game_id == noted.pk:
        return
    if result.noted_game_id:
        raise Conflict("has_noted_game", _("This result has a noted game already. Remove that first."))
    if SingleGame.objects.filter(noted_game=noted).exists() or Table.objects.filter(noted_game=noted).exists():
        raise Conflict("attached", _("This noted game belongs to another result."))
    _align(noted, facts_of(result))
    result.noted_game = noted
    result.save(update_fields=["noted_game"])


def detach(result: Result) -> None:
    """Deletes the noted game, which on its own would be open to everyone."""
    ImportedGame.objects.filter(pk=result.noted_game_id or 0).delete()


def follow_correction(result: Result) -> None:
    """Refuses a correction that the noted game contradicts."""
    if result.noted_game is None:
        return
    try:
        _align(result.noted_game, facts_of(result))
    except Refused as refusal:
        advice = _("To make this correction, first remove the noted game.")
        raise Conflict("has_noted_game", f"{refusal.message} {advice}") from None


def rename_player(player: Player, name: str) -> None:
    at_table = Q(tournament_table__in=Table.objects.filter(sittings__entry__player=player))
    in_single_game = Q(single_game__in=SingleSeat.objects.filter(player=player).values("game"))
    for noted in ImportedGame.objects.filter(at_table | in_single_game):
        amend_import(noted, [name if each == player.username else each for each in noted.players], noted.played_on)


def _align(noted: ImportedGame, facts: Facts) -> None:
    if (noted.rules_name, length_in(noted.written)) != (facts.rules_name, facts.length):
        raise Refused("wrong_rules", _("The noted game was played by other rules than this result."))
    players = [_called(name, list(facts.totals)) for name in noted.players]
    if len(players) != len(facts.totals) or set(players) != set(facts.totals):
        sentence = _("The noted game is between {noted}, but the result is between {names}.")
        names = ", ".join(player.username for player in facts.totals)
        raise Refused("wrong_players", sentence.format(noted=", ".join(noted.players), names=names))
    for player, total in zip(filter(None, players), noted.totals, strict=True):
        if total != facts.totals[player]:
            sentence = _("By the noted moves {name} has {noted} points, but by the result {total}.")
            raise Refused(
                "wrong_totals", sentence.format(name=player.introduction, noted=total, total=facts.totals[player])
            )
    amend_import(noted, [player.username for player in filter(None, players)], facts.played_on)


def _called(name: str, players: list[Player]) -> Player | None:
    """By handle, or else by a full name that only one of them has."""
    by_handle = [player for player in players if name_key(player.username) == name_key(name)]
    found = by_handle or [player for player in players if name_key(player.display_name) == name_key(name)]
    return found[0] if len(found) == 1 else None
