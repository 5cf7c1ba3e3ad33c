"""From a challenge to a game that has started, or never will."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import notices
from games.actions import flow
from games.actions.locking import lock, lock_for, lock_player
from games.actions.solos import close_solo
from games.actions.terms import Terms
from games.lib.errors import Conflict, Forbidden, Refused
from games.lib.limits.rates import DAY, Rate
from games.models import Game, Seat
from games.outbox.notices import queue
from games.players import guests
from games.players.accounts import clean_address
from games.players.admission import check_may_challenge_address
from games.players.models import Player
from games.players.typed import get_typed_name
from games.visibility import player_invited_by

INVITATION_LIFE = timedelta(days=7)
CHALLENGES = Rate("challenges", 200, DAY)
INVITATIONS_BY_ADDRESS = Rate("invitations by address", 20, DAY)
# A challenge that is accepted is given back, so people who want to play each other never meet these.
UNANSWERED_FROM_ONE = Rate("unanswered challenges from one player to another", 20, DAY)
UNANSWERED_FROM_ALL = Rate("unanswered challenges to a player", 100, DAY)


@transaction.atomic
def challenge(host: Player, opponents: Sequence[str], terms: Terms, open_seats: int = 0, *, host_seat: int = 0) -> Game:
    """Each opponent is a handle or an e-mail address. Anyone may take an open seat. Seat 0 opens the game."""
    now = timezone.now()
    game = terms.new_game(1 + len(opponents) + max(open_seats, 0))
    if open_seats > 0 and not terms.is_public:
        raise Refused("open_but_private", _("An open challenge must be public, or nobody could find it."))
    if not CHALLENGES.allows(host.pk):
        raise CHALLENGES.refusal(host.pk, _("You have made {count} challenges today.").format(count=CHALLENGES.most))
    seats = [_seat_for(name, host) for name in opponents]
    seats.insert(host_seat, Seat(player=host, has_accepted=True))
    if len({seat.player for seat in seats}) < len(seats):
        raise Refused("same_player", _("Name each opponent once, and not yourself."))
    for seat in seats:
        if seat.player and not seat.has_accepted:
            _count_challenge(host, seat.player, seat.invited_address or seat.player.username)
    seats += [Seat(was_open=True) for _number in range(open_seats)]

    game.host, game.expires_at = host, now + INVITATION_LIFE
    game.save()
    for number, seat in enumerate(seats):
        seat.game, seat.number, seat.bank = game, number, game.bank
    Seat.objects.bulk_create(seats)
    queue([notices.invitation.row(seat.player, game.pk) for seat in seats if seat.player and not seat.has_accepted])
    _start_if_full(game, host, now)
    return game


@transaction.atomic
def accept(game_id: int, player: Player, *, by_mail: bool = False, name: str = "") -> Game:
    """Takes the player's own seat, or else an open one. Twice is the same as once.

    A guest gets their account by it, under `name` if they have chosen one.
    """
    lock_player(player)
    game = lock_for(game_id, player)
    seat = game.seat_of(player)
    if seat and seat.has_accepted and game.status != Game.Status.CANCELLED:
        return game
    seat = seat or next((each for each in game.ordered_seats if each.player is None), None)
    if seat is None:
        raise Forbidden("not_invited", _("This game has no seat for you."))
    _check_is_waiting(game)
    if not seat.was_open:
        UNANSWERED_FROM_ONE.give_back((game.host_id, player.pk))
        UNANSWERED_FROM_ALL.give_back(player.pk)
    if seat.invited_address:
        guests.INVITATIONS_TO_AN_ADDRESS.give_back(seat.invited_address)
    seat.player, seat.has_accepted = guests.welcome(player, name or seat.invited_name), True
    seat.invited_address = seat.invited_name = ""
    seat.save()
    _start_if_full(game, None if by_mail else seat.player, timezone.now())
    if by_mail and game.status == Game.Status.WAITING:
        notices.seated.send(seat.player, game.pk)
    return game


@transaction.atomic
def decline(game_id: int, player: Player) -> Game:
    """Calls the game off. Someone who took an open seat only frees it again."""
    game = lock_for(game_id, player)
    seat = game.seat_of(player)
    if seat is None:
        raise Forbidden("not_invited", _("This game has no seat for you."))
    _check_is_waiting(game)
    if seat.was_open:
        seat.player, seat.has_accepted = None, False
        seat.save()
    else:
        why = "cancelled" if game.host_id == player.pk else "gave_up" if seat.has_accepted else "declined"
        _call_off(game, why, seat, timezone.now())
    return game


@transaction.atomic
def cancel(game_id: int, player: Player) -> Game:
    game = lock_for(game_id, player)
    if game.host_id != player.pk:
        raise Forbidden("not_the_host", _("Only the player who made the challenge can cancel it."))
    _check_is_waiting(game)
    _call_off(game, "cancelled", game.seat_of(player), timezone.now())
    return game


@transaction.atomic
def expire(game_id: int, now: datetime) -> None:
    game = lock(game_id)
    if game.expires_at is None or game.expires_at > now:
        return
    if game.is_solo:
        close_solo(game_id, now, is_quiet=True)
    else:
        _call_off(game, "expired", None, now)


def _seat_for(opponent: str, host: Player) -> Seat:
    if "@" in opponent:
        check_may_challenge_address(host)
        if not INVITATIONS_BY_ADDRESS.allows(host.pk):
            sentence = _("You can invite {count} addresses a day.")
            raise INVITATIONS_BY_ADDRESS.refusal(host.pk, sentence.format(count=INVITATIONS_BY_ADDRESS.most))
        address = clean_address(opponent)
        guests.count_invitation(address)
        name = guests.clean_invited_name(get_typed_name(opponent), address)
        return Seat(player=guests.invitee(opponent, host), invited_address=address, invited_name=name)
    player = player_invited_by(host, opponent)
    return Seat(player=player, has_accepted=player.is_bot)


def _count_challenge(host: Player, player: Player, name: str) -> None:
    if not UNANSWERED_FROM_ONE.allows((host.pk, player.pk)):
        sentence = _("{name} has not accepted {count} challenges that you made today.")
        raise UNANSWERED_FROM_ONE.refusal(
            (host.pk, player.pk), sentence.format(name=name, count=UNANSWERED_FROM_ONE.most)
        )
    if not UNANSWERED_FROM_ALL.allows(player.pk):
        raise UNANSWERED_FROM_ALL.refusal(player.pk, _("{name} has had enough challenges for today.").format(name=name))


def _check_is_waiting(game: Game) -> None:
    if game.status == Game.Status.CANCELLED:
        raise Conflict("cancelled", _("This game was called off."))
    if game.status != Game.Status.WAITING:
        raise Conflict("already_started", _("This game has already started."))


def _start_if_full(game: Game, watching: Player | None, now: datetime) -> None:
    """Tells those who do not see it start, and do not get the first turn's mail either."""
    if all(seat.has_accepted for seat in game.ordered_seats):
        flow.start(game, now)
        known = (watching, game.mover and game.mover.player)
        queue([notices.seated.row(player, game.pk) for player in game.people if player not in known])


def _call_off(game: Game, why: str, by: Seat | None, now: datetime) -> None:
    game.status, game.ended_at, game.expires_at = Game.Status.CANCELLED, now, None
    game.save()
    # A guest never asked for our mail, and gets no more of it.
    told = [player for player in game.people if not player.is_guest and (by is None or player != by.player)]
    queue([notices.called_off.row(player, game.pk, why=why, seat=by.number if by else 0) for player in told])
