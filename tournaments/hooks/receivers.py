"""What tournaments do when something happens in a game or a club."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.lib.wakeups import wake
from games.models import Game
from games.players.models import Player
from tournaments import notices
from tournaments.actions.entries import why_no_entry
from tournaments.actions.friends import ask_for_friend
from tournaments.formats import SELF_PACED
from tournaments.models import Club, Table, Tournament


def note_result(game: Game, **kwargs: Any) -> None:
    """The mark is written in the game's own transaction, so no crash can leave a round open."""
    if game.is_refereed and Table.objects.filter(game=game).update(has_news=True):
        wake("tournaments.tasks.advance_tournaments")


def tell_organisers(game: Game, player: Player, **kwargs: Any) -> None:
    for tournament in Tournament.objects.filter(rounds__tables__game=game):
        if player.is_offline:
            ask_for_friend(tournament, player)
            continue
        organisers = tournament.organisers().exclude(pk=player.pk)
        notices.send(notices.out_of_reach, tournament, organisers, player=player.pk, their_game=game.pk)


def invite_newcomer(club: Club, player: Player, **kwargs: Any) -> None:
    takes_latecomers = Q(status=Tournament.Status.PLAYING, system__in=SELF_PACED)
    for tournament in club.tournaments.filter(Q(status=Tournament.Status.WAITING) | takes_latecomers):
        if not why_no_entry(tournament, player, timezone.now()):
            notices.send(notices.opened, tournament, [player])
