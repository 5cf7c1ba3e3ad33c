import random
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from games import actions
from games.history.ratings import ladder, updating
from games.history.ratings.models import Rating, Result, Rivalry
from games.history.ratings.skill import Skill, rate, shown
from games.history.ratings.tasks import update_ratings
from games.management.base import SiteCommand
from games.models import Game
from tests.history.ratings.results import decided, rating_of
from tests.tournaments.running import field_of


def from_scratch():
    skills = {}
    for game in Game.objects.filter(status="finished", is_sealed=False).order_by("ended_at", "pk"):
        seats = sorted((seat for seat in game.ordered_seats if seat.place), key=lambda seat: seat.player_id)
        keys = [(seat.player_id, game.rules_name) for seat in seats]
        if len(seats) > 1:
            after = rate([skills.get(key, Skill()) for key in keys], [seat.place for seat in seats])
            skills |= dict(zip(keys, after, strict=True))
    return {key: (shown(skill.mean), skill.games) for key, skill in skills.items()}


def everything():
    rows = (Rating.objects.filter(games__gt=0), Rivalry.objects.filter(games__gt=0), Result.objects.all())
    return [{tuple((row | {"id": None}).values()) for row in some.values()} for some in rows]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_any_order_of_news_gives_the_ratings_from_scratch(db, monkeypatch, seed):
    monkeypatch.setattr(ladder, "RESULTS_A_STEP", 7)
    monkeypatch.setattr(updating, "ROWS_A_STEP", 3)
    dice, players, now, games = random.Random(seed), field_of(6), timezone.now(), []

    def places(count):
        return [dice.choice([None, *range(1, count + 1), 1]) for _ in range(count)]

    for _ in range(45):
        act = dice.choice(["end", "end", "end", "correct", "reveal", "step", "catch up"]) if games else "end"
        if act == "end":
            table, at = dice.sample(players, dice.randint(2, 4)), now + timedelta(hours=dice.randrange(6))
            games.append(decided(*table, places=places(len(table)), at=at))
            rules_name, is_sealed = dice.choice(["card", "card", "board"]), dice.random() < 0.25
            Game.objects.filter(pk=games[-1].pk).update(is_sealed=is_sealed)
            if rules_name == "board":
                games.append(decided(*table, at=at, rules=rules_name))
        elif act == "correct":
            game = dice.choice(games)
            actions.rule(game.pk, places(len(game.ordered_seats)), now)
        elif act == "reveal":
            actions.reveal(Game.objects.all())
        else:
            updating.take_step() if act == "step" else updating.catch_up()
    updating.catch_up()
    on_show = Rating.objects.filter(rated_games__gt=0)
    assert {(row.player_id, row.rules_name): (row.value, row.rated_games) for row in on_show} == from_scratch() != {}
    kept_up = everything()
    updating.start_afresh()
    updating.catch_up()
    assert everything() == kept_up


def test_a_correction_reaches_a_player_who_was_not_at_that_table(ada, ben, cleo):
    first = decided(ada, ben)
    decided(cleo, ben)
    before = rating_of(cleo).value
    actions.rule(first.pk, [2, 1], timezone.now())
    update_ratings()
    assert not updating.is_due()
    assert rating_of(cleo).value > before


@pytest.mark.slow
def test_no_rating_from_halfway_through_a_rebuild_is_shown(ada, ben, monkeypatch):
    for _ in range(8):
        decided(ada, ben)
    value = rating_of(ada).value
    monkeypatch.setattr(ladder, "RESULTS_A_STEP", 7)
    monkeypatch.setattr(updating, "ROWS_A_STEP", 3)
    updating.start_afresh()
    while updating.is_due():
        updating.take_step()
        assert Rating.objects.get(player=ada).value == value


def test_the_command_repairs_what_is_wrong(ada, ben, monkeypatch):
    monkeypatch.setattr(SiteCommand, "needs_database", False)
    decided(ada, ben)
    updating.catch_up()
    right, out = everything(), StringIO()
    Rating.objects.update(value=7, won=9)
    call_command("rebuild_ratings", stdout=out)
    assert everything() == right
    assert "Finished games: 1" in out.getvalue()
