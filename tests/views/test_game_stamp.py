"""An open page asks for its stamp, so the stamp must change with all that the page says."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.actions.vacations import end_vacation, take_vacation
from tests.mailing import collect
from tests.playing import fresh, play, start_game


@pytest.fixture
def stamp(client, game, ben, time_machine):
    """Ben's, as its two halves: the play, and the rest."""
    time_machine.move_to(timezone.now(), tick=False)
    play(game, 2)
    collect()
    client.force_login(ben)

    def stamp():
        on_page = re.search(r'data-stamp="(.+?)"', client.get(game.get_absolute_url()).text)[1]
        assert on_page == client.get(f"/games/{game.pk}/stamp/").text
        return on_page.split("/")

    return stamp


@pytest.mark.slow
def test_news_beside_the_table_changes_the_rest_and_leaves_the_play(stamp, game, ada, ben, time_machine):
    for change in (
        lambda: actions.give_time(game.pk, ben, 24),
        lambda: take_vacation(ada, 3, timezone.now()),
        lambda: end_vacation(ada),
        lambda: time_machine.shift(timedelta(hours=2)),
        lambda: actions.say(game.pk, ada, "Hello"),
        lambda: start_game(ben, ada),
    ):
        play_before, rest_before = stamp()
        change()
        play_after, rest_after = stamp()
        assert (play_after == play_before, rest_after == rest_before) == (True, False)


def test_a_finished_page_goes_on_asking_and_follows_a_forgiveness(client, stamp, game, ben, time_machine):
    time_machine.move_to(fresh(game).deadline + timedelta(minutes=1), tick=False)
    actions.time_out(game.pk, timezone.now())
    client.force_login(ben)
    assert fresh(game).status == "finished"
    assert "data-stamp-url" in client.get(game.get_absolute_url()).text
    won, _ = stamp()

    actions.forgive(game.pk, ben)

    assert stamp()[0] != won
