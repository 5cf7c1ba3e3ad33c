"""What an organiser decides between the rounds at real tables. Those concerned are in the room, so no mail says it."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Refused
from games.players.models import Player
from tournaments import scores
from tournaments.actions import calendar, entries, opening, results, stepping
from tournaments.actions.locking import (
    check_has_no_line_ups,
    check_is_at_tables,
    check_is_not_over,
    lock,
    lock_as_organiser,
)
from tournaments.clubs.matching import UNATTENDED, MatchPolicy
from tournaments.clubs.offline import add_offline_member
from tournaments.models import MEMBERS, Round, Tournament


def could_come(tournament: Tournament) -> QuerySet[Player]:
    return tournament.club.players(*MEMBERS)


@transaction.atomic
def take_attendance(
    tournament_id: int,
    organiser: Player,
    round_number: int,
    present: Collection[Player],
    newcomer: str = "",
    policy: MatchPolicy = UNATTENDED,
) -> None:
    """Exactly these members play this round. Who is missing is withdrawn, and keeps their points if they come back.

    `newcomer` is the name of someone who plays too, and becomes a member without an address unless `policy`
    identifies them as a member.
    """
    tournament = _lock_before_round(tournament_id, organiser, round_number)
    coming = {player.pk for player in present}
    if newcomer:
        coming.add(add_offline_member(tournament.club, organiser, newcomer, policy).pk)
    playing = {entry.player_id: entry for entry in tournament.entries.filter(is_withdrawn=False)}
    for player_id in playing.keys() - coming:
        entries.take_out(tournament, playing[player_id], timezone.now())
    for player in could_come(tournament).filter(pk__in=coming - playing.keys()).order_by("pk"):
        try:
            entries.admit(tournament, player)
        except Refused as refusal:
            raise Conflict(refusal.code, f"{player.get_full_name()}: {refusal.message}") from refusal


@transaction.atomic
def pair_round(tournament_id: int, organiser: Player, round_number: int) -> None:
    """The first starts the tournament, however small its field is: more may come later."""
    tournament = _lock_before_round(tournament_id, organiser, round_number)
    if tournament.entries.filter(is_withdrawn=False).count() < 2:
        raise Conflict("too_few_players", _("Tick at least two players."))
    if tournament.status == Tournament.Status.WAITING:
        opening.start(tournament.pk, organiser, allow_repeats=True)
    stepping.pair_now(lock(tournament.pk), timezone.now())


@transaction.atomic
def unpair_round(tournament_id: int, organiser: Player, round_number: int) -> None:
    """For a wrong tick, or someone who comes in just too late. Without round 1, the tournament has not started."""
    tournament = _lock(tournament_id, organiser)
    round_ = tournament.rounds.filter(number=round_number, state=Round.State.PLAYING).first()
    if round_ is None or round_.tables.exclude(recorded_at=None).exists():
        raise Conflict("has_results", _("Pairings can be taken back only until their first result is in."))
    round_.sittings.all().delete()
    round_.tables.all().delete()
    round_.state, round_.started_at, round_.credited_until = Round.State.PLANNED, None, None
    round_.save()
    tournament.log.filter(act="relaxed", facts__round=round_number).delete()
    tournament.log.create(act="unpaired", organiser=organiser, facts={"round": round_number})
    tournament.current_round -= 1
    if tournament.current_round == 0:
        tournament.status = Tournament.Status.WAITING
        tournament.standings.all().delete()
        tournament.entries.filter(is_withdrawn=True).delete()
        tournament.entries.update(number=None)
    tournament.save()
    scores.store(tournament)


@transaction.atomic
def end_before(tournament_id: int, organiser: Player, round_number: int) -> None:
    """When the evening is over before its rounds are. The standings so far become final."""
    tournament = _lock_before_round(tournament_id, organiser, round_number)
    if tournament.current_round == 0:
        raise Conflict("not_started", _("This tournament has not started."))
    tournament.log.create(act="shortened", organiser=organiser, facts={"rounds": tournament.current_round})
    results.finish(tournament, timezone.now())


def _lock(tournament_id: int, organiser: Player) -> Tournament:
    tournament = lock_as_organiser(tournament_id, organiser)
    check_is_at_tables(tournament)
    check_has_no_line_ups(tournament)
    check_is_not_over(tournament)
    return tournament


def _lock_before_round(tournament_id: int, organiser: Player, round_number: int) -> Tournament:
    """A page names the round that it was drawn for, because a second organiser may have been faster."""
    tournament = _lock(tournament_id, organiser)
    if round_number <= tournament.current_round:
        raise Conflict("already_paired", _("Round {round} has already been paired.").format(round=round_number))
    following = calendar.next_round(tournament)
    if not following or following.number != round_number or tournament.rounds.filter(state=Round.State.PLAYING):
        raise Conflict("results_missing", _("The round before still waits for results."))
    return tournament
