"""Single games, their noted moves, the year's table, and what of all that is rated."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from games.engine.record import write_record
from games.history.archive.models import ImportedGame
from games.history.ratings.models import Rating
from games.history.ratings.updating import catch_up, start_afresh
from games.lib.errors import Conflict, Forbidden, Refused
from games.privacy.deletion import delete_account
from tests.playing import fresh, play, start_game
from tests.tournaments.evenings import names_at, type_round
from tests.tournaments.running import end_round, started
from tournaments import actions
from tournaments.actions.moderation import approve_club, hide_club
from tournaments.clubs.actions import found_club, join, leave
from tournaments.clubs.single_games import Slip, correct_game, enter_game, remove_game
from tournaments.clubs.year import tables_for, this_year
from tournaments.models import Club, SingleGame

pytestmark = pytest.mark.both_databases


@pytest.fixture
def club(ada, ben, cleo):
    club = found_club(ada, "Berlin")
    join(club, ben)
    join(club, cleo)
    return club


def slip(totals, day=None, rules="card"):
    return Slip(rules, day or timezone.localdate(), list(totals.items()))


def lines(club, year=None, rules="card", length="full"):
    table = tables_for(Club.objects.get(pk=club.pk), year or this_year(), None).get((rules, length), [])
    return [(line.rank, line.player.username, line.games, line.wins, line.average) for line in table]


def rated():
    catch_up()
    return {each.player.username: each.value for each in Rating.objects.filter(rated_games__gt=0)}


def test_the_table_ranks_those_with_enough_games_by_their_average(club, ada, ben, cleo, client):
    Club.objects.update(fewest_games=2)
    enter_game(club, ada, slip({ada: 100, ben: 100}))
    enter_game(club, ada, slip({ada: 91, ben: 120, cleo: 300}))
    enter_game(club, ada, slip({ada: 5, ben: 1}, rules="board"))
    enter_game(club, ada, slip({ada: 7, cleo: 3}, date(2019, 12, 31)))

    assert lines(club) == [(1, "Ben", 2, 1, 110), (2, "Ada", 2, 1, 95.5), (None, "Cleo", 1, 1, 300)]
    assert lines(club, 2019) == [(None, "Ada", 1, 1, 7), (None, "Cleo", 1, 0, 3)]
    page = client.get("/clubs/berlin/year/").text
    assert "95.5" in page
    assert "/clubs/berlin/year/2019/" in page
    assert [client.get(f"/clubs/berlin/year/{year}/").status_code for year in (2019, 2018, 10**30)] == [200, 404, 404]


def test_a_resigned_game_by_post_counts_but_not_for_the_average(ada, ben):
    tournament = end_round(started(ada, [ada, ben], rounds=1))

    assert [line[2:] for line in lines(tournament.club)] == [(1, 1, None), (1, 0, None)]


def test_a_game_is_entered_corrected_and_removed_on_its_pages(club, ada, ben, client):
    client.force_login(ada)
    form = {"rules": "card", "played_on": timezone.localdate(), "player1": ada.pk, "total1": 0, "player3": ben.pk}

    assert "Give this player" in client.post("/clubs/berlin/games/new/", form).text
    assert "Ben: 80" in client.post("/clubs/berlin/games/new/", form | {"total3": 80}, follow=True).text
    path = f"/clubs/berlin/games/{SingleGame.objects.get().pk}/"
    leave(club, ben)
    assert 'value="80"' in client.get(path).text
    client.post(path, form | {"total1": 90, "total3": 80})
    assert lines(club) == [(None, "Ada", 1, 1, 90), (None, "Ben", 1, 0, 80)]
    client.post(f"{path}remove/")
    assert lines(club) == []


def test_a_slip_that_cannot_be_is_refused(club, ada, ben, cleo):
    leave(club, cleo)
    today = timezone.localdate()
    for wrong, cause in [
        (slip({ada: 1}), "2 to"),
        (Slip("card", today, [(ada, 1), (ada, 2)]), "twice"),
        (slip({ada: 1, cleo: 2}), "not a member"),
        (slip({ada: 1, ben: -2}), "from 0"),
        (slip({ada: 1, ben: 2}, today + timedelta(days=3)), "date"),
        (slip({ada: 1, ben: 2}, rules="chess"), "rules"),
    ]:
        with pytest.raises(Refused, match=cause):
            enter_game(club, ada, wrong)
    with pytest.raises(Forbidden):
        enter_game(club, ben, slip({ada: 1, ben: 2}))
    assert not SingleGame.objects.exists()


@pytest.mark.slow
def test_typed_results_are_rated_only_while_the_club_is_approved_and_public(ada, ben, cleo):
    evening = started(ada, [ada, ben], rounds=1, venue="table")
    type_round(evening, ada)
    club = evening.club
    join(club, cleo)
    game = enter_game(club, ada, slip({ada: 10, cleo: 20}))
    assert rated() == {}

    approve_club(club)
    first = rated()
    assert (set(first), first["Cleo"] > 1500) == ({"Ada", "Ben", "Cleo"}, True)
    start_afresh()
    assert rated() == first
    correct_game(club, ada, game.pk, slip({ada: 30, cleo: 20}))
    assert rated()["Cleo"] < 1500
    hide_club(club)
    assert rated() == {}
    hide_club(club, False)
    remove_game(club, ada, game.pk)
    assert set(rated()) == {"Ada", "Ben"}
    approve_club(club, False)
    assert rated() == {}


def test_short_games_have_a_table_of_their_own(ada, ben, client):
    evening = started(ada, [ada, ben], rounds=1, venue="table", options={"length": "short"})
    type_round(evening, ada)
    club, (first, second) = evening.club, names_at(evening, 1, 1)
    join(club, ben)
    enter_game(club, ada, slip({ada: 300, ben: 200}))
    client.force_login(ada)
    typed = {"rules": "card", "length": "short", "played_on": timezone.localdate(), "total1": 70, "total2": 70}
    client.post(reverse("new_single_game", args=[club.slug]), typed | {"player1": ada.pk, "player2": ben.pk})

    assert [line[1:] for line in lines(club)] == [("Ada", 1, 1, 300), ("Ben", 1, 0, 200)]
    assert [line[1:] for line in lines(club, length="short")] == [(first, 2, 2, 100), (second, 2, 1, 95)]
    assert "Short card game" in client.get(f"/clubs/{club.slug}/year/").text


def test_a_noted_game_is_as_long_as_its_result(club, ada, ben, noted, client):
    moves, full_record, (one, other) = noted
    game = enter_game(club, ada, replace(slip({ada: one, ben: other}), length="short"))
    path = f"/clubs/berlin/games/{game.pk}/notes/"
    client.force_login(ada)

    assert "by other rules" in client.post(path, {"file": SimpleUploadedFile("game.json", full_record)}).text
    client.post(path, {"players": "Ada, Ben", "moves": moves})
    assert SingleGame.objects.get().noted_game.record().rules.length == "short"


@pytest.fixture
def noted(ada, ben):
    """The notes of some turns, the record of the same, and the totals that they give."""
    game = fresh(play(start_game(ada, ben), 8))
    record = game.record()
    return "\n".join(record.moves), json.dumps(write_record(record)).encode(), game.position.totals


@pytest.mark.slow
def test_a_noted_game_must_agree_with_its_result_and_keeps_it_so(club, ada, ben, cleo, noted, client):
    moves, _record, (one, other) = noted
    game = enter_game(club, ada, slip({ben: other, ada: one + 1}))
    path = f"/clubs/berlin/games/{game.pk}/notes/"
    client.force_login(ada)

    assert "is between Ada, Cleo" in client.post(path, {"players": "Ada, Cleo", "moves": moves}).text
    assert f"but by the result {one + 1}" in client.post(path, {"players": "Ada, Ben", "moves": moves}).text
    assert not ImportedGame.objects.exists()
    correct_game(club, ada, game.pk, slip({ben: other, ada: one}))
    assert "Replay the noted" in client.post(path, {"players": "ada, BEN", "moves": moves}, follow=True).text
    assert SingleGame.objects.get().noted_game.players == ["Ada", "Ben"]
    with pytest.raises(Conflict, match="first remove"):
        correct_game(club, ada, game.pk, slip({cleo: other, ada: one}))

    delete_account(ben)
    assert "Ben" not in json.dumps(list(ImportedGame.objects.values("written", "players")))
    client.post(path, {"remove": "yes"})
    assert (ImportedGame.objects.count(), len(lines(club))) == (0, 2)


@pytest.mark.slow
def test_a_tables_noted_game_is_seen_by_those_who_see_the_club(ada, ben, noted, client):
    _moves, record, totals = noted
    evening = started(ada, [ada, ben], rounds=1, venue="table")
    path = f"/tournaments/{evening.pk}/rounds/1/tables/1/notes/"
    client.force_login(ada)
    assert client.get(path).status_code == Conflict.status
    actions.enter_totals(evening.pk, ada, 1, 1, dict(zip(["Ada", "Ben"], totals, strict=True)))

    client.post(path, {"file": SimpleUploadedFile("game.json", record)})
    page = ImportedGame.objects.get().get_absolute_url()
    with pytest.raises(Conflict, match="first remove"):
        actions.enter_totals(evening.pk, ada, 1, 1, dict.fromkeys(names_at(evening, 1, 1), 999))

    def is_seen():
        return client.get(page).status_code == 200, page in client.get("/archive/?source=imported").text

    client.logout()
    assert is_seen() == (True, True)
    hide_club(evening.club)
    assert is_seen() == (False, False)
    client.force_login(ben)
    assert is_seen() == (True, True)
