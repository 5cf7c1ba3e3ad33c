"""Games that a restore has set back: taking them up again, and calling them off by agreement."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import notices
from games.actions import flow
from games.actions.locking import check_is_running, lock, lock_for, seat_in_play
from games.actions.refereeing import rule
from games.history.restores.models import Restore, Rewind
from games.history.restores.reading import deciders, offering, rewind_of
from games.lib.errors import Conflict
from games.models import Game
from games.outbox.models import Mail
from games.outbox.notices import queue
from games.players.models import Player


@transaction.atomic
def rewind(game_id: int, restore: Restore) -> None:
    """Tells the table where the game stands, and begins its turn anew."""
    game = lock(game_id)
    Rewind.objects.update_or_create(game=game, defaults={"restore": restore, "turn": game.turn})
    # A plan may have been changed or dropped since the backup.
    flow.forget_plans(*game.ordered_seats)
    # These would come on top of the new ones. If they left after the backup, they can still be answered.
    repeated = [notices.turn.name, notices.reminder.name, notices.rewound.name]
    Mail.objects.filter(game_id=game.pk, state=Mail.State.WAITING, notice__in=repeated).update(state=Mail.State.DROPPED)
    queue([notices.rewound.row(player, game.pk, _turn_of(game, player)) for player in game.people])
    flow.go_on(game, game.position, timezone.now())


@transaction.atomic
def offer_void(game_id: int, player: Player) -> Game:
    """The game ends unrated once all who still play have offered that. Twice is the same as once."""
    game = lock_for(game_id, player)
    own = seat_in_play(game, player)
    rewound = check_is_rewound(game)
    agreed = offering(game, rewound)
    others = [seat for seat in deciders(game) if seat != own and seat not in agreed]
    if not others:
        return rule(game.pk, [None] * len(game.ordered_seats), timezone.now())
    if own not in agreed:
        rewound.offers.exclude(player__in=[seat.player for seat in agreed]).delete()
        rewound.offers.create(player=player, turn=game.turn)
        asked = [seat.player for seat in others if seat.player]
        queue([notices.void_offered.row(other, game.pk, _turn_of(game, other), seat=own.number) for other in asked])
    return game


def check_is_rewound(game: Game) -> Rewind:
    check_is_running(game)
    if rewound := rewind_of(game):
        return rewound
    raise Conflict("not_rewound", _("A game can be called off only if it was set back to a backup. This one was not."))


def _turn_of(game: Game, player: Player) -> int | None:
    """The mover can answer any of these mails with a move."""
    return game.turn if game.is_turn_of(player) else None
