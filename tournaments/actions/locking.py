"""Every action takes the tournament's row lock first, and only then any game's."""

from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Forbidden, Refused
from games.lib.text import paragraphs
from games.players.models import Player
from tournaments.clubs.actions import check_organiser
from tournaments.models import LONGEST_REASON, Club, Tournament
from tournaments.scores.ledger import find_tournament
from tournaments.visibility import find_tournament as find_visible


def lock(tournament_id: int) -> Tournament:
    return Tournament.objects.select_for_update(no_key=True).get(pk=find_tournament(tournament_id).pk)


def lock_as_organiser(tournament_id: int, player: Player) -> Tournament:
    tournament = lock(tournament_id)
    check_runs(tournament, player)
    return tournament


def check_runs(tournament: Tournament, player: Player | None) -> None:
    """A match is run by the organisers of both clubs."""
    if not tournament.guest_club_id:
        check_organiser(tournament.club, player)
    elif not any(club.is_run_by(player) and not club.is_closed for club in tournament.clubs):
        find_visible(tournament.pk, player)
        raise Forbidden("not_an_organiser", _("Only the organisers of the two clubs can do that."))


def check_runs_club(club: Club, player: Player) -> None:
    """For an organiser of a match, and an act that only one of its clubs may do."""
    if not club.is_run_by(player):
        raise Forbidden("not_an_organiser", _("Only the organisers of {club} can do that.").format(club=club.name))


def check_is_agreed(tournament: Tournament, is_agreed: bool) -> None:
    """For an act that could favour one club of a match."""
    if tournament.guest_club_id and not is_agreed:
        raise Forbidden("needs_both_clubs", _("In a match both clubs must agree to that. Propose it on its page."))


def check_has_no_line_ups(tournament: Tournament) -> None:
    """For whatever changes who plays."""
    if tournament.guest_club_id:
        sentence = _("The line-ups of a match do not change once it has started. Whoever cannot play resigns.")
        raise Conflict("lined_up", sentence)


def check_is_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Conflict("tournament_over", _("This tournament is over."))


def check_is_waiting(tournament: Tournament) -> None:
    if tournament.status != Tournament.Status.WAITING:
        raise Conflict("already_started", _("This tournament is past its start."))


def check_is_running(tournament: Tournament) -> None:
    check_is_not_over(tournament)
    if tournament.status == Tournament.Status.WAITING:
        raise Conflict("not_started", _("This tournament has not started."))


def check_is_by_post(tournament: Tournament) -> None:
    if not tournament.is_by_post:
        raise Conflict("at_real_tables", _("This tournament is played at real tables, and has no clocks."))


def check_is_at_tables(tournament: Tournament) -> None:
    if tournament.is_by_post:
        raise Conflict("by_post", _("This tournament is played by post. Its results come from its games."))


def stated(reason: str, limit: int = LONGEST_REASON) -> str:
    reason = "\n".join(paragraphs(reason))
    if not 0 < len(reason) <= limit:
        sentence = _("Write from 1 to {limit} characters. They go into the public log.")
        raise Refused("no_reason", sentence.format(limit=limit))
    return reason
