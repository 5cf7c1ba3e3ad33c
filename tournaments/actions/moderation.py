"""What staff can do to a club or a tournament. The admin checks who asks."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.lib.errors import Refused
from games.lib.locks import lock_in_order
from games.lib.text import one_line
from games.models import Game
from games.outbox.notices import queue
from tournaments.actions.locking import lock, stated
from tournaments.actions.opening import call_off
from tournaments.clubs.publicity import lock_with_tournaments, pass_on_to_games, pass_on_to_results
from tournaments.clubs.slugs import slugs_for
from tournaments.models import LONGEST_NAME, Club, Membership, Tournament
from tournaments.notices import clubs as notices
from tournaments.visibility import held_by


@transaction.atomic
def hide_club(club: Club, is_hidden: bool = True) -> None:
    lock_with_tournaments(club)
    Club.objects.filter(pk=club.pk).update(is_hidden=is_hidden)
    pass_on_to_results(club)


@transaction.atomic
def approve_club(club: Club, is_approved: bool = True) -> None:
    """All that the club has typed in is rated, or no longer, however long ago it was played."""
    lock_with_tournaments(club)
    Club.objects.filter(pk=club.pk).update(is_approved=is_approved)
    pass_on_to_results(club)


@transaction.atomic
def hide_tournament(tournament: Tournament, is_hidden: bool = True) -> None:
    rows = Tournament.objects.filter(pk=lock(tournament.pk).pk)
    rows.update(is_hidden=is_hidden)
    pass_on_to_games(rows)


@transaction.atomic
def rename_club(club: Club, name: str) -> None:
    """The slug changes too, because it spells the old name."""
    name, others = _clean_name(name), Club.objects.exclude(pk=club.pk)
    slug = next(slug for slug in slugs_for(name) if not others.filter(slug=slug).exists())
    Club.objects.filter(pk=club.pk).update(name=name, slug=slug)


@transaction.atomic
def rename_tournament(tournament: Tournament, name: str) -> None:
    name = _clean_name(name)
    Tournament.objects.filter(pk=tournament.pk).update(name=name)
    games = Game.objects.filter(tournament_table__round__tournament=tournament)
    lock_in_order(games)
    renamed = [Game(pk=pk, occasion=old | {"name": name}) for pk, old in games.values_list("pk", "occasion") if old]
    Game.objects.bulk_update(renamed, ["occasion"], batch_size=200)


@transaction.atomic
def close_club(club: Club, reason: str) -> None:
    """Hide `club`, cancel its tournaments and mail `reason` to its organisers. Nobody can join or organise it."""
    reason = stated(reason)
    lock_with_tournaments(club)
    Club.objects.filter(pk=club.pk).update(is_closed=True)
    pass_on_to_results(club)
    organisers = club.players(Membership.Role.ORGANISER)
    queue([notices.report_closure.row(organiser, club=club.pk, reason=reason) for organiser in organisers])
    running = [Tournament.Status.WAITING, Tournament.Status.PLAYING]
    unfinished = Tournament.objects.filter(held_by([club]), status__in=running)
    for tournament in unfinished:
        call_off(tournament, None, reason)


@transaction.atomic
def reopen_club(club: Club) -> None:
    lock_with_tournaments(club)
    Club.objects.filter(pk=club.pk).update(is_closed=False)
    pass_on_to_results(club)


@transaction.atomic
def close_tournament(tournament: Tournament, reason: str) -> None:
    call_off(lock(tournament.pk), None, reason)


def _clean_name(typed: str) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused("bad_name", _("A name has 1 to {limit} characters.").format(limit=LONGEST_NAME))
    return name
