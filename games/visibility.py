"""What a given viewer may see of a game. Pages, mails, the API, exports and bots get only this."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from games import hooks
from games.bots import BOTS
from games.engine.pieces import Hand, Laid, Move
from games.engine.position import Position, Rules, Score, SeatView
from games.engine.record import Record, write_record
from games.engine.replay import replay
from games.engine.sheet import Sheet
from games.engine.shuffle import seed_hash
from games.lib.errors import Conflict, Forbidden, NotFound, Refused
from games.lib.text import one_line
from games.models import Game, Seat, games_numbered
from games.players.accounts import owner_of, player_named
from games.players.handles import handle_key
from games.players.models import Player
from games.players.unconfirmed import IS_UNCONFIRMED

LARGEST_ID = 2**63 - 1


@dataclass(frozen=True)
class SeatSight:
    number: int
    name: str
    """The handle. Empty for an open seat, an invited address, and an invitee who is hidden from the viewer."""
    label: str
    """What to call the seat, whoever is or is not in it."""
    display_name: str
    is_open: bool
    has_accepted: bool
    has_left: bool
    has_shown: bool
    bank: timedelta
    sheet: Sheet
    place: int | None


@dataclass(frozen=True)
class Sight:
    id: int
    rules: Rules
    status: str
    is_public: bool
    is_revealed: bool
    occasion: Mapping[str, Any] | None
    allowance: timedelta
    bank: timedelta
    seats: tuple[SeatSight, ...]
    own_seat: SeatSight | None
    is_host: bool
    to_move: SeatSight | None
    turn: int
    deadline: datetime | None
    expires_at: datetime | None
    seed_hash: str
    seed: str | None
    round: int
    """Counts from 1."""
    rounds: int
    layout: tuple[Laid, ...]
    bag: int | None
    """How many tiles are left to draw, in a game that has a bag and has started."""
    view: SeatView | None
    """For a player who is still in the game."""
    top_sheet: Sheet | None = None
    """In a solo, what the top moves have scored so far."""

    @property
    def is_solo(self) -> bool:
        return self.top_sheet is not None

    @property
    def hand(self) -> Hand | None:
        return self.view.hand if self.view else None

    @property
    def is_own_turn(self) -> bool:
        return self.view is not None and self.to_move == self.own_seat

    def legal_moves(self) -> list[Move]:
        return list(self._own_turn().legal_moves())

    def score(self, move: Move) -> Score:
        return self._own_turn().score(move)

    def _own_turn(self) -> SeatView:
        if self.view is None or not self.is_own_turn:
            raise Forbidden("not_your_turn", _("It is not your turn."))
        return self.view


def visible_games(viewer: Player | None) -> QuerySet[Game]:
    """The start of every list, count and export."""
    is_visible = Q(is_public=True, is_sealed=False)
    if viewer is not None:
        is_visible |= Q(Exists(Seat.objects.filter(game=OuterRef("pk"), player=viewer)))
        for audience in hooks.game_audiences:
            is_visible |= Q(is_refereed=True, is_sealed=False) & Q(audience(viewer))
    return Game.objects.filter(is_visible)


def games_waiting_for(player: Player) -> QuerySet[Game]:
    """Outside a tournament a solo is no duty, so no digest, count or calendar has it."""
    return games_at_turn_of(player).exclude(is_solo=True, is_refereed=False)


def games_at_turn_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(
        status=Game.Status.PLAYING, seats__player=player, seats__number=F("to_move"), seats__has_left=False
    ).order_by("pk")


def may_see(game: Game, viewer: Player | None) -> bool:
    if (game.is_public and not game.is_sealed) or game.seat_of(viewer) is not None:
        return True
    return game.is_refereed and visible_games(viewer).filter(pk=game.pk).exists()


def find_game(game_id: int, viewer: Player | None, look_up: Callable[[int], list[Game]] = games_numbered) -> Game:
    """A game that the viewer may not see is not there."""
    game = next(iter(look_up(game_id)), None) if 0 < game_id <= LARGEST_ID else None
    if game is None or not may_see(game, viewer):
        raise NotFound("not_found", _("There is no game {id} that you can see.").format(id=game_id))
    return game


def sight(game: Game, viewer: Player | None, hidden_ids: Container[int | None] | None = None) -> Sight:
    """A list passes `hidden_ids` from `find_hidden_invitee_ids`, to run one query for all of its games."""
    if hidden_ids is None:
        hidden_ids = find_hidden_invitee_ids([game], viewer)
    own = game.seat_of(viewer)
    position = _known_position(game, own)
    is_host = viewer is not None and game.host_id == viewer.pk
    seats = tuple(
        _seat(
            seat,
            position.sheets[seat.number] if position else Sheet(),
            is_for_host=is_host,
            is_hidden=seat.player_id in hidden_ids,
        )
        for seat in game.ordered_seats
    )
    is_in_play = own is not None and not own.has_left and game.status == Game.Status.PLAYING
    return Sight(
        id=game.pk,
        rules=game.rules,
        status=game.status,
        is_public=game.is_public,
        is_revealed=game.is_revealed,
        occasion=game.worded_occasion,
        allowance=game.allowance,
        bank=game.bank,
        seats=seats,
        own_seat=seats[own.number] if own else None,
        is_host=is_host,
        to_move=None if position is None or position.to_move is None else seats[position.to_move],
        turn=position.turn if position else 1,
        deadline=game.deadline,
        expires_at=game.expires_at,
        seed_hash=seed_hash(game.seed),
        seed=game.seed if game.is_revealed else None,
        round=position.round + 1 if position else 1,
        rounds=len(position.deal) if position else 1,
        layout=position.layout if position else (),
        bag=game.rules.bag_size(position) if position else None,
        view=position.view(own.number) if position and own and is_in_play else None,
        top_sheet=position.top_sheet if position and position.is_solo else None,
    )


def revealed_record(game: Game) -> Record:
    if not game.is_revealed:
        raise Forbidden("not_revealed", _("The record shows the whole deal, so it is kept until the game is revealed."))
    return game.record()


def published_record(game: Game) -> dict[str, Any]:
    """The record as it is downloaded."""
    return write_record(revealed_record(game)) | {
        "places": [seat.place for seat in game.ordered_seats],
        "totals": [seat.total for seat in game.ordered_seats],
        "game": game.pk,
        **({"tournament": game.occasion["name"], "round": game.occasion["round"]} if game.occasion else {}),
        "started": game.started_at and game.started_at.isoformat(timespec="seconds"),
        "ended": game.ended_at and game.ended_at.isoformat(timespec="seconds"),
    }


def _known_position(game: Game, own: Seat | None) -> Position | None:
    """While other tables play this deal, whoever has left sees no card that was laid after they left."""
    if game.is_solo or not (game.is_sealed and own and own.has_left):
        return game.position if game.snapshot else None
    record = game.record()
    left_before = next(event.before_move for event in record.events if event.seat == own.number)
    return replay(replace(record, moves=record.moves[: left_before - 1], events=())).position.stopped()


def _seat(seat: Seat, sheet: Sheet, *, is_for_host: bool, is_hidden: bool) -> SeatSight:
    name = "" if is_hidden else seat.name
    if seat.player is None:
        label = _("an open seat")
    else:
        label = name or (seat.invited_address if is_for_host else "") or _("an invited guest")
    return SeatSight(
        number=seat.number,
        name=name,
        label=label,
        display_name=seat.player.get_full_name() if seat.player and name else label,
        is_open=seat.player is None,
        has_accepted=seat.has_accepted,
        has_left=seat.has_left,
        has_shown=seat.has_shown,
        bank=seat.bank,
        sheet=sheet,
        place=seat.place,
    )


def visible_people(viewer: Player | None) -> QuerySet[Player]:
    """The start of every list of players."""
    people = Player.objects.filter(kind__in=[Player.Kind.PERSON, Player.Kind.OFFLINE], is_active=True)
    return people.exclude(IS_UNCONFIRMED).filter(_build_visibility_condition(viewer))


def find_hidden_ids(player_ids: Collection[int], viewer: Player | None) -> set[int]:
    """Return those of `player_ids` whose names `viewer` may not read."""
    if not player_ids:
        return set()
    visible = Player.objects.filter(_build_visibility_condition(viewer), pk__in=player_ids)
    return set(player_ids) - set(visible.values_list("pk", flat=True))


def find_hidden_invitee_ids(games: Iterable[Game], viewer: Player | None) -> set[int]:
    """Return the ids of the players who have not accepted their seat in `games`, and are hidden from `viewer`."""
    pending_seats = (seat for game in games for seat in game.ordered_seats if not seat.has_accepted)
    return find_hidden_ids({seat.player_id for seat in pending_seats if seat.player_id and seat.name}, viewer)


def _build_visibility_condition(viewer: Player | None) -> Q:
    """Match the players that no `hooks.member_screens` entry hides from `viewer`.

    An accepted seat in a game that `viewer` may see, or `wants_indexing`, overrides those entries.
    """
    has_played = Exists(visible_games(viewer).filter(seats__player=OuterRef("pk"), seats__has_accepted=True))
    is_exempt = Q(pk=viewer.pk if viewer else 0) | Q(wants_indexing=True) | Q(has_played)
    return Q(*(~is_kept_from(viewer) | is_exempt for is_kept_from in hooks.member_screens))


def check_address_has_no_visible_owner(address: str, viewer: Player) -> None:
    """Raise `Conflict` if `address` is taken, unless its owner is hidden from `viewer`."""
    if (owner := owner_of(address)) and not find_hidden_ids([owner.pk], viewer):
        sentence = _("{address} is already yours.") if owner == viewer else _("{address} belongs to another player.")
        raise Conflict("address_taken", sentence.format(address=address))


def visible_player(handle: str, viewer: Player | None) -> Player | None:
    """Return the bot or person with `handle`, or None if there is none or `viewer` may not see them.

    Every handle that a user types is resolved here, so that a hidden player is indistinguishable from an unknown one.
    """
    key = handle_key(one_line(handle))
    return player_named(key) if key in BOTS else visible_people(viewer).filter(handle_key=key).first()


def player_invited_by(inviter: Player, handle: str) -> Player:
    """Like `visible_player`, but raise `Refused` unless `handle` belongs to a bot or to a person with an address."""
    player = visible_player(handle, inviter)
    if player is None:
        sentence = _("Nobody here is called “{name}”. To invite someone new, give their e-mail address.")
        raise Refused("unknown_player", sentence.format(name=one_line(handle)[:80]))
    if player.is_offline:
        sentence = _("{name} has no e-mail address, and plays only in the events of their club.")
        raise Refused("no_address", sentence.format(name=player.username))
    return player
