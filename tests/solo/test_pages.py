"""A solo on the site, behind a turn's link, over the API and in the archive."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.engine.notation import read_move
from games.engine.record import record_from
from games.engine.refusals import BadRecord
from games.history.archive.imports import import_record
from games.history.archive.models import Filing
from games.history.ratings.models import Rating, Result
from games.jobs.sweep import sweep_all
from games.models import Game
from games.notices import story
from games.players.tokens import issue_token
from games.turn_links import turn_link
from tests.engine.test_vectors import VECTORS
from tests.mailing import collect
from tests.playing import a_legal_move, fresh, play


@pytest.fixture
def solo(ada, client, deal_from):
    deal_from("a solo")
    client.force_login(ada)
    return actions.start_solo(ada, actions.Terms())


def marked(page):
    return {(each.cell, each.number) for _, row in page.context["picture"].rows for each in row if each.is_new}


def test_the_form_starts_one_and_moves_on_the_page_send_one_mail_afterwards(ada, client):
    client.force_login(ada)
    started = client.post("/games/solo/", {"rules": "board", "length": "short"})
    game = Game.objects.get()
    assert (started.url, game.is_solo, game.is_public) == (f"/games/{game.pk}/", True, False)
    for turn in (1, 2):
        client.post(f"/games/{game.pk}/move/", {"turn": turn, "move": a_legal_move(game)})
    assert collect() == []
    assert [mail.header("turn") for mail in collect(timezone.now() + timedelta(minutes=11))] == ["3"]


def test_a_bad_form_starts_nothing(ada, client):
    client.force_login(ada)
    assert client.post("/games/solo/", {"rules": "chess"}).status_code == 422
    assert not Game.objects.exists()


def test_the_page_and_the_link_show_the_top_move(solo, ada, client):
    done = client.post(turn_link(solo, ada), {"move": a_legal_move(solo)}, follow=True)
    move = solo.moves.get()
    told = f"The top move, {story.spoken(solo.rules, read_move(move.top))}, was laid instead"
    assert told in done.text
    for path in (f"/games/{solo.pk}/", turn_link(fresh(solo), ada)):
        page = client.get(path)
        assert marked(page) == set(read_move(move.top))
        assert f"and the top move {move.top_points}." in page.text and told in page.text
        assert "Say something" not in page.text


def test_an_onlooker_is_not_addressed_and_sees_no_hand(solo, client):
    play(solo)
    client.logout()
    page = client.get(f"/games/{solo.pk}/").text
    assert "Top moves" in page and "You laid" not in page and "data-piece" not in page


def test_the_home_page_does_not_count_it_as_a_duty(solo, client):
    page = client.get("/")
    assert not page.context["my_turn"] and [row.seen.id for row in page.context["solos"]] == [solo.pk]
    assert "None" not in page.text and "urgent" not in page.text


def test_an_ended_solo_is_filed_replayed_and_reviewed_but_is_no_win(solo, ada, client):
    game = actions.resign(play(solo, 3).pk, ada)
    sweep_all()
    assert not Result.objects.exists() and not Rating.objects.exists()
    assert set(Filing.objects.values_list("result", "ending")) == {("", "unfinished")}
    total, top = game.position.totals[0], game.position.top_sheet.total
    for path in (f"/games/{game.pk}/", "/archive/?ending=unfinished", "/players/Ada/"):
        page = client.get(path).text
        assert f"{round(100 * total / top)}% of the {top} that the top moves had scored by then" in page, path
        assert "Ada won" not in page, path
    move, path = game.moves.get(turn=1), f"/games/{game.pk}/moves/1/"
    assert marked(client.get(path)) == set(read_move(move.text))
    assert marked(client.get(f"{path}?top")) == set(read_move(move.top))
    best = client.get(f"{path}?best")
    assert best.context["scored"].score.points == move.top_points and len(marked(best)) == 4
    assert [curve.total for curve in best.context["graph"]().curves] == [total, top]


def test_a_rematch_is_another_solo_however_often_it_is_asked_for(solo, ada, client):
    actions.resign(solo.pk, ada)
    assert actions.rematch(solo.pk, ada) == actions.rematch(solo.pk, ada) == Game.objects.exclude(pk=solo.pk).get()
    assert fresh(solo).rematch.is_solo


def test_a_record_is_imported_with_its_top_moves_worked_out_anew(ada, client):
    written = json.loads((VECTORS / "solo-card-0.json").read_bytes()) | {"known_tops": ["M50=0 N50=0"]}
    imported = import_record(ada, json.dumps(written).encode(), None, timezone.localdate())
    assert imported.totals == json.loads((VECTORS / "solo-card-0.expected.json").read_bytes())["totals"]
    page = client.get(imported.get_absolute_url()).text
    assert "Top moves" in page and " won" not in page
    assert len(marked(client.get(f"{imported.get_absolute_url()}?top"))) == 2
    with pytest.raises(BadRecord, match="needs its deal"):
        record_from(written | {"deal_known": False})


def test_over_the_api(ada, ben, client):
    headers = {"Authorization": f"Bearer {issue_token(ada, 'test')}"}

    def post(path, **body):
        return client.post(f"/api/v1{path}", body, content_type="application/json", headers=headers)

    for body in ({"solo": True, "opponents": ["Ben"]}, {"solo": True, "open_seats": 1}, {"opponents": []}):
        refused = post("/games", rules="card", **body)
        assert (refused.status_code, refused.json()["code"]) == (422, "player_count")
    made = post("/games", rules="card", solo=True)
    state, game = made.json(), Game.objects.get()
    assert (made.status_code, state["status"], state["players"], state["deadline"]) == (201, "playing", ["Ada"], None)
    assert state["top_moves"] == {"total": 0, "share": None, "last": None}
    state = post(f"/games/{game.pk}/moves", turn=1, move=a_legal_move(game)).json()
    move = game.moves.get()
    assert (state["to_move"], state["top_moves"]["last"], state["top_moves"]["total"]) == (
        "Ada",
        move.top,
        move.top_points,
    )
    assert state["cells"] == {str(cell): number for cell, number in read_move(move.top)}
