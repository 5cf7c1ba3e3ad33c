"""Entering, withdrawing and sitting out."""

from collections import Counter
from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games.history.ratings.reading import ratings_of
from games.lib.errors import Conflict, Forbidden, Refused
from games.lib.limits.rates import DAY, Rate
from games.players.models import Player
from games.players.zones import when
from tournaments import notices, scores
from tournaments.absences import rounds_away
from tournaments.actions import reviewing, seating
from tournaments.actions.friends import check_is_no_friend
from tournaments.actions.locking import check_has_no_line_ups, check_is_not_over, lock, lock_as_organiser
from tournaments.admission import members_named, why_not_admitted
from tournaments.clubs import actions as clubs
from tournaments.entrants import Outcome
from tournaments.models import Admission, Entry, Membership, Round, Sitting, Tournament

ENTRIES = Rate("entries of one player in a tournament", 10, DAY)
"""Of those that go into the log, and may send mail."""


@transaction.atomic
def enter(tournament_id: int, player: Player, received_at: datetime | None = None) -> Entry:
    """Also joins the club, if the player may. Someone who has withdrawn comes back. Twice is the same as once."""
    tournament = lock(tournament_id)
    check_is_not_over(tournament)
    check_has_no_line_ups(tournament)
    player = clubs.join(tournament.club, player, quietly=True)
    entry = tournament.entries.filter(player=player).first()
    if entry and not entry.is_withdrawn:
        return entry
    if refusal := why_not_admitted(tournament, player):
        raise Forbidden("not_admitted", refusal)
    if entry is None:
        _check_is_open(tournament, received_at or timezone.now())
    if tournament.status == Tournament.Status.PLAYING:
        _check_is_steady(tournament, player)
        tournament.log.create(act="came_back" if entry else "entered_late", facts={"name": player.username})
    return put_in(tournament, player, timezone.now())


@transaction.atomic
def enter_member(tournament_id: int, organiser: Player, name: str) -> Entry:
    """The member is told, and can withdraw. Neither the closing date nor a restriction binds the organiser."""
    tournament = lock_as_organiser(tournament_id, organiser)
    check_is_not_over(tournament)
    check_has_no_line_ups(tournament)
    (player,) = members_named(clubs.lock(tournament.club), [name])
    entry = tournament.entries.filter(player=player).first()
    if entry and not entry.is_withdrawn:
        return entry
    _check_is_steady(tournament, player)
    told = tournament.log.create(act="entered", organiser=organiser, facts={"name": player.username})
    notices.tell(told, {player} - {organiser})
    return admit(tournament, player)


def admit(tournament: Tournament, player: Player) -> Entry:
    """A member who is not in, on an organiser's word. Needs the tournament's lock."""
    entry = tournament.entries.filter(player=player).first()
    if tournament.admissions.filter(player=player, state=Admission.State.DISQUALIFIED).exists():
        raise Conflict("disqualified", _("{name} is disqualified from this tournament.").format(name=player.username))
    if entry is None and tournament.status == Tournament.Status.PLAYING:
        _check_is_open(tournament, timezone.now())
    if tournament.is_restricted:
        tournament.admissions.get_or_create(player=player)
    return put_in(tournament, player, timezone.now())


@transaction.atomic
def withdraw(tournament_id: int, player: Player) -> None:
    """From the rounds to come. A game that has begun goes on."""
    tournament = lock(tournament_id)
    check_is_not_over(tournament)
    check_has_no_line_ups(tournament)
    entry = entry_of(tournament, player)
    if tournament.status == Tournament.Status.PLAYING:
        tournament.log.create(act="withdrew", facts={"name": player.username})
    take_out(tournament, entry, timezone.now())


@transaction.atomic
def ask_for_bye(tournament_id: int, player: Player, round_number: int) -> None:
    """Sits a round out, for half a point. If a vacation covers that round, the bye goes when the vacation does."""
    tournament = lock(tournament_id)
    entry, round_ = entry_of(tournament, player), _round_to_come(tournament, round_number)
    if round_number == tournament.rounds.count():
        raise Refused("last_round", _("There are no byes in the last round."))
    if entry.sittings.filter(outcome=Outcome.HALF_BYE).exclude(round=round_).count() >= tournament.most_byes:
        sentence = _("You have no bye left: this tournament allows {count}.")
        raise Refused("no_bye_left", sentence.format(count=tournament.most_byes))
    if not entry.sittings.filter(round=round_, outcome=Outcome.HALF_BYE).exists():
        bye = {"outcome": Outcome.HALF_BYE, "is_away": round_ in rounds_away(entry, timezone.now())}
        entry.sittings.update_or_create(round=round_, defaults=bye)


@transaction.atomic
def take_back_bye(tournament_id: int, player: Player, round_number: int) -> None:
    tournament = lock(tournament_id)
    entry_of(tournament, player).sittings.filter(round=_round_to_come(tournament, round_number)).delete()


def drop_void_byes(tournament: Tournament, rounds: int) -> None:
    """Those that the terms do not allow in so many rounds. Their players are told. Call it before rounds are cut."""
    kept: Counter[int] = Counter()
    byes = Sitting.objects.filter(round__tournament=tournament, outcome=Outcome.HALF_BYE)
    for bye in byes.select_related("round", "entry__player").order_by("round__number"):
        if bye.round.number < rounds and kept[bye.entry_id] < tournament.most_byes:
            kept[bye.entry_id] += 1
            continue
        facts = {"name": bye.entry.player.username, "round": bye.round.number}
        notices.tell(tournament.log.create(act="bye_dropped", facts=facts), [bye.entry.player])
        bye.delete()


def entry_of(tournament: Tournament, player: Player) -> Entry:
    entry = tournament.entries.filter(player=player, is_withdrawn=False).first()
    if entry is None:
        raise Conflict("not_entered", _("{name} is not in this tournament.").format(name=player.username))
    return entry


def put_in(tournament: Tournament, player: Player, now: datetime) -> Entry:
    """For a player who is not in, and may enter."""
    check_is_no_friend(tournament, player)
    _check_has_room(tournament)
    entry, _is_new = tournament.entries.update_or_create(player=player, defaults={"is_withdrawn": False})
    if tournament.status == Tournament.Status.PLAYING:
        give_numbers(tournament)
        entry.refresh_from_db()
        reviewing.add(tournament, entry, now)
        if tournament.format.is_self_paced:
            seating.seat_latecomer(tournament, entry, now)
    return entry


def take_out(tournament: Tournament, entry: Entry, now: datetime) -> None:
    if tournament.status == Tournament.Status.WAITING:
        entry.delete()
        return
    entry.is_withdrawn = True
    entry.save()
    reviewing.drop(tournament, entry, now)
    Sitting.objects.filter(entry=entry, round__state=Round.State.PLANNED).delete()


def give_numbers(tournament: Tournament) -> None:
    """To those who have none, after those who do: by rating, the unrated last, and then by order of entry."""
    last = tournament.entries.aggregate(last=Max("number"))["last"] or 0
    entries = list(tournament.entries.filter(number=None))
    ratings = ratings_of((entry.player_id for entry in entries), tournament.rules_name)
    for entry in entries:
        entry.rating = ratings[entry.player_id].value if entry.player_id in ratings else 0
    for number, entry in enumerate(sorted(entries, key=lambda entry: -entry.rating), last + 1):
        entry.number = number
    Entry.objects.bulk_update(entries, ["number", "rating"], batch_size=200)
    scores.store_around(tournament, range(last + 1, last + 1 + len(entries)))


def first_open_round(tournament: Tournament) -> Round | None:
    """The round in which someone who enters now begins."""
    return tournament.rounds.filter(state__in=[Round.State.PLANNED, Round.State.REVIEW]).first()


def why_no_entry(tournament: Tournament, player: Player | None, at: datetime) -> str:
    """What `enter` would answer someone who is not in, so that nothing offers it in vain. Empty if they can enter."""
    if player and tournament.club.role_of(player) == Membership.Role.BANNED:
        return _("The organisers of {club} have banned you.").format(club=tournament.club.name)
    try:
        check_is_not_over(tournament)
        if not (player and tournament.entries.filter(player=player).exists()):
            _check_is_open(tournament, at)
        _check_has_room(tournament)
    except Refused as refusal:
        return refusal.message
    return why_not_admitted(tournament, player) if player else ""


def _check_has_room(tournament: Tournament) -> None:
    if tournament.entries.filter(is_withdrawn=False).count() >= tournament.most_entries:
        raise Conflict("full", _("All {count} places are taken.").format(count=tournament.most_entries))


def _check_is_steady(tournament: Tournament, player: Player) -> None:
    if not ENTRIES.allows((tournament.pk, player.pk)):
        sentence = _("{name} has been entered {count} times today.").format(name=player.username, count=ENTRIES.most)
        raise ENTRIES.refusal((tournament.pk, player.pk), sentence)


def _check_is_open(tournament: Tournament, at: datetime) -> None:
    if tournament.status == Tournament.Status.WAITING:
        if tournament.entries_close_at and at > tournament.entries_close_at:
            raise Conflict("closed", _("Entries closed on {date}.").format(date=when(tournament.entries_close_at)))
        return
    if tournament.takes_latecomers(at):
        return
    round_ = first_open_round(tournament)
    if round_ is None or round_.number > tournament.last_entry_round or tournament.last_entry_round == 1:
        raise Conflict("closed", _("It is too late to enter this tournament."))


def _round_to_come(tournament: Tournament, number: int) -> Round:
    check_is_not_over(tournament)
    round_ = next((round_ for round_ in tournament.rounds.all() if round_.number == number), None)
    if round_ is None:
        raise Refused("no_such_round", _("This tournament has no round {round}.").format(round=number))
    if round_.state != Round.State.PLANNED:
        raise Conflict("already_paired", _("Round {round} has already been paired.").format(round=number))
    return round_
