"""Fills a database with finished games as bulk rows, far quicker than they could be played."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from itertools import permutations
from pathlib import Path
from random import Random
from typing import Any

from django.db import connection, models, transaction
from django.utils import timezone

from games.actions import resign
from games.engine.endings import Ending
from games.engine.outcome import EventKind
from games.engine.rule_sets import NAMES
from games.history.archive.models import Filing, ImportedGame, ImportFiling
from games.history.archive.shelves import EVERYTHING, name_key, seat_shelves
from games.history.ratings.models import Appearance, Rating, Result, Rivalry
from games.models import Event, Game, Seat
from games.players.accounts import add_player
from games.players.models import Player
from tournaments import actions
from tournaments.clubs.actions import found_club
from tournaments.hooks.archive import CLUB, TOURNAMENT
from tournaments.models import Round, Table, Tournament

PLAYERS = 16
"""So few that each pair has a full page of games in a small archive too, and ten times as many in a large one."""
TOURNAMENT_GAMES = 100
FIRST_ID = 1000
START = datetime(2020, 1, 1, tzinfo=UTC)
PACE = timedelta(minutes=20)

_ENDINGS = {Ending.PLAYED_OUT: 90, Ending.RESIGNED: 7, Ending.ON_TIME: 8}
_EVENTS = {Ending.RESIGNED: EventKind.RESIGNED, Ending.ON_TIME: EventKind.TIMED_OUT}
_IMPORTED = [name_key("P1"), name_key("P2")]
_RECORD = Path(__file__).parents[1] / "tests/engine/vectors/card-2p-0.json"
_SLIM = {"deal": [], "sheets": [[[[], [], []], 0, 0]] * 2, "stacks": [[]], "to_move": None, "round": 0, "turn": 1}
_SNAPSHOT = json.dumps(_SLIM | dict.fromkeys(("hands", "table", "cleared"), ()))

Rows = defaultdict[type[models.Model], list[Mapping[str, object]]]


def found() -> Tournament:
    """The players P1, P2 and so on, and a tournament that has really played its first round."""
    players = [add_player(f"P{number}", f"p{number}@example.org") for number in range(1, PLAYERS + 1)]
    organiser = players[0]
    plan = actions.Plan(name="Spring Open", rounds=3)
    tournament = actions.open_tournament(found_club(organiser, "Zatre Friends"), organiser, plan)
    for player in players:
        actions.enter(tournament.pk, player)
    actions.start(tournament.pk, organiser)
    actions.advance_due(timezone.now())
    for seat in list(Seat.objects.filter(number=1)):
        assert seat.player is not None
        resign(seat.game_id, seat.player)
    actions.advance_due(timezone.now())
    return tournament


@transaction.atomic
def add_games(start: int, stop: int, like: Tournament) -> None:
    """One game in twenty is private, a third are in the club's tournaments, and each tenth comes with an import."""
    chance, rows = Random(start), Rows(list)
    players = list(Player.objects.filter(username__startswith="P").order_by("pk").values_list("pk", flat=True))
    rated = Counter({(row.player_id, row.rules_name): row.games for row in Rating.objects.all()})
    for index in range(start, stop):
        game, pair, rules = FIRST_ID + index, chance.sample(players, 2), chance.choice(NAMES)
        at = connection.ops.adapt_datetimefield_value(START + index * PACE)
        (ending,) = chance.choices(list(_ENDINGS), list(_ENDINGS.values()))
        places = [1, 1] if ending == Ending.PLAYED_OUT and chance.random() < 0.03 else [1, 2]
        is_public = chance.random() >= 0.05
        played = {"id": game, "rules_name": rules, "is_public": is_public, "started_at": at, "ended_at": at}
        rows[Game].append(played | {"snapshot": _SNAPSHOT})
        if ending in _EVENTS:
            rows[Event].append({"game_id": game, "kind": _EVENTS[ending].value, "at": at})
        for seat, player in enumerate(pair):
            rows[Seat].append({"game_id": game, "number": seat, "player_id": player, "place": places[seat]})
            part = {"game_id": game, "player_id": player, "ended_at": at}
            rows[Appearance] += [part | {"viewer_id": viewer} for viewer in ([0] if is_public else pair)]
            if is_public:
                rated[player, rules] += 1
                rows[Result].append(part | {"rules_name": rules, "rated_games": rated[player, rules]})
        shelves = {EVERYTHING: ""} | seat_shelves(pair, places)
        block, table = divmod(index, TOURNAMENT_GAMES)
        if block % 3 == 0:
            if table == 0:
                rows[Tournament].append({"id": FIRST_ID + block})
                rows[Round].append({"id": FIRST_ID + block, "tournament_id": FIRST_ID + block})
            rows[Table].append({"round_id": FIRST_ID + block, "number": table + 1, "game_id": game})
            shelves |= {CLUB.shelf(like.club_id): "", TOURNAMENT.shelf(FIRST_ID + block): ""}
        filed = {"game_id": game, "ended_at": at, "rules": rules, "ending": ending.value}
        rows[Filing] += [filed | {"shelf": shelf, "result": str(result)} for shelf, result in shelves.items()]
        if index % 10 == 0:
            rows[ImportedGame].append({"id": game, "digest": str(game), "uploader_id": pair[0], "rules_name": rules})
            rows[ImportFiling] += [filed | {"shelf": key} for key in (EVERYTHING, *seat_shelves(_IMPORTED, places))]
    for template in _templates(like):
        _insert(template, rows[type(template)])
    _tally(players, rated)


def _templates(like: Tournament) -> list[models.Model]:
    """What the rows of each table have in common."""
    return [
        Game(rules_version=1, allowance=timedelta(days=2), bank=timedelta(), deal={}, status=Game.Status.FINISHED),
        Seat(has_accepted=True, total=0),
        Event(seat=1, before_move=1),
        Appearance(),
        Result(place=1, ran_out_of_time=False, is_rated=True, mean=25, deviation=2),
        Tournament.objects.filter(pk=like.pk).get(),
        Round(number=1, state=Round.State.ENDED, starts_by=START, ends_by=START),
        Table(),
        Filing(),
        ImportedGame(
            written=json.loads(_RECORD.read_bytes()),
            players=["P1", "P2"],
            totals=[2, 1],
            places=[1, 2],
            ending=Ending.PLAYED_OUT,
            played_on=START,
        ),
        ImportFiling(),
    ]


def _insert(template: models.Model, rows: Sequence[Mapping[str, Any]]) -> None:
    """`bulk_create` would spend minutes on making instances."""
    fields = [field for field in template._meta.concrete_fields if field.attname not in {*rows[0], "id"}]
    shared = tuple(field.get_db_prep_save(getattr(template, field.attname), connection) for field in fields)
    columns = [connection.ops.quote_name(name) for name in (*rows[0], *(field.attname for field in fields))]
    marks = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {template._meta.db_table} ({', '.join(columns)}) VALUES ({marks})"
        cursor.executemany(statement, [(*row.values(), *shared) for row in rows])


def _tally(players: Sequence[int], rated: Mapping[tuple[int, str], int]) -> None:
    Rating.objects.all().delete()
    Rating.objects.bulk_create(
        Rating(player_id=player, rules_name=rules, games=count, won=count, rated_games=count, value=1500)
        for (player, rules), count in rated.items()
    )
    Rivalry.objects.all().delete()
    Rivalry.objects.bulk_create(
        Rivalry(player_id=one, opponent_id=other, games=1, won=1) for one, other in permutations(players, 2)
    )
