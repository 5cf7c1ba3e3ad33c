"""What a tournament's page tells its reader about their own part in it."""

from dataclasses import dataclass

from games.models import Game
from games.players.models import Player
from games.views import listing
from tournaments.entrants import Outcome
from tournaments.models import Entry, Round, Tournament


@dataclass(frozen=True)
class OwnPart:
    entry: Entry
    games: list[listing.Row]
    """Those of the current rounds."""
    byes: list[Round]
    """Those asked for that can still be taken back."""
    bye_choices: list[Round]


def own_part(tournament: Tournament, rounds: list[Round], viewer: Player | None) -> OwnPart | None:
    entry = tournament.entries.filter(player=viewer).first() if viewer else None
    if entry is None:
        return None
    current = (
        entry.sittings.all()
        if tournament.all_at_once
        else entry.sittings.filter(round__number=tournament.current_round)
    )
    games = listing.rows(Game.objects.filter(tournament_table__sittings__in=current), viewer)
    taken = set(entry.sittings.filter(outcome=Outcome.HALF_BYE).values_list("round", flat=True))
    to_come = [round_ for round_ in rounds if round_.state == Round.State.PLANNED]
    free = [round_ for round_ in to_come[:-1] if round_.pk not in taken]
    byes = [round_ for round_ in to_come if round_.pk in taken]
    return OwnPart(entry, games, byes, free if len(taken) < tournament.most_byes else [])
