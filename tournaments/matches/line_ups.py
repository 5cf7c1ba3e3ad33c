"""Naming a line-up, and the start that follows from the second."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.history.ratings.reading import ratings_of
from games.lib.errors import Refused
from games.lib.limits.rates import DAY, Rate
from games.lib.locks import lock_in_order
from games.lib.text import one_line
from games.players.handles import handle_key
from games.players.models import Player
from tournaments.actions import calendar, seating
from tournaments.admission import members_named
from tournaments.clubs.actions import check_is_not_closed
from tournaments.formats import Field
from tournaments.formats.boards import starting_number
from tournaments.matches import notices
from tournaments.matches.challenges import check_is_waiting, lock, lock_for_side
from tournaments.matches.models import Match, Nomination
from tournaments.matches.terms import new_tournament
from tournaments.models import MEMBERS, Club, Entry, Membership, Tournament
from tournaments.notices import parts
from tournaments.scores import ledger

LINE_UPS = Rate("line-ups of one club for a match", 20, DAY)


@transaction.atomic
def name_line_up(
    match_id: int, organiser: Player, club_slug: str, names: Sequence[str], received_at: datetime | None = None
) -> Match:
    """By player names, in board order. It replaces the club's earlier one, and accepts the challenge."""
    match, club = lock_for_side(match_id, organiser, club_slug)
    if _has_started_with(match, club, names):
        return match
    check_is_waiting(match, received_at or timezone.now())
    # Who is a member, and whether the games are public, must hold until the start is saved.
    lock_in_order(Club.objects.filter(pk__in=[match.home_id, match.away_id]))
    match.refresh_from_db()
    check_is_not_closed(match.opponent_of(club))
    _drop_stale(match)
    players = _checked(match, club, names)
    if players == match.line_up(club):
        return match
    if not LINE_UPS.allows((match.pk, club.pk)):
        sentence = _("A line-up can be changed {count} times a day.").format(count=LINE_UPS.most)
        raise LINE_UPS.refusal((match.pk, club.pk), sentence)
    match.nominations.filter(club=club).delete()
    Nomination.objects.bulk_create(
        Nomination(match=match, club=club, board=board, player=player) for board, player in enumerate(players, 1)
    )
    if match.line_up(match.opponent_of(club)):
        _start(match, timezone.now())
    return match


def drop_stale_line_ups(now: datetime) -> None:
    for match_id in set(_of_former_members().values_list("match", flat=True)):
        with transaction.atomic():
            _drop_stale(lock(match_id))


def _has_started_with(match: Match, club: Club, names: Sequence[str]) -> bool:
    entries = Entry.objects.filter(tournament__match=match, is_guest=club == match.away).order_by("number")
    playing = list(entries.values_list("player__handle_key", flat=True))
    return bool(playing) and playing == [handle_key(one_line(name)) for name in names]


def _checked(match: Match, club: Club, names: Sequence[str]) -> list[Player]:
    if len(names) != match.boards:
        sentence = _("Name one player for each board. Boards: {boards}. Names given: {count}.")
        raise Refused("wrong_count", sentence.format(boards=match.boards, count=len(names)))
    members = {player.handle_key: player for player in members_named(club, names)}
    players = [members[handle_key(one_line(name))] for name in names]
    others = match.line_up(match.opponent_of(club))
    for player in players:
        if players.count(player) > 1:
            raise Refused("named_twice", _("{name} can play at only one board.").format(name=player.introduction))
        if player in others:
            sentence = _("{name} belongs to both clubs, and cannot play for both. Name someone else.")
            raise Refused("plays_for_both", sentence.format(name=player.introduction))
    return players


def _of_former_members() -> QuerySet[Nomination]:
    members = Membership.objects.filter(role__in=MEMBERS, player__is_active=True)
    return Nomination.objects.exclude(Exists(members.filter(club=OuterRef("club"), player=OuterRef("player"))))


def _drop_stale(match: Match) -> None:
    """Needs the match's lock."""
    for club in match.clubs:
        if _of_former_members().filter(match=match, club=club).exists():
            match.nominations.filter(club=club).delete()
            notices.to_organisers(notices.line_up_wanted, match, club, why="member_left")


def _start(match: Match, now: datetime) -> None:
    """Needs the locks of the match and both clubs."""
    tournament = new_tournament(match, now)
    tournament.status = Tournament.Status.PLAYING
    tournament.save()
    match.tournament, match.lapses_at = tournament, None
    match.save()
    _enter_line_ups(match, tournament)
    calendar.lay_out(tournament, match.meets_at or now, 1)
    tournament.log.create(act="lined_up")
    draw = tournament.format.pair(Field(ledger.entrants(tournament, 0), {}, 1, 1, 2), lambda job: job())
    seating.seat(tournament, tournament.rounds.get(), draw.pairing, draw.byes, now)
    # By post, the players' own mails have gone ahead of their first turns.
    told = set(parts.entrants_of(tournament)) if tournament.is_by_post else set()
    parts.send(notices.begins, tournament, set(parts.followers_of(tournament)) - told)


def _enter_line_ups(match: Match, tournament: Tournament) -> None:
    nominations = list(match.nominations.all())
    ratings = ratings_of((each.player_id for each in nominations), match.rules_name)
    Entry.objects.bulk_create(
        Entry(
            tournament=tournament,
            player_id=each.player_id,
            is_guest=each.club_id == match.away_id,
            number=starting_number(each.board, is_guest=each.club_id == match.away_id),
            rating=ratings[each.player_id].value if each.player_id in ratings else 0,
        )
        for each in nominations
    )
    match.nominations.all().delete()
