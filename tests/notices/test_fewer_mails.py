"""Receipts for the first moves only, and no turn mail for someone who is playing on the page."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.jobs.sweep import sweep_all
from games.notices.pacing import AT_THE_PAGE
from games.outbox.models import Mail
from tests.mailing import collect, kinds, only
from tests.playing import a_legal_move, fresh, play, start_game

SECOND = timedelta(seconds=1)


def by_mail(game, moves):
    mails = collect()
    for _ in range(moves):
        play(game, by_mail=True)
        mails += collect()
    return mails


@pytest.mark.slow
def test_a_card_game_costs_a_new_player_at_most_28_mails(game):
    mails = [mail for mail in collect() if mail.header("kind") == "turn"]
    while fresh(game).status == "playing":
        mails += by_mail(game, 1)

    for name in ("ada", "ben"):
        got = [kind for to, kind in kinds(mails) if to == name]
        assert (got.count("played"), got.count("finished")) == (3, 1)
        assert 24 < len(got) <= 28


@pytest.mark.parametrize(("wish", "receipts"), [(None, 3), (True, 5), (False, 0)])
@pytest.mark.slow
def test_receipts_follow_the_players_wish(ada, game, wish, receipts):
    ada.wants_receipts = wish
    ada.save()

    mails = by_mail(game, 10)

    assert kinds(mails).count(("ada", "played")) == receipts
    last = game.moves.get(turn=9)
    assert (f"Your total is {last.total}." in only(mails[-2:], "turn", ada).text) == (wish is not True)


@pytest.mark.slow
def test_the_first_moves_are_counted_over_all_games(ada, ben, game):
    by_mail(game, 4)

    assert kinds(by_mail(start_game(ada, ben), 6)).count(("ada", "played")) == 1


@pytest.mark.parametrize(("chosen", "wish"), [("first", None), ("on", True), ("", False)])
def test_settings_shows_and_keeps_each_wish(client, ada, chosen, wish):
    client.force_login(ada)
    client.post(reverse("settings"), {"username": "Ada", "time_zone": "UTC", "wants_receipts": chosen})

    ada.refresh_from_db()
    assert ada.wants_receipts is wish
    assert f'<option value="{chosen}" selected>' in client.get(reverse("settings")).text


@pytest.fixture
def on_page(client, ada, time_machine):
    """Plays Ada's move there."""
    time_machine.move_to(timezone.now(), tick=False)
    client.force_login(ada)

    def move(game):
        collect()
        typed = {"turn": fresh(game).turn, "move": a_legal_move(game)}
        assert client.post(f"/games/{game.pk}/move/", typed).status_code == 302

    return move


@pytest.mark.slow
def test_someone_who_plays_on_the_page_gets_no_turn_mail(game, on_page, time_machine):
    for _ in range(3):
        on_page(game)
        play(game)
        time_machine.shift(AT_THE_PAGE - SECOND)
        assert ("ada", "turn") not in kinds(collect())
    on_page(game)
    time_machine.shift(AT_THE_PAGE)

    assert kinds(collect()) == [("ben", "turn")]


def test_someone_who_walks_away_gets_it_and_no_time_for_the_wait(ada, game, on_page, time_machine):
    on_page(game)
    deadline = play(game).deadline
    time_machine.shift(AT_THE_PAGE)

    assert only(collect(), "turn", ada).header("turn") == "3"
    assert fresh(game).deadline == deadline


def test_nobody_is_flagged_while_the_mail_that_waited_has_not_left(game, on_page, time_machine):
    on_page(game)
    deadline = play(game).deadline
    Mail.objects.filter(turn=3).update(leased_until=deadline + timedelta(days=1))
    time_machine.move_to(deadline + SECOND, tick=False)

    sweep_all(timezone.now())

    assert fresh(game).status == "playing"


def test_on_a_short_clock_it_waits_a_tenth_of_the_time(ada, ben, on_page, time_machine):
    game = start_game(ada, ben)
    type(game).objects.update(allowance=timedelta(minutes=10))
    on_page(game)
    play(game)
    time_machine.shift(timedelta(minutes=1))

    assert ("ada", "turn") in kinds(collect())


def test_an_answer_that_comes_much_later_is_mailed_at_once(game, on_page, time_machine):
    on_page(game)
    time_machine.shift(AT_THE_PAGE + SECOND)
    play(game)

    assert ("ada", "turn") in kinds(collect())
