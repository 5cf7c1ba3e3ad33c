"""The games of a club night that belong to no tournament. Organisers type in who played, and the totals."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import outcome
from games.engine.length import LENGTH
from games.engine.rule_sets import rules_named
from games.history.archive.imports import check_day
from games.lib.errors import NotFound, Refused, refusals_worded
from games.lib.limits.rates import DAY, Rate
from games.players.models import Player
from games.visibility import LARGEST_ID
from tournaments.clubs import noted_games
from tournaments.clubs.actions import check_organiser, lock
from tournaments.clubs.rating import note_single_games
from tournaments.models import MEMBERS, Club, SingleGame, SingleSeat

HIGHEST_TOTAL = 99_999
SINGLE_GAMES = Rate("single games entered", 500, DAY)


@dataclass(frozen=True)
class Slip:
    rules_name: str
    played_on: date
    totals: Sequence[tuple[Player, int]]
    length: str = LENGTH.default


def find_single_game(club: Club, game_id: int) -> SingleGame:
    game = club.single_games.filter(pk=min(game_id, LARGEST_ID)).first()
    if game is None:
        raise NotFound("not_found", _("This club has no single game {id}.").format(id=game_id))
    return game


@transaction.atomic
def enter_game(club: Club, organiser: Player, slip: Slip) -> SingleGame:
    check_organiser(lock(club), organiser)
    _check(club, slip)
    if not SINGLE_GAMES.allows(club.pk):
        sentence = _("A club can enter {count} single games a day.").format(count=SINGLE_GAMES.most)
        raise SINGLE_GAMES.refusal(club.pk, sentence)
    game = club.single_games.create(rules_name=slip.rules_name, length=slip.length, played_on=slip.played_on)
    _seat(game, slip)
    return game


@transaction.atomic
def correct_game(club: Club, organiser: Player, game_id: int, slip: Slip) -> None:
    """Its players may stay in it though they have left the club."""
    check_organiser(lock(club), organiser)
    game = find_single_game(club, game_id)
    _check(club, slip, [seat.player_id for seat in game.seats.all()])
    game.rules_name, game.length, game.played_on = slip.rules_name, slip.length, slip.played_on
    game.save()
    game.seats.all().delete()
    _seat(game, slip)
    noted_games.follow_correction(game)


@transaction.atomic
def remove_game(club: Club, organiser: Player, game_id: int) -> None:
    check_organiser(lock(club), organiser)
    game = find_single_game(club, game_id)
    note_single_games([game.pk])
    noted_games.detach(game)
    game.delete()


def _seat(game: SingleGame, slip: Slip) -> None:
    places = outcome.places([total for _player, total in slip.totals])
    SingleSeat.objects.bulk_create(
        SingleSeat(game=game, player=player, total=total, place=place)
        for (player, total), place in zip(slip.totals, places, strict=True)
    )
    note_single_games([game.pk])


def _check(club: Club, slip: Slip, seated: Sequence[int] = ()) -> None:
    with refusals_worded():
        rules = rules_named(slip.rules_name, {LENGTH.name: slip.length})
    counts = [count for count in rules.seat_counts if count > 1]
    check_day(slip.played_on, timezone.localdate())
    players = [player for player, _total in slip.totals]
    if len(players) not in counts:
        sentence = _("This game is for {fewest} to {most} players.")
        raise Refused("bad_players", sentence.format(fewest=counts[0], most=counts[-1]))
    allowed = {*seated, *club.players(*MEMBERS).values_list("pk", flat=True)}
    for player, total in slip.totals:
        if players.count(player) > 1:
            raise Refused("bad_players", _("{name} is named twice.").format(name=player.introduction))
        if player.pk not in allowed:
            sentence = _("{name} is not a member of this club.")
            raise Refused("not_a_member", sentence.format(name=player.introduction))
        if not 0 <= total <= HIGHEST_TOTAL:
            raise Refused("bad_totals", _("Give each player a total from 0 to {most}.").format(most=HIGHEST_TOTAL))
