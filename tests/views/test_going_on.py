"""What the front page shows of other people's games and of the clubs."""

import pytest

from games import actions
from games.models import Game
from tests.playing import play, start_game
from tests.tournaments.running import end_round, opened, running_games, started
from tournaments.clubs.actions import change_club


def tables(page):
    return [row.seen.id for row in page.context["tables"]]


def test_running_games_come_by_their_last_move_and_then_finished_ones(client, ada, ben):
    older, newer, ended = (play(start_game(ada, ben), 2) for _ in range(3))
    start_game(ada, ben)
    actions.resign(ended.pk, ada)
    play(older)

    assert tables(client.get("/")) == [older.pk, newer.pk, ended.pk]


@pytest.mark.slow
def test_only_those_who_are_logged_in_read_names_and_not_of_their_own_games(client, game, ada, cleo):
    play(game, 2)
    page = client.get("/")
    assert (tables(page), page["X-Robots-Tag"], "Ben" in page.text) == ([game.pk], "all", False)

    client.force_login(cleo)
    assert "Ben" in client.get("/").text
    client.force_login(ada)
    assert tables(client.get("/")) == []


@pytest.mark.parametrize("state", [{"is_public": False}, {"is_sealed": True}])
def test_private_and_sealed_games_are_left_out(client, game, cleo, state):
    play(game, 2)
    Game.objects.update(**state)

    assert tables(client.get("/")) == []
    client.force_login(cleo)
    assert tables(client.get("/")) == []


def test_a_visitor_sees_what_is_open(client, ada):
    opened(ada, name="Autumn Cup")

    assert "Autumn Cup" in client.get("/").text


@pytest.mark.slow
def test_a_club_for_members_only_is_there_for_its_members_alone(client, ada, ben, cleo, django_user_model):
    tournament = started(ada, [ben, cleo], rounds=1)
    game = play(running_games(tournament)[0], 2)
    stranger = django_user_model.objects.create(username="Dag")

    def shown_to(viewer):
        client.force_login(viewer) if viewer else client.logout()
        page = client.get("/")
        return tables(page), "Spring Open" in page.text, 'class="podium"' in page.text

    assert shown_to(None) == shown_to(stranger) == ([game.pk], True, False)
    change_club(tournament.club, ada, tournament.club.name, is_open=False, members_only=True)
    assert shown_to(None) == shown_to(stranger) == ([], False, False)
    assert shown_to(ada) == ([game.pk], True, False)

    end_round(tournament)
    assert shown_to(None) == shown_to(stranger) == ([], False, False)
    assert shown_to(ada) == ([game.pk], True, True)
