"""What a page reads, and what a result reads and writes, does not grow with the field."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.utils import timezone

from games import actions as game_actions
from tests.tournaments.crowd import crowd_of, entered, in_round
from tests.tournaments.running import compute_standings, field_of, running_games, started, stored_standings
from tests.tournaments.views.reading import at, text
from tournaments import actions, scores, standings


@pytest.fixture(autouse=True)
def short_pages(db, monkeypatch):
    monkeypatch.setattr("tournaments.views.pages.PAGE_SIZE", 4)
    monkeypatch.setattr("tournaments.views.organising.LONGEST_CHOICE", 4)


@contextmanager
def rows_touched():
    """Gives a list with the number of rows that each statement returns or changes."""
    counts = []

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if not sql.startswith("SELECT"):
            counts.append(sql.count("), (") + 1 if sql.startswith("INSERT") else max(context["cursor"].rowcount, 0))
            return result
        counts.append(len(context["cursor"].fetchall()))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(count):
        yield counts


@pytest.mark.slow
def test_no_page_reads_more_rows_in_a_larger_field(client):
    def rows_by_page(players):
        playing, waiting = in_round(3, players), entered(players)
        in_review = in_round(3, players, reviews_pairings=True)
        correction = f"organise/games/{running_games(playing)[0].pk}/"
        pages = ["", "?page=3", "rounds/1/", "rounds/3/?page=2", "crosstable/", "tiebreaks/1/BH/", "log/", "organise/"]
        paths = [at(playing, page) for page in (*pages, correction)]
        paths += [at(waiting), at(waiting, "organise/"), at(in_review, "organise/")]
        client.force_login(players[0])
        found = []
        for path in paths:
            with rows_touched() as counts:
                assert client.get(path).status_code == 200
            found.append((path, sum(counts)))
        return found

    for (path, few), (_path, many) in zip(rows_by_page(crowd_of(16)), rows_by_page(crowd_of(80, "Q")), strict=True):
        # The reader's own line may be on the page, or take two more rows.
        assert many <= few + 2, path


def test_no_reader_computes_standings(client, ada, monkeypatch):
    tournament = started(ada, field_of(4))
    monkeypatch.delattr(standings.ranking, "_rank")

    for page in ("", "crosstable/", "tiebreaks/1/BH/", "print/", "standings.csv"):
        assert client.get(at(tournament, page)).status_code == 200


@pytest.mark.parametrize("plan", [{}, {"is_duplicate": True}])
@pytest.mark.slow
def test_a_result_touches_a_bounded_number_of_rows(plan):
    tournament = in_round(2, crowd_of(200), **plan)
    game = running_games(tournament)[0]
    game_actions.resign(game.pk, game.people[0])

    with rows_touched() as counts:
        actions.advance(tournament.pk, timezone.now())

    assert sum(counts) < 100
    assert stored_standings(tournament) == compute_standings(tournament)


def test_ranks_run_on_from_page_to_page(client):
    tournament = in_round(3, crowd_of(12))
    computed = compute_standings(tournament)

    def listed(page):
        pages = (client.get(at(tournament, f"{page}?page={number}")) for number in (1, 2, 3))
        return [row.standing for response in pages for row in response.context["rows"]]

    assert listed("") == computed
    assert listed("crosstable/") == sorted(computed, key=lambda standing: standing.entrant.number)
    assert scores.ranks(tournament).count() == 12


def test_a_round_shows_the_readers_table_first_and_the_byes_last(client, ada):
    players = field_of(9)
    tournament = started(ada, players)

    def page(reader, number):
        client.force_login(reader)
        seated = client.get(at(tournament, f"rounds/1/?page={number}")).context["seating"]
        return [table.number for table in seated.tables], [chair.player.username for chair in seated.byes]

    assert [page(players[3], number) for number in (1, 2)] == [([4, 1], []), ([2, 3], ["P9"])]
    assert page(players[8], 1) == ([1, 2], ["P9"])


@pytest.mark.slow
def test_in_a_large_field_the_organiser_types_a_name(client, ada):
    tournament = started(ada, field_of(6))
    client.force_login(ada)

    assert "<option" not in client.get(at(tournament, "organise/")).text.partition("<main")[2].partition("</main")[0]
    client.post(at(tournament, "organise/"), {"act": "remove", "name": "p6", "reason": "Asked"})
    assert tournament.entries.get(is_withdrawn=True).player.username == "P6"


def test_a_swap_that_repeats_a_meeting_is_pointed_out_on_every_page(client):
    players = crowd_of(12)
    tournament = in_round(2, players, reviews_pairings=True)
    first, second = tournament.rounds.all()[:2]
    stays, goes = second.tables.last().sittings.all()
    comes = first.sittings.exclude(entry=stays.entry).get(table__sittings__entry=stays.entry)
    one, other, met = (sitting.entry.player.username for sitting in (goes, comes, stays))
    actions.swap(tournament.pk, players[0], one, other, "By mistake")
    client.force_login(players[0])

    assert f"{met} and {other} have already played each other" in text(client.get(at(tournament, "organise/")))
