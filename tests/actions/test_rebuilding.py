"""Every column counts as a cache, and is damaged, unless it is named here as something that no replay can give."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import models
from django.utils import timezone

from games import actions
from games.models import Game, Move, Seat
from games.outbox.models import Mail
from tests.mailing import collect
from tests.playing import fresh, play, play_out, start_game, start_table_game

DAY = timedelta(days=1)
TERMS = "rules_name rules_version options allowance bank host is_public is_sealed occasion rematch seed deal"
TERMS += " is_solo extra_move closes_at"
CLOCK = "first_move_within bank reserve unreached is_out_of_reach"
PLAN = "planned_move planned_points planned_round"
RECORDED = {
    Game: f"{TERMS} is_refereed created_at started_at ended_at turn_started_at seen_at weekend_zone reminders_sent",
    Seat: f"game number player friend invited_address invited_name was_open has_shown moved_on_page_at {PLAN} {CLOCK}",
    Move: "game turn text received_at typed_by",
}
RECORDED_UNTIL_THE_START = {"expires_at", "has_accepted"}


def wrong(field, value):
    if field.choices:
        return next(choice for choice, _label in field.choices if choice != value)
    match field:
        case models.BooleanField():
            return not value
        case models.IntegerField():
            return (value or 0) + 1
        case models.DateTimeField():
            return None if value else datetime(2001, 1, 1, tzinfo=UTC)
        case models.CharField():
            return "damaged"
        case models.JSONField():
            return ["damaged"]
    raise AssertionError(f"Let `rebuild` restore {field}, or name it as recorded.")


def damage(game):
    for model, recorded in RECORDED.items():
        kept = {"id", *recorded.split(), *(() if game.started_at else RECORDED_UNTIL_THE_START)}
        caches = [field for field in model._meta.concrete_fields if field.name not in kept]
        for row in model.objects.all():
            damaged = {field.name: wrong(field, getattr(row, field.name)) for field in caches}
            model.objects.filter(pk=row.pk).update(**damaged)


def rows():
    return [list(model.objects.order_by("pk").values()) for model in (*RECORDED, Mail)]


def timed_out(game):
    collect()
    actions.time_out(game.pk, game.deadline)
    return game


def nobody_showed(*players):
    terms = actions.TableTerms(actions.Terms(), {"name": "Cup", "path": "/", "round": 1}, DAY, DAY)
    return timed_out(start_table_game(players, terms))


STORIES = {
    "waiting": lambda a, b, c: actions.challenge(a, [b.username], actions.Terms()),
    "declined": lambda a, b, c: actions.decline(actions.challenge(a, [b.username], actions.Terms()).pk, b),
    "running": lambda a, b, c: play(start_game(a, b), 3),
    "a bot to move": lambda a, b, c: play(actions.challenge(a, ["bot-easy"], actions.Terms())),
    "played out": lambda a, b, c: play_out(start_game(a, b)),
    "resigned": lambda a, b, c: actions.resign(play(start_game(a, b)).pk, a),
    "a stand-in to move": lambda a, b, c: actions.resign(play(start_game(a, b, c)).pk, b),
    "timed out": lambda a, b, c: timed_out(start_game(a, b)),
    "forgiven": lambda a, b, c: actions.forgive(timed_out(start_game(a, b)).pk, b),
    "nobody showed": lambda a, b, c: nobody_showed(a, b),
    "a solo": lambda a, b, c: play(actions.start_solo(a, actions.Terms()), 3),
    "a closed solo": lambda a, b, c: actions.close_solo(
        play(actions.start_solo(a, actions.Terms())).pk, timezone.now()
    ),
    "ruled on": lambda a, b, c: actions.rule(play(start_game(a, b)).pk, [2, 1], timezone.now()),
}


@pytest.mark.parametrize("story", STORIES)
def test_every_cached_column_is_restored_and_no_mail_is_sent(story, ada, ben, cleo):
    STORIES[story](ada, ben, cleo)
    game, before = Game.objects.get(), rows()
    damage(game)
    assert rows() != before

    actions.rebuild(game.pk)

    assert rows() == before


def test_a_game_that_was_wrongly_ended_goes_on_with_a_full_turn(game, time_machine):
    collect()
    time_machine.move_to(game.deadline + DAY, tick=False)
    Game.objects.update(status="finished", ended_at=game.started_at, turn_started_at=None, deadline=None)

    game = actions.rebuild(game.pk)

    assert (game.status, game.ended_at, game.deadline) == ("playing", None, timezone.now() + game.allowance)


def test_a_lost_end_is_dated_by_the_last_act(game, ada):
    ended_at = actions.resign(play(game).pk, ada).ended_at
    Game.objects.update(ended_at=None)

    actions.rebuild(game.pk)

    assert fresh(game).ended_at == ended_at
