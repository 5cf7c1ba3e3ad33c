"""The friends who type in the moves of entrants with no address.

In one tournament, a mailbox gets the hands of one entrant and never of another. That keeps two hands of one deal apart,
at one table and across duplicate tables, however the pairings fall.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils.translation import gettext as _

from games import actions as game_actions
from games.lib.errors import Conflict, Refused
from games.lib.locks import lock_in_order
from games.lib.text import one_line
from games.models import Game
from games.players.handles import handle_key
from games.players.models import Player
from games.players.sharing import households
from tournaments.actions.locking import check_is_not_over, check_runs_club, lock, lock_as_organiser
from tournaments.admission import members_named
from tournaments.models import MEMBERS, Entry, Friend, Membership, Tournament
from tournaments.notices import friends as notices
from tournaments.notices.parts import send


@transaction.atomic
def name_friend(tournament_id: int, organiser: Player, entrant: str, friend: str) -> None:
    """By their player names. The friend takes over from any other at once, in the running game too."""
    tournament = lock_as_organiser(tournament_id, organiser)
    entry = _entry_named(tournament, entrant)
    check_runs_club(tournament.club_of(entry), organiser)
    (player,) = members_named(tournament.club_of(entry), [friend])
    if entry.friends.filter(player=player, is_current=True).exists():
        return
    _check_may_see_hands(tournament, entry, player)
    if earlier := entry.friends.filter(is_current=True).first():
        _close(tournament, earlier)
    entry.friends.update_or_create(tournament=tournament, player=player, defaults={"is_current": True})
    facts = {"one": entry.player.username, "other": player.username}
    tournament.log.create(act="friend_named", organiser=organiser, facts=facts)
    send(notices.named, tournament, [player], player=entry.player_id)
    _seat(entry, player)


def keep_friend(tournament: Tournament, entry: Entry, player: Player) -> None:
    """One from an earlier tournament goes on in a new one, if they still may. Otherwise its start asks for another."""
    if tournament.club.role_of(player) not in MEMBERS or not player.is_active:
        return
    with suppress(Refused):
        _check_may_see_hands(tournament, entry, player)
        entry.friends.create(tournament=tournament, player=player)
        tournament.log.create(act="friend_named", facts={"one": entry.player.username, "other": player.username})
        send(notices.named, tournament, [player], player=entry.player_id)


@transaction.atomic
def drop_friend(tournament_id: int, organiser: Player, entrant: str) -> None:
    tournament = lock_as_organiser(tournament_id, organiser)
    entry = _entry_named(tournament, entrant)
    check_runs_club(tournament.club_of(entry), organiser)
    if friend := entry.friends.filter(is_current=True).first():
        _end(tournament, friend, organiser)


@transaction.atomic
def step_down(tournament_id: int, player: Player) -> None:
    """On the friend's own word. Twice is the same as once."""
    tournament = lock(tournament_id)
    check_is_not_over(tournament)
    if friend := tournament.friends.filter(player=player, is_current=True).first():
        _end(tournament, friend)


def release_friends(now: datetime) -> None:
    """Of those who have left the club or lost their account, and those whose entrant has claimed or lost theirs."""
    for tournament_id in set(_lapsed().values_list("tournament", flat=True)):
        with transaction.atomic():
            tournament = lock(tournament_id)
            friends = list(_lapsed().filter(tournament=tournament))
            lock_in_order(_running_games([friend.entry_id for friend in friends]))
            for friend in friends:
                _end(tournament, friend)


def friends_at_tables(tournament: Tournament, entries: Iterable[Entry]) -> dict[int, Player]:
    """By the entrant's player id, for a round that starts. The organisers hear of each entrant who lacks one."""
    friends = {}
    for entry in (entry for entry in entries if entry.player.is_offline):
        if friend := entry.friends.filter(is_current=True).first():
            friends[entry.player_id] = friend.player
        else:
            ask_for_friend(tournament, entry.player)
    return friends


def ask_for_friend(tournament: Tournament, player: Player) -> None:
    club = tournament.clubs[tournament.entries.filter(player=player, is_guest=True).exists()]
    send(notices.needed, tournament, club.players(Membership.Role.ORGANISER), player=player.pk)


def check_is_no_friend(tournament: Tournament, player: Player) -> None:
    """For someone who is about to enter."""
    friends = [friend.player for friend in tournament.friends.select_related("player")]
    if friends and (player in friends or _mate_among(friends, player)):
        sentence = _("{name} cannot enter, because another entrant's hands in this tournament go to their mailbox.")
        raise Conflict("is_friend", sentence.format(name=player.username))


def _entry_named(tournament: Tournament, name: str) -> Entry:
    check_is_not_over(tournament)
    if not tournament.is_by_post:
        raise Refused("no_friend_needed", _("At real tables everyone plays for themselves."))
    offline_entries = tournament.entries.filter(player__kind=Player.Kind.OFFLINE, player__is_active=True)
    entry = offline_entries.filter(player__handle_key=handle_key(one_line(name))).first()
    if entry is None:
        raise Refused("no_friend_needed", _("Only an entrant who has no address gets a friend."))
    return entry


def _check_may_see_hands(tournament: Tournament, entry: Entry, player: Player) -> None:
    if not player.mail_address:
        raise Refused("no_address", _("{name} has no e-mail address.").format(name=player.username))
    entrants = list(Player.objects.filter(entries__tournament=tournament))
    others = [friend.player for friend in tournament.friends.exclude(entry=entry).select_related("player")]
    if player in entrants:
        sentence = _("{name} has entered this tournament, and so may see nobody else's hand.")
    elif player in others:
        sentence = _("{name} has been named for another entrant of this tournament, and may not see a second hand.")
    elif _mate_among([*entrants, *others], player):
        sentence = _("{name} shares a mailbox with an entrant or with another entrant's friend.")
    else:
        return
    raise Conflict("sees_two_hands", sentence.format(name=player.username))


def _mate_among(others: list[Player], player: Player) -> bool:
    return any(player in household for household in households([player, *others]))


def _end(tournament: Tournament, friend: Friend, organiser: Player | None = None) -> None:
    entry = friend.entry
    _close(tournament, friend)
    facts = {"one": entry.player.username, "other": friend.player.username}
    tournament.log.create(act="friend_ended", organiser=organiser, facts=facts)
    _seat(entry, None)
    if organiser is None:
        ask_for_friend(tournament, entry.player)


def _close(tournament: Tournament, friend: Friend) -> None:
    """Before the start there was no hand to see, so the friend is free to enter."""
    send(notices.released, tournament, [friend.player], player=friend.entry.player_id)
    if tournament.status == Tournament.Status.WAITING:
        friend.delete()
    else:
        friend.is_current = False
        friend.save(update_fields=["is_current"])


def _seat(entry: Entry, friend: Player | None) -> None:
    for game in _running_games([entry.pk]):
        # A claim has freed the seat already.
        if (seat := game.seat_of(entry.player)) and seat.friend != friend:
            game_actions.set_friend(game.pk, entry.player, friend)


def _running_games(entry_ids: list[int]) -> QuerySet[Game]:
    games = Game.objects.filter(status=Game.Status.PLAYING, tournament_table__sittings__entry__in=entry_ids)
    return games.order_by("pk")


def _lapsed() -> QuerySet[Friend]:
    is_member = Membership.objects.filter(
        club=OuterRef("club_id"), player=OuterRef("player"), role__in=MEMBERS, player__is_active=True
    )
    club = Case(When(entry__is_guest=True, then="tournament__guest_club"), default="tournament__club")
    running = (Tournament.Status.WAITING, Tournament.Status.PLAYING)
    current = Friend.objects.filter(is_current=True, tournament__status__in=running)
    return current.annotate(club_id=club).filter(~Exists(is_member) | ~Q(entry__player__kind=Player.Kind.OFFLINE))
