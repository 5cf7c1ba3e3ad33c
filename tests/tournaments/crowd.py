"""A large tournament, made quickly: bulk rows for its past, and real games for its current round."""

from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.players.models import Player
from tournaments import actions
from tournaments.actions import seating
from tournaments.actions.locking import lock
from tournaments.clubs.actions import found_club
from tournaments.models import Entry, Sitting, Table, Tournament
from tournaments.pairing import Pairing
from tournaments.scores import ledger


def entered(players: list[Player], **terms: Any) -> Tournament:
    """The first player is the organiser."""
    plan = actions.Plan("Open", rounds=9, **terms)
    tournament = actions.open_tournament(found_club(players[0], "Crowd"), players[0], plan)
    Entry.objects.bulk_create(Entry(tournament=tournament, player=player) for player in players)
    return tournament


@transaction.atomic
def in_round(number: int, players: list[Player], **terms: Any) -> Tournament:
    """Paired by lot, and with no result yet in that round."""
    tournament, chance = entered(players, **terms), Random(len(players))
    actions.start(tournament.pk, players[0])
    entries = list(tournament.entries.all())
    for round_ in tournament.rounds.filter(number__lt=number):
        tables = Table.objects.bulk_create(Table(round=round_, number=at + 1) for at in range(len(entries) // 2))
        chance.shuffle(entries)
        Sitting.objects.bulk_create(
            Sitting(round=round_, entry=entry, table=tables[at // 2], seat=at % 2, outcome="played", place=1 + at % 2)
            for at, entry in enumerate(entries)
        )
    tournament.rounds.filter(number__lt=number).update(state="ended", started_at=timezone.now())
    Tournament.objects.filter(pk=tournament.pk).update(current_round=number - 1)
    numbers = chance.sample(range(1, len(players) + 1), len(players))
    pairing = Pairing(tuple(zip(numbers[::2], numbers[1::2], strict=True)), (), ())
    seating.seat(lock(tournament.pk), tournament.rounds.get(number=number), pairing, {}, timezone.now())
    return ledger.find_tournament(tournament.pk)


def crowd_of(count: int, prefix: str = "P") -> list[Player]:
    names = (f"{prefix}{number}" for number in range(count))
    rows = (Player(username=name, handle_key=name.lower(), email=f"{name}@example.org") for name in names)
    return Player.objects.bulk_create(rows)
