import re

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from games.engine.pieces import piece_name
from games.models import Game
from tests.access.forms import ACTS, filled_in
from tests.access.table import MAY, MAY_SEE_GAME
from tests.access.world import OPPONENT, OWNER, ROLES, STRANGER, VISITOR, path_to, routes, undone
from tests.playing import fresh
from tournaments.models import Sitting

BOOKKEEPING = ("django_session", "limits_cacheentry", "limits_tally")


def test_the_table_names_every_route_and_no_other():
    assert {name for name, _pattern in routes()} == set(MAY)


@pytest.mark.slow
def test_each_route_opens_only_to_those_whom_the_table_names(world):
    world.client.defaults["REMOTE_ADDR"] = "192.0.2.1"
    # The one thing that a GET may write is that the player to move has seen their turn.
    Game.objects.update(seen_at=timezone.now())
    before, form, faults, opened, read = rows(), filled_in(world), [], set(), set()
    for name, path, allowed in doors(world):
        methods = ["get", "post", "delete"] if name in ("api:withdraw", "api:leave_league") else ["get", "post"]
        # The admin has one gate for its many routes.
        for role in [STRANGER] if name == "admin" else ROLES:
            for method in list(methods):
                with undone():
                    response, has_written = watched(world, role, method, path, form | {"act": ACTS.get(name, "")})
                    is_read_only = method == "get" or role not in allowed
                    changed = (
                        {table for table, now in rows().items() if now != before[table]}
                        if has_written and is_read_only
                        else set()
                    )
                if response.status_code == 405 and role != VISITOR:
                    methods.remove(method)
                body, where = text_of(response), f"{role}: {method} {path} ({name}, {response.status_code})"
                shown = {secret for secret in world.secrets if secret in body}
                read |= shown
                faults += [f"{where} shows {secret}" for secret in shown if role not in world.secrets[secret]]
                if changed:
                    faults.append(f"{where} changes {changed}")
                if response.status_code >= 500 or "default-src 'none'" not in response["Content-Security-Policy"]:
                    faults.append(f"{where} fails, or has no policy")
                if not is_turned_away(response):
                    opened.add((name, role))
                if response.status_code < 300 and role not in allowed:
                    faults.append(f"{where} is let in")

    assert not faults, "\n".join(faults)
    assert [name for name, roles in MAY.items() if roles and not any((name, role) in opened for role in roles)] == []
    assert read >= {
        "table-talk",
        "private-plan",
        "script-of-owner",
        "club-guest@",
        "game-guest@",
        "owner@private.example",
    }


@pytest.mark.slow
def test_no_answer_about_a_game_holds_another_players_hand(world):
    game = fresh(world.games["running"])
    own, other = ({piece_name(card) for card in hand} for hand in game.position.hands)
    # The list of the opponent's games rightly shows the cards that they hold elsewhere.
    for elsewhere in Game.objects.filter(seats__player=game.ordered_seats[1].player, status="playing"):
        other |= set(map(piece_name, elsewhere.position.hands[elsewhere.seat_of(game.ordered_seats[1].player).number]))
    hidden = re.compile("|".join(rf"\b{name}\b" for card in own - other for name in (card, card[::-1])))
    paths = [path_to(pattern, world.arguments) for _name, pattern in routes() if re.match("(api/v1/)?games|$", pattern)]

    readers = {
        (role, path.startswith("/api/"))
        for role in (VISITOR, STRANGER, OPPONENT, OWNER)
        for path in paths
        if hidden.search(text_of(world.ask(role, "get", path)))
    }

    assert readers == {(OWNER, True), (OWNER, False)}


@pytest.mark.slow
def test_pairings_in_review_change_nothing_that_an_entrant_is_shown(world, time_machine):
    time_machine.move_to(timezone.now(), tick=False)  # The page for printing says when it was made.
    arguments = world.arguments | {"tournament_id": world.in_review}
    paths = [path_to(pattern, arguments) for _name, pattern in routes() if "tournament_id" in pattern]

    def pages(reader):
        return [re.sub(r'value="\w{64}"', "", text_of(world.ask(reader, "get", path))) for path in paths]

    before = {reader: pages(reader) for reader in (OPPONENT, OWNER)}
    sittings = Sitting.objects.filter(round__tournament=world.in_review).order_by("table", "seat")
    one, *_, other = sittings
    sittings.filter(pk__in=(one.pk, other.pk)).delete()
    one.entry_id, other.entry_id = other.entry_id, one.entry_id
    Sitting.objects.bulk_create([one, other])

    assert pages(OPPONENT) == before[OPPONENT]
    assert pages(OWNER) != before[OWNER]


def doors(world):
    for name, pattern in routes():
        if name in ("puzzle", "puzzle_preview"):
            yield name, path_to(pattern, world.puzzle), MAY[name]
        if name in ("game_replay", "explore", "explore_preview"):
            revealed = Game.objects.get(status="finished")
            yield name, path_to(pattern, world.arguments | {"game_id": revealed.pk}), MAY[name]
        if name == "table_notes":
            yield name, path_to(pattern, world.typed_table), MAY[name]
        elif pattern.startswith(("games/<", "api/v1/games/<")):
            for kind, game in world.games.items():
                if kind == "invitation" and not name.endswith(("game", "accept", "decline", "cancel")):
                    continue
                yield name, path_to(pattern, world.arguments | {"game_id": game.pk}), MAY[name] & MAY_SEE_GAME[kind]
        elif not pattern.endswith("admin/login/"):
            game_id = world.imported if pattern.startswith("archive") else world.games["sealed"].pk
            yield name, path_to(pattern, world.arguments | {"game_id": game_id}), MAY[name]


def watched(world, role, method, path, form):
    statements = []

    def note(execute, sql, *details):
        statements.append(sql)
        return execute(sql, *details)

    with connection.execute_wrapper(note):
        response = world.ask(role, method, path, form)
    writes = [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))]
    return response, any(not any(f'"{table}"' in sql for table in BOOKKEEPING) for sql in writes)


def rows():
    models = [model for model in apps.get_models() if model._meta.db_table not in BOOKKEEPING]
    return {model._meta.db_table: list(model._base_manager.order_by("pk").values_list()) for model in models}


def text_of(response):
    return response.getvalue().decode(errors="replace") + str(response.headers.get("Location", ""))


def is_turned_away(response):
    return response.status_code in (401, 403, 404, 405) or "/login/" in response.get("Location", "")
