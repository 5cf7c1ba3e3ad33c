"""Two transactions at once on PostgreSQL, in the worst order of steps. `test_deadlocks.py` runs this file."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from games import actions
from games.actions.challenges import UNANSWERED_FROM_ALL
from games.inbox.models import Incoming
from games.inbox.unread import read_unread
from games.models import Game
from games.players.models import Player
from games.privacy.deletion import delete_account
from tests.forms import form_on
from tests.live.waiting import eventually
from tests.mailing import answer, arrive, collect, only
from tests.playing import a_legal_move, fresh, start_game
from tests.tournaments.running import field_of, started
from tournaments import actions as tournaments

pytestmark = pytest.mark.django_db(transaction=True)


def race(first, second, at='FROM "games_game"', mark="FOR NO KEY UPDATE"):
    """`first` stops after the first statement with both texts, until `second` waits for a lock or is done."""
    has_stopped, may_go_on = threading.Event(), threading.Event()

    def stop_there(execute, sql, *arguments):
        result = execute(sql, *arguments)
        if at in sql and mark in sql:
            has_stopped.set()
            may_go_on.wait(60)
        return result

    def run(act, wrapper=lambda execute, *arguments: execute(*arguments)):
        try:
            with connection.execute_wrapper(wrapper):
                act()
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        one = threads.submit(run, first, stop_there)
        assert has_stopped.wait(60)
        other = threads.submit(run, second)
        eventually(lambda: other.done() or someone_waits(), "the second to wait or end")
        may_go_on.set()
        one.result()
        other.result()


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()


def test_withdrawing_with_chat_against_an_organisers_pause(ada):
    tournament = started(ada, field_of(2), rounds=1)
    turn = only(collect(), "turn")
    arrive(turn, turn.reply("withdraw\nsay: Sorry, I must stop."))

    race(read_unread, lambda: tournaments.pause(tournament.pk, ada, timedelta(days=1), "Holidays"))

    assert Incoming.objects.get().outcome == "withdraw"
    assert Game.objects.get().pauses.count() == 1


def test_a_reply_for_several_games_against_a_vacation(game, ada, cleo):
    turn = only(collect(), "turn")
    later = start_game(ada, cleo)
    listing = only(answer(turn, "games"), "answer")
    arrive(listing, listing.reply("\n".join(f"game {each.pk}: {a_legal_move(each)}" for each in (later, game))))

    race(read_unread, lambda: actions.take_vacation(ada, 3, timezone.now()))

    assert (fresh(game).turn, fresh(later).turn, ada.vacations.count()) == (2, 2, 1)


def test_deleting_an_account_against_its_own_mail(game, ada, caplog):
    turn = only(collect(), "turn")
    arrive(turn, turn.reply(a_legal_move(game)))

    race(lambda: delete_account(ada), read_unread)

    assert Player.objects.get(pk=ada.pk).is_former
    assert "deadlock" not in caplog.text


def test_two_challenges_that_count_against_the_same_players(ada, ben):
    first, _second = field_of(2)

    def count_one_and_then_challenge():
        with transaction.atomic():
            UNANSWERED_FROM_ALL.allows(first.pk)
            Game.objects.exists()
            actions.challenge(ada, ["P1", "P2"], actions.Terms())

    race(count_one_and_then_challenge, lambda: actions.challenge(ben, ["P2", "P1"], actions.Terms()), mark="")

    assert Game.objects.count() == 2


@pytest.mark.parametrize("stop_after", ["SELECT", "INSERT"])
def test_two_taps_on_one_form_make_one_game(ada, ben, client, stop_after):
    """Both find no claim and try to make one, or the second meets a claim that is not yet committed."""
    client.force_login(ada)
    form, answers = form_on(client, "/games/new/", "opponents") | {"opponents": "Ben"}, []

    def tap():
        browser = Client()
        browser.cookies.update(client.cookies)
        answers.append(browser.post("/games/new/", form)["Location"])

    race(tap, tap, at='"limits_submission"', mark=stop_after)

    assert answers == [f"/games/{Game.objects.get().pk}/"] * 2


def test_of_two_simultaneous_forms_with_one_version_only_the_first_is_saved(ada, client):
    evening, status_codes = started(ada, field_of(4), venue="table", rounds=1), {}
    client.force_login(ada)
    path = f"/tournaments/{evening.pk}/desk/1/tables/1/"
    form = form_on(client, path, "version")

    def submit_totals(total):
        browser = Client()
        browser.cookies.update(client.cookies)
        totals = {name: total for name in form if name.startswith("total_")}
        status_codes[total] = browser.post(path, form | totals).status_code

    race(lambda: submit_totals(120), lambda: submit_totals(77), at='FROM "tournaments_sitting"', mark="")

    assert status_codes == {120: 302, 77: 409}
