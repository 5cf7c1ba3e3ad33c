"""The lesson that is played, as a browser without scripts sees it."""

import pytest
from django.utils.html import escape

from games.engine.notation import read_move
from games.engine.refusals import IllegalMove
from games.views.learn.steps import STEPS

pytestmark = pytest.mark.django_db


def visit(client, number, **query):
    response = client.get(f"/rules/learn/{number}/", query)
    assert response.status_code == 200
    return response


def is_solved(response):
    return 'id="solved"' in response.text


def test_the_rules_page_leads_to_the_first_step(client):
    assert 'href="/rules/learn/1/"' in client.get("/rules/").text


@pytest.mark.parametrize("number", range(1, 7))
def test_show_me_solves_each_step_and_nothing_is_stored(client, number, django_assert_num_queries):
    with django_assert_num_queries(0):
        start = visit(client, number)
        shown = visit(client, number, move=start.context["solution"])
    assert f"Step {number} of 6" in start.text
    assert not is_solved(start)
    assert is_solved(shown)
    assert (f'href="/rules/learn/{number + 1}/"' in shown.text) == (number < 6)
    assert "sessionid" not in client.cookies


@pytest.mark.parametrize(
    ("number", "move"),
    [
        (1, "2/2 M52 right"),
        (2, "5/3 L49 down"),
        (3, "6/2 L50 up"),
        (4, "4/1 L49 down"),
        (5, "0/5 Q50 up"),
        (6, "L50=6 L51=6"),
    ],
)
def test_any_move_that_meets_the_goal_counts(client, number, move):
    assert is_solved(visit(client, number, move=move))


@pytest.mark.parametrize(
    ("number", "move"),
    [
        (1, "1/2 A1 right"),
        (1, "<b>hello</b>"),
        (1, "M" * 5000),
        (2, "5/3 O50 up"),
        (3, "1/1 P50 down"),
        (3, "6/6 P50 down"),
        (3, "4/6 M50 down"),
        (4, "2/6 P50 down"),
        (5, "5/0 O48 up"),
        (6, "6/6 O50 up"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_move_gets_the_hint_and_another_go(client, number, move):
    response = visit(client, number, move=move)
    assert not is_solved(response)
    assert STEPS[number - 1].hint in response.text
    assert 'id="choices"' in response.text
    assert "<b>hello" not in response.text


def test_breaking_twelve_is_refused_in_the_words_of_the_engine(client):
    step = STEPS[2]
    with pytest.raises(IllegalMove) as refused:
        step.position.score(read_move(step.solution))
    assert escape(refused.value) in visit(client, 3, move=step.solution).text
    preview = client.get("/rules/learn/3/preview/", {"move": step.solution})
    assert preview.status_code == 422
    assert escape(refused.value) in preview.text


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)
def test_each_step_can_be_solved_by_pointer_and_only_the_first_by_any_move(step):
    outcomes = {step.is_met_by(move) for move in step.offered_moves()}
    assert outcomes == ({True} if step is STEPS[0] else {True, False})


@pytest.mark.parametrize("number", range(2, 7))
def test_the_example_of_how_to_type_is_no_solution(client, number):
    assert not is_solved(visit(client, number, move=visit(client, number).context["example"]))


def test_trying_a_move_scores_it_without_playing_it(client):
    response = visit(client, 2, move="3/5 O50 up", **{"try": ""})
    assert "Your total would be 1." in response.text
    assert not is_solved(response)


def test_the_end_leads_to_a_game_by_way_of_an_account(client, ada):
    last = {"move": STEPS[-1].solution}
    assert "signup/?next=/games/new/%3Fopponent%3Dbot-easy" in visit(client, 6, **last).text
    client.force_login(ada)
    assert 'href="/games/new/?opponent=bot-easy"' in visit(client, 6, **last).text


@pytest.mark.parametrize("path", ["0/", "7/", "7/preview/"])
def test_there_are_no_other_steps(client, path):
    assert client.get(f"/rules/learn/{path}").status_code == 404
