"""Searching by each name that the site shows, suggesting names, and head-to-head records that agree with the search."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps

from games.engine.rule_sets import rules_named
from games.history.archive.imports import import_notes
from games.history.archive.models import Filing, ImportedGame, ImportedName, ImportFiling
from games.history.archive.shelves import file_import
from games.history.ratings.updating import catch_up
from games.lib.limits.rates import HOUR, Rate
from games.players.accounts import add_player
from games.players.models import Player
from games.privacy.deletion import delete_account
from games.views import archive
from tests.history.archive.finding import downloaded, finished, found
from tests.history.ratings.results import decided
from tournaments.clubs.actions import change_club, found_club
from tournaments.clubs.single_games import Slip, enter_game

pytestmark = pytest.mark.both_databases


DAY = date(2024, 5, 1)


def imported(uploader, *players):
    return import_notes(uploader, rules_named("board", {}), players, "H8=1 H9=2 H10=3", DAY, DAY)


def change(player, **columns):
    Player.objects.filter(pk=player.pk).update(**columns)


def suggested(client, typed, **query):
    return [each["name"] for each in client.get("/archive/names/", {"q": typed, **query}).json()["names"]]


@pytest.mark.slow
def test_a_display_name_finds_its_player(client, ada, ben, cleo):
    change(ada, display_name="Änne König")
    change(cleo, display_name="Ben")
    game = finished(ada, ben)
    for search in ("player=änne+KÖNIG", "player=Änne+König+(Ada)&opponent=Ben", "opponent=+Änne++König"):
        assert found(client, search) == downloaded(client, search) == [game], search
    assert "Similar names: Änne König (Ada)." in client.get("/archive/?player=König").text
    assert "Nobody here is called" in client.get("/archive/?player=Otto+(Ada)").text
    change(cleo, display_name="Änne König")
    assert "Give one of these player names: Ada, Cleo." in client.get("/archive/?player=Änne+König").text


@pytest.mark.slow
def test_deleted_and_deactivated_players_are_found_and_keep_their_rows(client, ada, ben, cleo):
    first, second = decided(ada, ben).pk, decided(cleo, ada).pk
    catch_up()
    delete_account(ben)
    change(cleo, is_active=False)
    former = f"former-{ben.pk}"
    assert (found(client, f"player={former}"), found(client, "player=Ada&opponent=cleo")) == ([first], [second])
    assert (suggested(client, "form"), suggested(client, "cle"), suggested(client, "ben")) == ([former], ["Cleo"], [])
    assert "Nobody here is called" in client.get("/archive/?player=Ben").text
    page = client.get("/players/Ada/")
    assert [(row.opponent.username, row.won) for row in page.context["rivalries"]] == [(former, 1), ("Cleo", 0)]
    assert (f'href="/players/{former}/"' in page.text, 'href="/players/Cleo/"' in page.text) == (True, False)


def test_a_name_that_only_imports_have_turns_the_search_to_them(client, ada):
    game = imported(ada, "Ada", "Oma Käthe")
    change(ada, display_name="Ada King")
    for search in ("player=oma+käthe", "player=Ada&opponent=Oma+Käthe", "source=imported&player=Ada+King"):
        assert found(client, search) == [game.pk], search
    page = client.get("/archive/?player=Oma+Käthe").text
    assert all(text in page for text in ("these are imported games", '"imported" selected', "source=imported"))
    assert "?player=Ada&amp;source=imported" in client.get("/archive/?player=Ada").text


def test_suggestions_start_with_the_best_and_are_few(client, ada):
    change(ada, display_name="Ada Hermann")
    for name in ("Herta", "Esther"):
        add_player(name, f"{name}@example.org")
    for name in ("Günther", "GÜNTHER"):
        imported(ada, name, "herta")
    assert suggested(client, "HER") == ["Herta", "Ada", "Esther", "GÜNTHER"]
    assert suggested(client, "her", source="imported") == ["herta", "GÜNTHER"]
    assert suggested(client, "mann, ada") == ["Ada"]
    assert suggested(client, "h") == suggested(client, "example") == suggested(client, "(%_[") == []
    Player.objects.bulk_create(Player(username=f"her{n}", handle_key=f"her{n}") for n in range(9))
    assert len(suggested(client, "her")) == 8


@pytest.mark.parametrize("is_active", [True, False])
@pytest.mark.slow
def test_nobody_is_given_away_whom_a_club_keeps_to_itself(client, ada, ben, cleo, is_active):
    club = found_club(ada, "Hidden Club")
    club.memberships.create(player=ben, role="member")
    change_club(club, ada, club.name, is_open=False, members_only=True)
    single = enter_game(club, ada, Slip("board", DAY, [(ada, 9), (ben, 8)]))
    single.noted_game = imported(ada, "Ada", "Benno")
    single.save()
    change(ben, display_name="Ben Secret", is_active=is_active)
    for viewer in (None, cleo):
        if viewer:
            client.force_login(viewer)
        assert suggested(client, "ben") == suggested(client, "ben", source="imported") == []
        for name in ("Ben", "Ben Secret", "Benno", "Secret"):
            assert client.get("/archive/", {"player": name}).context["form"].errors == {
                "player": [f"Nobody here is called “{name}”."]
            }
    client.force_login(ada)
    assert suggested(client, "ben") == ["Ben"] * is_active + ["Benno"]
    assert found(client, "player=Ben+Secret") == []


def test_suggestions_are_cheap_and_limited(client, ada, settings, monkeypatch, django_assert_num_queries):
    settings.RATE_LIMITS = False
    with django_assert_num_queries(2):
        assert client.get("/archive/names/?q=ad").json()["summary"] == "1 name is suggested."
    settings.RATE_LIMITS = True
    monkeypatch.setattr(archive, "SUGGESTIONS", Rate("suggest names", 1, HOUR))
    assert [client.get("/archive/names/?q=ad").status_code for _ in range(2)] == [200, 429]


@pytest.mark.parametrize("places", [[1, 2, 2], [1, 1, 3], [3, 2, 1]])
@pytest.mark.slow
def test_head_to_head_and_the_search_count_alike(client, ada, ben, cleo, places):
    decided(ada, ben, cleo, places=places)
    catch_up()
    rows = client.get("/players/Ben/").context["rivalries"]
    assert len(rows) == 2
    for row in rows:
        search = f"player=Ben&opponent={row.opponent}&result="
        assert [len(found(client, search + each)) for each in ("won", "drawn", "lost")] == [
            row.won,
            row.drawn,
            row.lost,
        ]


@pytest.mark.slow
def test_an_upgrade_files_pairs_again_and_lists_the_imported_names(client, ada, ben, cleo):
    game = decided(ada, ben, cleo, places=[1, 2, 2])
    noted = imported(ada, "Kim", "Lee", "Mö")
    ImportedGame.objects.update(places=[1, 2, 3])
    ImportFiling.objects.all().delete()
    file_import(ImportedGame.objects.get())
    for model in (Filing, ImportFiling):
        model.objects.exclude(result="").update(result="lost")
    ImportedName.objects.all().delete()
    migration = import_module("games.history.archive.migrations.0003_names_and_pairs")
    migration.list_names(apps, None)
    migration.compare_pairs(apps, None)
    assert found(client, "player=Ben&opponent=Cleo&result=drawn") == [game.pk]
    assert found(client, "player=Lee&opponent=Mö&result=won") == [noted.pk]
    assert suggested(client, "MÖ") == ["Mö"]
