"""The organisers' acts that could favour one club. One club proposes, and the other's word does it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib.errors import Conflict, Refused
from games.lib.limits.rates import DAY, Rate
from games.players.models import Player
from tournaments import actions
from tournaments.actions.locking import lock, stated
from tournaments.actions.organising import LONGEST_DELAY
from tournaments.matches import notices
from tournaments.matches.models import Match, Proposal
from tournaments.matches.visibility import check_runs_side, find_match
from tournaments.models import Membership, Table, Tournament
from tournaments.notices import parts

Act = Proposal.Act

PROPOSAL_LIFE = timedelta(days=7)
PROPOSALS = Rate("proposals of one club in a match", 10, DAY)
RESULTS: dict[str, tuple[int | None, int | None]] = {
    Act.HOME_WINS: (1, 2),
    Act.DRAW: (1, 1),
    Act.AWAY_WINS: (2, 1),
    Act.VOID: (None, None),
}
"""The places of the home club's player and of the other."""


def on_offer(tournament: Tournament) -> list[str]:
    """At real tables either club types in the totals, in sight of the other."""
    is_playing = tournament.status == Tournament.Status.PLAYING
    has_results = tournament.is_by_post and tournament.status != Tournament.Status.CANCELLED
    clocks = Act.RESUME if tournament.is_paused(timezone.now()) else Act.PAUSE
    return [
        *(RESULTS if has_results else ()),
        *([clocks] if is_playing and tournament.is_by_post else ()),
        *([Act.CANCEL] if is_playing else ()),
    ]


def open_proposals(match: Match) -> QuerySet[Proposal]:
    organisers = Membership.objects.filter(role=Membership.Role.ORGANISER)
    still_speaks = Exists(organisers.filter(club=OuterRef("club"), player=OuterRef("organiser")))
    return match.proposals.filter(still_speaks, lapses_at__gt=timezone.now()).select_related("club", "organiser")


@transaction.atomic
def propose(match_id: int, organiser: Player, club_slug: str, act: str, reason: str, number: int | None = None) -> None:
    """It replaces the club's earlier one. `number` is the board of a result, or the days of a pause."""
    match = find_match(match_id, organiser)
    club = check_runs_side(match, organiser, club_slug)
    if match.tournament_id is None or act not in on_offer(lock(match.tournament_id)):
        raise Conflict("not_on_offer", _("That cannot be done in this match now."))
    most = match.boards if act in RESULTS else LONGEST_DELAY.days if act == Act.PAUSE else None
    if most and not 1 <= (number or 0) <= most:
        raise Refused("bad_number", _("Give a number from 1 to {most}.").format(most=most))
    if not PROPOSALS.allows((match.pk, club.pk)):
        sentence = _("A club can make {count} proposals a day.").format(count=PROPOSALS.most)
        raise PROPOSALS.refusal((match.pk, club.pk), sentence)
    match.proposals.filter(club=club).delete()
    proposal = match.proposals.create(
        club=club,
        organiser=organiser,
        act=act,
        number=most and number,
        reason=stated(reason),
        lapses_at=timezone.now() + PROPOSAL_LIFE,
    )
    notices.to_organisers(notices.proposed, match, match.opponent_of(club), proposal=proposal.pk)


@transaction.atomic
def answer(match_id: int, organiser: Player, proposal_id: int, agrees: bool) -> None:
    """For the other club's organisers."""
    match = find_match(match_id, organiser)
    tournament = lock(match.tournament_id) if match.tournament_id else None
    proposal = next((each for each in open_proposals(match) if each.pk == proposal_id), None)
    if tournament is None or proposal is None or (agrees and proposal.act not in on_offer(tournament)):
        raise Conflict("no_proposal", _("That proposal is no longer open."))
    check_runs_side(match, organiser, match.opponent_of(proposal.club).slug)
    proposal.delete()
    if agrees:
        _carry_out(proposal, tournament)
        tournament.log.create(act="agreed", organiser=organiser)
    facts = {"act": proposal.act, "number": proposal.number, "agrees": agrees}
    notices.to_organisers(notices.answered, match, proposal.club, **facts)


def forget_lapsed(now: datetime) -> None:
    if (lapsed := Proposal.objects.filter(lapses_at__lte=now)).exists():
        lapsed.delete()


def _carry_out(proposal: Proposal, tournament: Tournament) -> None:
    organiser, reason = proposal.organiser, proposal.reason
    if proposal.act == Act.CANCEL:
        actions.cancel(tournament.pk, organiser, reason, is_agreed=True)
    elif proposal.act == Act.PAUSE:
        actions.pause(tournament.pk, organiser, (proposal.number or 0) * DAY, reason, is_agreed=True)
    elif proposal.act == Act.RESUME:
        actions.resume(tournament.pk, organiser, reason, is_agreed=True)
    else:
        table = Table.objects.get(round__tournament=tournament, number=proposal.number or 0)
        assert table.game_id is not None
        places = [RESULTS[proposal.act][sitting.entry.is_guest] for sitting in table.sittings.order_by("seat")]
        actions.correct(tournament.pk, organiser, table.game_id, places, reason, is_agreed=True)
        if tournament.status == Tournament.Status.FINISHED:
            parts.send(notices.result, tournament, parts.followers_of(tournament))
