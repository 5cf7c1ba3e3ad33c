"""An option is declared by its rule set, and all else follows from that."""

import json
from dataclasses import dataclass, fields
from pathlib import Path

import pytest

from games import actions
from games.engine import rule_sets
from games.engine.card.rules import CardRules
from games.engine.record import read_record, write_record
from games.engine.rule_sets import NAMES, OPTIONS, RULE_SETS
from games.lib.errors import Refused
from games.models import Game
from games.players.tokens import issue_token
from tests.mailing import collect, only
from tests.tournaments.running import advanced, opened, running_games, started
from tournaments import actions as tournament_actions
from tournaments.clubs.actions import found_club
from tournaments.models import Tournament

UNUSUAL = [
    pytest.param(name, option, choice, id=f"{name}-{option.name}-{choice.value}")
    for name, rules in RULE_SETS.items()
    for option in rules.offers
    for choice in option.choices
    if choice.value != option.default
]


@pytest.fixture
def club(ada):
    return found_club(ada, "Friends")


@pytest.fixture(params=["games", "tournaments"])
def create(request, client, ada, club):
    """Posts to the route. Gives the answer, and the options of what was stored."""
    body, model = {
        "games": ({"opponents": ["bot-easy"]}, Game),
        "tournaments": ({"club": club.slug, "name": "Cup", "rounds": 3}, Tournament),
    }[request.param]

    def post(**chosen):
        headers = {"Authorization": f"Bearer {issue_token(ada, 'test')}"}
        answer = client.post(f"/api/v1/{request.param}", body | chosen, "application/json", headers=headers)
        return answer, list(model.objects.values_list("options", flat=True))

    return post


@pytest.mark.parametrize("name", NAMES)
def test_a_rule_set_has_a_field_for_each_option_and_hides_the_others(name):
    rules = RULE_SETS[name]
    assert {field.name: field.default for field in fields(rules)} == {each.name: each.default for each in rules.offers}
    assert all(OPTIONS[each.name] == each and each.for_tournaments in (None, *each.values) for each in rules.offers)
    assert f'[data-offered-by~="{name}"]' in (Path(__file__).parents[1] / "games/static/games/site.css").read_text()


@pytest.mark.parametrize(("rules", "option", "choice"), UNUSUAL)
def test_a_choice_goes_from_the_challenge_form_to_page_mail_and_record(client, ada, ben, rules, option, choice):
    client.force_login(ada)
    assert choice.answer in client.get("/games/new/").text
    form = {"rules": rules, "opponents": "Ben", "hours_per_move": 48, "bank_hours": 0, option.name: choice.value}

    assert choice.term in client.post("/games/new/", form, follow=True).text

    assert choice.term in only(collect(), "invitation", ben).text
    written = write_record(actions.accept(Game.objects.get().pk, ben).record())
    shouted = json.dumps(written | {option.name: choice.value.upper(), "unknown": 1, f"{option.name}s": 1}).encode()
    assert written[option.name] == read_record(shouted).rules.options()[option.name] == choice.value


@pytest.mark.parametrize(("rules", "option", "choice"), UNUSUAL)
def test_a_choice_goes_from_the_tournament_form_to_its_page_and_games(client, ada, ben, club, rules, option, choice):
    client.force_login(ada)
    url = f"/clubs/{club.slug}/tournaments/new/"
    assert choice.answer in client.get(url).text
    form = {"name": "Cup", "rules": rules, "table_size": 2, "rounds": 1, "most_byes": 0, "system": "swiss"}

    assert choice.term in client.post(url, form | {option.name: choice.value}, follow=True).text

    tournament = Tournament.objects.get()
    for player in (ada, ben):
        tournament_actions.enter(tournament.pk, player)
    tournament_actions.start(tournament.pk, ada)
    assert [game.options[option.name] for game in running_games(advanced(tournament))] == [choice.value]


@pytest.mark.parametrize(("rules", "option", "choice"), UNUSUAL)
def test_the_api_takes_a_choice(create, rules, option, choice):
    assert create(rules=rules, **{option.name: choice.value})[1][0][option.name] == choice.value


@pytest.mark.parametrize("body", ["Challenge", "NewTournament"])
def test_the_schema_lists_each_option(client, db, body):
    keys = client.get("/api/v1/openapi.json").json()["components"]["schemas"][body]["properties"]
    listed = {name: (tuple(keys[name]["enum"]), keys[name]["default"]) for name in OPTIONS}
    assert listed == {name: (option.values, option.default) for name, option in OPTIONS.items()}


@pytest.mark.parametrize(
    ("chosen", "named"),
    [
        ({"super_bonsu": "twelves_or_run"}, "“super_bonsu”"),
        ({"superBonus": "twelves_or_run"}, "“superBonus”"),
        ({"super_bonus": "twelfs"}, "“twelfs”"),
        ({"super_bonus": "x" * 10_000}, "“super_bonus” must be one of: twelves, twelves_or_run."),
    ],
)
def test_the_api_names_what_was_mistyped(create, chosen, named):
    answer, stored = create(rules="card", **chosen)
    assert (answer.status_code, answer.json()["code"], stored) == (422, "unknown_rules", [])
    assert named in answer.json()["message"] and len(answer.json()["message"]) < 200


def test_the_api_passes_over_another_games_option_and_keys_that_are_none(create):
    answer, stored = create(rules="board", super_bonus="any", comment="Have fun")
    assert (answer.status_code, stored) == (201, [RULE_SETS["board"].options()])


def test_an_action_refuses_an_unknown_option(ada):
    with pytest.raises(Refused, match="no option “jokers”"):
        actions.challenge(ada, ["bot-easy"], actions.Terms(options={"jokers": "two"}))


def test_a_tournament_keeps_the_rules_that_it_was_opened_with(ada, ben, monkeypatch):
    @dataclass(frozen=True)
    class Corrected(CardRules):
        version = 2

    old = opened(ada, [ada, ben], rounds=1)
    monkeypatch.setattr(rule_sets, "_RULE_SETS", (*rule_sets._RULE_SETS, Corrected))
    tournament_actions.start(old.pk, ada)
    new = started(ada, [ada, ben], rounds=1)

    assert [game.rules_version for each in (advanced(old), new) for game in running_games(each)] == [1, 2]
