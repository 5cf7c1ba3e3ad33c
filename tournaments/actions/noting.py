"""Attaching a noted game to a typed result, and removing it."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.history.archive.models import ImportedGame
from games.lib.errors import Conflict
from games.players.models import Player
from tournaments.actions.locking import lock_as_organiser
from tournaments.clubs import actions as clubs
from tournaments.clubs import noted_games, single_games
from tournaments.clubs.noted_games import Result
from tournaments.entrants import Outcome
from tournaments.models import SingleGame, Table


@transaction.atomic
def attach_noted_game(result: Result, organiser: Player, noted: ImportedGame) -> None:
    noted_games.attach(_locked(result, organiser), noted)


@transaction.atomic
def remove_noted_game(result: Result, organiser: Player) -> None:
    noted_games.detach(_locked(result, organiser))


def check_was_played(table: Table) -> None:
    if table.game_id or not table.sittings.filter(outcome=Outcome.PLAYED).exists():
        raise Conflict("no_result", _("A noted game needs a result that was typed in. This table has none."))


def _locked(result: Result, organiser: Player) -> Result:
    """As it is under the lock."""
    if isinstance(result, SingleGame):
        clubs.check_organiser(clubs.lock(result.club), organiser)
        return single_games.find_single_game(result.club, result.pk)
    lock_as_organiser(result.round.tournament_id, organiser)
    check_was_played(result)
    return Table.objects.get(pk=result.pk)
