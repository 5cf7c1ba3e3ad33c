import html
import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.actions import refereeing
from games.history.archive.models import Filing
from games.history.archive.shelves import file_missing
from games.jobs.sweep import sweep_clocks
from games.models import Game
from games.players.models import Player
from games.views import listing
from tests.history.archive.finding import downloaded, finished, found
from tests.mailing import collect
from tests.playing import play, play_out, start_game
from tests.tournaments.running import end_round, running_games, started

pytestmark = pytest.mark.both_databases


@pytest.mark.slow
def test_each_filter_finds_its_games(client, ada, ben, cleo):
    won, lost, other = finished(ada, ben), finished(cleo, ada), finished(ben, cleo)
    drawn = refereeing.rule(start_game(ada, ben).pk, [1, 1], timezone.now()).pk
    void = refereeing.rule(start_game(ben, cleo).pk, [None, None], timezone.now()).pk
    forfeit = refereeing.rule(start_game(ben, cleo).pk, [1, None], timezone.now()).pk
    for search, expected in {
        "player=ADA": [drawn, lost, won],
        "opponent=Ada": [drawn, lost, won],
        "player=Ada&opponent=Ben": [drawn, won],
        "player=Ada&result=won": [won],
        "player=Ada&result=lost": [lost],
        "player=Ben&opponent=Ada&result=lost": [won],
        "player=Ben&result=drawn": [drawn],
        "ending=resigned&rules=card": [other, lost, won],
        "ending=void": [void],
        "ending=forfeit": [forfeit],
        "rules=board": [],
    }.items():
        assert found(client, search) == downloaded(client, search) == expected, search
    assert [row.mark for row in client.get("/archive/").context["rows"]][:2] == ["Forfeit, not played", "Void"]


@pytest.mark.slow
def test_games_that_were_played_out_and_lost_on_time_are_told_apart(client, ada, ben):
    whole, late = play_out(start_game(ada, ben)), play(start_game(ada, ben), 2)
    collect()
    with time_machine.travel(late.deadline + timedelta(minutes=1)):
        sweep_clocks(timezone.now(), timezone.now())
    assert (found(client, "ending=played_out"), found(client, "ending=on_time")) == ([whole.pk], [late.pk])


def test_a_corrected_result_moves_the_game(client, ada, ben):
    game = finished(ada, ben)
    refereeing.rule(game, [2, 1], timezone.now())
    assert (found(client, "player=Ada&result=won"), found(client, "player=Ben&result=won")) == ([], [game])


def test_days_are_the_readers_and_both_are_included(client, ada, ben):
    with time_machine.travel(datetime(2026, 3, 31, 23, 30, tzinfo=UTC)):
        game = finished(ada, ben)
    assert found(client, "since=2026-03-31&until=2026-03-31") == [game]
    Player.objects.update(time_zone="Europe/Berlin")
    client.force_login(ada)
    assert (found(client, "until=2026-03-31"), found(client, "since=2026-04-01")) == ([], [game])


@pytest.mark.slow
def test_a_club_and_a_tournament_link_to_their_games(client, ada, ben, cleo):
    tournament = started(ada, [ada, ben], rounds=1)
    (game,) = running_games(tournament)
    end_round(tournament)
    finished(ada, ben)
    for owner, search in ((tournament, f"tournament={tournament.pk}"), (tournament.club, "club=zatre-friends")):
        assert f"/archive/?{search}" in client.get(owner.get_absolute_url()).text
        assert found(client, search) == downloaded(client, f"{search}&player=Ben") == [game.pk]
        assert found(client, f"{search}&player=Cleo") == []
    assert found(client, "tournament=spring+open&club=Zatre+Friends") == [game.pk]


@pytest.mark.slow
def test_private_and_sealed_games_are_their_players_alone(client, ada, ben, cleo, game):
    private, sealed = finished(ada, ben, is_public=False), finished(ada, ben)
    Game.objects.filter(pk=sealed).update(is_sealed=True)
    for viewer, listed, given in ((None, [], []), (cleo, [], []), (ada, [sealed, private], [private])):
        if viewer:
            client.force_login(viewer)
        for search in ("", "player=Ada", "player=Ada&opponent=Ben&result=won"):
            assert (found(client, search), downloaded(client, search)) == (listed, given)


@pytest.mark.slow
def test_paging_goes_both_ways_through_games_that_ended_at_one_moment(client, ada, ben, monkeypatch):
    monkeypatch.setattr(listing, "PAGE_SIZE", 2)
    with time_machine.travel(timezone.now(), tick=False):
        a, b, c, d, e = reversed([finished(ada, ben) for _ in range(5)])

    def step(search, way):
        link = re.search(rf'rel="{way}" href="\?([^"]+)"', client.get(f"/archive/?{search}").text)
        return link and html.unescape(link[1])

    second = step("player=Ada", "next")
    third = step(second, "next")
    assert (found(client, second), found(client, third), step(third, "next")) == ([c, d], [e], None)
    assert found(client, step(third, "prev")) == [c, d]
    assert (found(client, step(second, "prev")), step(step(second, "prev"), "prev")) == ([a, b], None)
    assert found(client, "before=nonsense") == found(client, f"after={'9' * 30}-1") == [a, b]
    finished(ada, ben)
    assert found(client, second) == [c, d]


@pytest.mark.parametrize(
    ("search", "sentence"),
    [
        ("player=Zed", "Nobody here is called “Zed”."),
        ("opponent=<b>", "Nobody here is called “&lt;b&gt;”."),
        ("opponent=%00", "a character that is not text"),
        ("club=nowhere", "No club is called"),
        (f"tournament={'9' * 30}", "No tournament has"),
        ("since=01/02/2026", "is not a day"),
        ("until=9999-12-31", "is not a day"),
        ("since=2026-02-02&until=2026-02-01", "The last day is before the first."),
        ("result=won", "Name the player"),
        ("source=my_imports", "Log in to see"),
    ],
)
def test_a_bad_search_gets_a_sentence(client, db, search, sentence):
    assert sentence in client.get(f"/archive/?{search}").text
    refused = client.get(f"/archive/download/?{search}")
    assert (refused.status_code, sentence in refused.text) == (422, True)


@pytest.mark.parametrize(("search", "count"), [("", 4), ("player=Ada&opponent=Ben&ending=resigned", 6)])
def test_a_page_has_a_fixed_number_of_queries_and_counts_nothing(client, ada, ben, search, count):
    for _ in range(3):
        finished(ada, ben)
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/archive/?{search}")
        assert len(queries) == count
        assert not any(re.search("COUNT|OFFSET", query["sql"]) for query in queries)


def test_games_from_before_the_index_are_filed(client, ada, ben):
    game = finished(ada, ben)
    Filing.objects.all().delete()
    file_missing()
    assert found(client, "player=Ada&result=won") == [game]
