"""The pages and the API of a solo duplicate."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from games.players.tokens import issue_token
from tests.playing import play
from tests.tournaments.running import advanced
from tests.tournaments.solos import games_of, past_its_last_day, play_best, solo
from tournaments import actions
from tournaments.clubs.actions import found_club
from tournaments.models import Tournament
from tournaments.scores import ledger


def words(response):
    return " ".join(strip_tags(response.text).split())


@pytest.fixture
def ended(ada, ben, cleo):
    """Ada has found six top moves, Ben has played any four, and Cleo has not begun."""
    tournament = solo(ada, [ada, ben, cleo])
    play_best(games_of(tournament, ada)[0], 6)
    play(games_of(tournament, ben)[0], 4)
    return past_its_last_day(tournament)


@pytest.mark.slow
def test_over_the_api_a_table_of_one_needs_no_saying(client, ada):
    def call(method, path, body=None):
        headers = {"Authorization": f"Bearer {token}"}
        return getattr(client, method)(f"/api/v1{path}", body, content_type="application/json", headers=headers).json()

    token, club = issue_token(ada, "script"), found_club(ada, "Zatre Friends")
    made = call(
        "post", "/tournaments", {"club": club.slug, "name": "S", "rules": "board", "rounds": 2, "system": "solo"}
    )
    path = f"/tournaments/{made['id']}"
    call("post", f"{path}/entries")
    call("post", f"{path}/start")
    tournament = advanced(Tournament.objects.get())
    state, games = call("get", path), games_of(tournament, ada)
    assert (state["table_size"], state["standings"][0]["share"]) == (1, None)
    assert [(each["tables"][0]["game"], each["byes"]) for each in state["rounds"]] == [(game.pk, []) for game in games]
    total = sum(play_best(game, 3).position.totals[0] for game in games)
    top = ledger.top_total(past_its_last_day(tournament))
    (standing,) = call("get", path)["standings"]
    assert (standing["points"], standing["rank"], standing["share"]) == (total, 1, total / top)


def test_the_form_passes_over_the_choices_that_it_hides(client, ada):
    client.force_login(ada)
    path = reverse("new_tournament", args=[found_club(ada, "Zatre Friends").slug])
    form = {"name": "S", "rules": "card", "table_size": 3, "rounds": 2, "most_byes": 1, "repeats": "month"}
    assert "A new one starts every month." in words(client.post(path, form | {"system": "solo", "preview": ""}))
    for system in ("solo", "swiss"):
        client.post(path, form | {"system": system})
    assert list(Tournament.objects.order_by("pk").values_list("table_size", "repeats")) == [(1, "month"), (3, "")]


def test_an_organiser_is_offered_what_fits(client, ada):
    client.force_login(ada)
    path = reverse("organise", args=[solo(ada, [ada], repeats="week").pk])

    def offered():
        return set(re.findall(r'name="act" value="(\w+)"', client.get(path).text))

    own = {"postpone", "close_entries", "stop_repeating"}
    assert offered() & {*own, "extend", "pause"} == own
    for act in own:
        assert client.post(path, {"act": act, "days": 2, "reason": "Because"}).status_code == 302
    assert offered() & own == {"postpone"}


@pytest.mark.slow
def test_a_running_one_is_listed_as_open_for_entries(client, ada, ben):
    tournament = solo(ada, [ada])
    client.force_login(ben)
    enter = reverse("enter_tournament", args=[tournament.pk])
    assert enter in client.get(reverse("events")).text
    actions.close_entries(tournament.pk, ada, "Because")
    assert enter not in client.get(reverse("events")).text


@pytest.mark.slow
def test_the_standings_show_the_share_of_the_top_moves(client, ended):
    total = ended.entries.get(player__username="Ada").points
    share = f"{100 * total / ledger.top_total(ended):.1f}%"
    assert f"Ada {total:.0f} {share}" in words(client.get(ended.get_absolute_url()))
    assert f"{total:.0f},{share}" in client.get(reverse("tournament_csv", args=[ended.pk])).text


@pytest.mark.slow
def test_each_position_shows_who_found_the_top_move(client, ended, ben):
    counts = re.findall(r"(\d) / (\d)", words(client.get(reverse("tournament_round", args=[ended.pk, 1]))))
    assert [players for _finders, players in counts] == list("222211")
    missed = counts.index(("1", "2")) + 1
    page = words(client.get(reverse("tournament_position", args=[ended.pk, 1, missed])))
    assert re.search(
        r"Found it, or a move as good [^(]+\(worth \d+\) Ada What the others played [^(]+\(worth \d+\) Ben", page
    )
    for beyond in ([1, 0], [1, 7], [2, 1], [10**30, 1]):
        assert client.get(reverse("tournament_position", args=[ended.pk, *beyond])).status_code == 404


@pytest.mark.slow
def test_the_year_has_a_table_of_its_own_for_those_who_moved(client, ended):
    ended.club.fewest_games = 1
    ended.club.save()
    page = words(client.get(reverse("club_this_year", args=[ended.club.slug])))
    assert re.search(r"Solo duplicate Rank Player Games Wins Share 1 Ada 1 1 [\d.]+% 2 Ben 1 0 [\d.]+% This", page)
    assert "Average" not in page
