import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.history.ratings import reading
from games.history.ratings.updating import catch_up
from games.views import profile
from tests.history.ratings.results import decided, rating_of
from tests.playing import start_game
from tests.tournaments.running import field_of, opened, started
from tournaments.clubs.actions import found_club, join

pytestmark = pytest.mark.both_databases


@pytest.mark.slow
def test_a_profile_shows_a_thinned_graph_and_costs_no_more_queries_as_games_come(client, ada, ben, monkeypatch):
    monkeypatch.setattr(reading, "MOST_POINTS", 4)
    counts = []
    for _ in range(2):
        for _ in range(5):
            decided(ada, ben)
        rating = rating_of(ada)
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/players/Ada/")
        counts.append(len(queries))
        assert ("provisional" in page.text) == (rating.rated_games < 10)
    assert counts[0] == counts[1]
    assert [point.games for point in page.context["cards"][0].points] == [1, 4, 7, 10]
    assert f"from 1550 after the first game to {rating.value} after game 10" in page.text
    assert "/archive/?player=Ada&amp;opponent=Ben" in page.text


@pytest.mark.slow
def test_head_to_head_has_the_viewer_first_and_then_the_most_frequent(client, ada, ben, cleo):
    decided(ben, ada, cleo)
    decided(ada, ben)
    decided(cleo, ada, is_public=False)
    catch_up()

    def records():
        return [(row.opponent, row.won, row.lost) for row in client.get("/players/Ada/").context["rivalries"]]

    assert records() == [(ben, 1, 1), (cleo, 1, 0)]
    client.force_login(cleo)
    assert records() == [(cleo, 1, 0), (ben, 1, 1)]


@pytest.mark.slow
def test_the_latest_games_are_those_that_the_viewer_may_see(client, ada, ben, cleo, monkeypatch):
    monkeypatch.setattr(profile, "LATEST_GAMES", 2)
    running = start_game(ada, ben)
    _oldest, older, newer, private = (decided(ada, ben, is_public=number < 3) for number in range(4))
    for _ in ("before they are counted", "after"):
        for viewer, games in ((cleo, [running, newer, older]), (ben, [running, private, newer])):
            client.force_login(viewer)
            assert [row.seen.id for row in client.get("/players/Ada/").context["rows"]] == [game.pk for game in games]
        catch_up()


@pytest.mark.slow
def test_a_leaderboard_ranks_members_with_the_provisional_last(client, ada, ben, cleo):
    club = found_club(ada, "Zatre Friends")
    join(club, cleo)
    for _ in range(10):
        decided(ben, ada)
    decided(cleo, ben)
    assert rating_of(cleo).value > rating_of(ada).value
    page = client.get(f"/clubs/{club.slug}/leaderboard/")
    assert [[(row.rank, row.player) for row in board] for _id, _title, board in page.context["boards"]] == [
        [(1, ada), (2, cleo)],
        [],
    ]
    assert page.text.count("(provisional)") == 1
    assert "Zatre Friends" in client.get("/players/Cleo/").text
    assert "Zatre Friends" not in client.get("/players/Ben/").text


def test_ratings_seed_a_tournament_with_the_unrated_last(ada):
    players = field_of(4)
    decided(players[3], players[1])
    decided(players[2], players[0], rules="board")
    catch_up()
    seeded = started(ada, players).entries.order_by("number").values_list("player__username", "rating")
    assert list(seeded) == [("P4", 1550), ("P2", 1450), ("P1", 0), ("P3", 0)]


def test_entrants_are_listed_with_their_ratings(client, ada, ben):
    decided(ada, ben)
    catch_up()
    page = client.get(opened(ada, [ben]).get_absolute_url()).text
    assert "Ben 1450? (provisional)" in " ".join(strip_tags(page).split())
