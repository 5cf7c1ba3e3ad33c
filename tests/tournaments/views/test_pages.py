import csv
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import actions as game_actions
from tests.tournaments.running import advanced, end_round, field_of, opened, running_games, started
from tests.tournaments.views.reading import at, text
from tournaments import actions
from tournaments.scores import ledger

PAGES = ["", "rounds/1/", "crosstable/", "tiebreaks/1/BH/", "log/", "print/", "standings.csv", "report.trf"]


def everything(client, tournament, pages=PAGES):
    responses = {page: client.get(at(tournament, page)) for page in pages}
    assert {response.status_code for response in responses.values()} == {200}
    return {page: text(response) for page, response in responses.items()}


@pytest.mark.slow
def test_anyone_reads_every_page_and_finds_no_address(client, ada):
    tournament = end_round(started(ada, field_of(5)))
    pages = everything(client, tournament)

    assert "Table 1 P1 score 0 1 P3 score 0 0" in pages["rounds/1/"]
    assert "P5 bye 1" in pages["rounds/1/"]
    assert "#1 P1 1 #3" in pages["crosstable/"]
    assert not any("example.org" in page for page in pages.values())


def test_pages_work_before_the_start_and_after_a_cancellation(client, ada, ben):
    tournament = opened(ada, [ben])
    pages = [page for page in PAGES if "1" not in page]
    assert "Entrants (1) Ben" in everything(client, tournament, pages)[""]
    actions.cancel(tournament.pk, ada, "<b>Too few</b>")
    assert "<b>Too few</b>" in everything(client, tournament, pages)["log/"]


@pytest.mark.parametrize("page", ["rounds/0/", "rounds/2/", "tiebreaks/9/BH/", "tiebreaks/1/DUP/"])
def test_what_is_not_there_is_not_found(client, ada, page):
    assert client.get(at(started(ada, field_of(4)), page)).status_code == 404


@pytest.mark.slow
def test_each_tiebreak_links_to_arithmetic_with_the_same_total(client, ada):
    codes = ["BH-C1", "BH", "SB", "DE", "WIN", "ZF", "ZA", "DUP"]
    tournament = end_round(end_round(started(ada, field_of(5), tiebreaks=codes, is_duplicate=True)))
    links = re.findall(r'href="([^"]*/tiebreaks/[^"]*)">([^<]*)', client.get(at(tournament)).text)

    assert len(links) == 5 * len(codes)
    for url, value in links:
        assert f": {value}</h2>" in client.get(url).text


@pytest.mark.slow
def test_a_running_duplicate_round_shows_no_result_even_to_an_organiser(client, ada):
    tournament = started(ada, field_of(4), is_duplicate=True)
    game = running_games(tournament)[0]
    client.force_login(ada)
    pages = [*(page for page in PAGES if page != "print/"), "organise/", f"organise/games/{game.pk}/"]
    before = everything(client, tournament, pages)

    game_actions.resign(game.pk, game.people[0])

    assert everything(client, advanced(tournament), pages) == before
    assert " selected>Place" not in client.get(at(tournament, pages[-1])).text
    assert f'"/games/{game.pk}/"' not in client.get(at(tournament, "rounds/1/")).text


@pytest.mark.slow
def test_pairings_in_review_are_for_organisers_only(client, ada):
    tournament = started(ada, field_of(4), reviews_pairings=True)
    actions.swap(tournament.pk, ada, "P1", "P2", "Siblings")

    assert client.get(at(tournament, "rounds/1/")).status_code == 404
    assert "changed places" not in text(client.get(at(tournament, "log/")))
    actions.approve(tournament.pk, ada)
    assert "P1 and P2 changed places. Siblings" in text(client.get(at(tournament, "log/")))


@pytest.mark.slow
def test_a_larger_field_costs_no_more_queries(client, ada):
    players = field_of(11)
    client.force_login(ada)

    def queries(size):
        tournament = end_round(started(ada, [ada, *players[:size]]))
        with CaptureQueriesContext(connection) as made:
            everything(client, tournament, [*PAGES, "organise/"])
        return len(made)

    assert queries(3) == queries(11)


def test_the_readers_own_line_is_on_every_page_of_the_standings(client, ada, monkeypatch):
    monkeypatch.setattr("tournaments.views.pages.PAGE_SIZE", 2)
    players = field_of(6)
    tournament = started(ada, players)
    client.force_login(players[5])

    assert [row.entry.player.username for row in client.get(at(tournament)).context["rows"]] == ["P1", "P2", "P6"]


@pytest.mark.parametrize(("name", "cell"), [("=1+1", "'=1+1"), ("Å;@x", "Å;'@x"), ("Ann-Lise", "Ann-Lise")])
def test_the_spreadsheet_holds_no_formula(client, ada, ben, name, cell):
    ben.display_name = name
    ben.save()
    content = client.get(at(end_round(started(ada, [ben, ada], rounds=1)), "standings.csv")).content

    assert content.startswith(b"\xef\xbb\xbfPlace,")
    assert list(csv.reader(content.decode().splitlines()))[1][:5] == ["1", "1", "Ben", cell, "1"]


@pytest.mark.slow
def test_the_report_is_a_download_for_tables_of_two(client, ada):
    players = field_of(4)
    tournament = started(ada, players)
    response = client.get(at(tournament, "report.trf"))

    assert response.text == ledger.report(tournament)
    assert response["Content-Disposition"] == 'attachment; filename="spring-open.trf"'
    assert client.get(at(started(ada, players, table_size=4), "report.trf")).status_code == 422
