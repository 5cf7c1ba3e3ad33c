import errno
import sqlite3
from datetime import timedelta

import pytest
from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from games import actions
from games.inbox import unread
from games.inbox.blame import is_machines_fault
from games.inbox.models import Incoming
from games.inbox.unread import MOST_TRIES, read_unread
from games.jobs.sweep import sweep_clocks
from tests.mailing import answer, arrive, collect, kinds, only
from tests.operating.conftest import staff, staff_client  # noqa: F401
from tests.operating.test_admin import act
from tests.playing import a_legal_move, fresh, start_game
from zatre_site.monitoring.status import figures

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)


@pytest.fixture
def turn(game, time_machine):
    """Ada's, a minute before her time is up."""
    mail = only(collect(), "turn")
    time_machine.move_to(fresh(game).deadline - MINUTE, tick=False)
    return mail


@pytest.fixture
def fail_with(monkeypatch):
    def arrange(error):
        def fail(*_given):
            raise error

        monkeypatch.setattr(unread, "read_reply", fail)

    return arrange


@pytest.fixture
def keep_trying(time_machine):
    def go_on(times=MOST_TRIES + 1):
        for _ in range(times):
            read_unread()
            sweep()
            time_machine.shift(3 * MINUTE)

    return go_on


def sweep():
    sweep_clocks(timezone.now(), heard_until=timezone.now())


def on_show():
    return next(figure for figure in figures(timezone.now()) if figure.name == "set_aside_mails")


@pytest.fixture
def set_aside(game, turn, staff, fail_with, keep_trying, monkeypatch):  # noqa: F811
    arrive(turn, turn.reply(a_legal_move(game)))
    fail_with(KeyError("ours"))
    keep_trying()
    monkeypatch.undo()
    return Incoming.objects.get()


@pytest.mark.slow
def test_the_player_and_staff_are_told_and_the_player_can_answer_again(set_aside, game, ada, staff, time_machine):  # noqa: F811
    mails = collect()
    apology = only(mails, "refused", ada)
    assert "The fault is ours" in " ".join(apology.text.split())
    assert f"Incoming mail {set_aside.pk} was set aside" in only(mails, "report", staff).text
    assert on_show().is_problem

    time_machine.shift(23 * HOUR)
    sweep()
    answer(apology, a_legal_move(game))

    assert fresh(game).turn == 2


@pytest.mark.slow
def test_it_holds_up_no_flag_once_that_time_is_over(set_aside, game, time_machine):
    collect()
    time_machine.shift(25 * HOUR)
    sweep()

    assert fresh(game).status == "finished"


def test_staff_can_have_it_read_again(set_aside, game, staff_client):  # noqa: F811
    assert str(set_aside) in staff_client.get("/admin/inbox/incoming/?state=set_aside").text

    act(staff_client, "read_again", [set_aside])
    read_unread()

    assert fresh(game).moves.get().received_at == set_aside.received_at
    assert on_show().value == 0


@pytest.mark.slow
def test_the_players_other_games_get_time_too_unless_it_had_run_out(
    game, ada, ben, fail_with, keep_trying, time_machine
):
    lost = start_game(ada, ben, hours_per_move=1)
    other = start_game(ada, ben)
    turn = next(mail for mail in collect() if mail.header("game") == str(game.pk) and mail.header("kind") == "turn")
    time_machine.move_to(fresh(game).deadline - MINUTE, tick=False)
    arrive(turn, turn.reply("vacation 7"))
    fail_with(KeyError())

    keep_trying()

    assert fresh(other).deadline > timezone.now() + 23 * HOUR
    assert fresh(lost).status == "finished"


@pytest.mark.slow
def test_such_mails_cannot_hold_up_a_game_for_ever(game, turn, fail_with, keep_trying, time_machine):
    fail_with(KeyError())
    states = []
    for number in range(4):
        time_machine.move_to(fresh(game).deadline - MINUTE, tick=False)
        arrive(turn, turn.reply(f"try {number}"))
        keep_trying()
        collect()
        time_machine.shift(HOUR)
        sweep()
        states.append(fresh(game).status)

    assert states == ["playing", "playing", "playing", "finished"]


def test_an_invitation_does_not_expire_meanwhile(ada, ben, fail_with, keep_trying, time_machine):
    game = actions.challenge(ada, ["Ben"], actions.Terms())
    invitation = only(collect(), "invitation")
    time_machine.move_to(game.expires_at - MINUTE, tick=False)
    arrive(invitation, invitation.reply("accept"))
    fail_with(KeyError())

    keep_trying()

    assert fresh(game).status == "waiting"
    assert kinds(collect()) == [("ben", "refused")]


def test_a_mail_that_kills_its_worker_is_set_aside_too(turn, fail_with, time_machine):
    arrive(turn, turn.reply("help"))
    fail_with(SystemExit())
    for _ in range(MOST_TRIES):
        with pytest.raises(SystemExit):
            read_unread()
        time_machine.shift(3 * MINUTE)

    read_unread()

    assert Incoming.objects.get().outcome == "set_aside"


@pytest.mark.parametrize("error", [OperationalError("closed"), InterfaceError(), OSError(errno.ENOSPC, "No space")])
def test_a_fault_of_the_machine_uses_up_no_try(error, game, turn, fail_with, keep_trying, monkeypatch):
    arrive(turn, turn.reply(a_legal_move(game)))
    fail_with(error)
    keep_trying(3 * MOST_TRIES)
    monkeypatch.undo()

    keep_trying(1)

    assert fresh(game).turn == 2


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_nor_does_one_that_leaves_no_way_to_write_that_down(game, turn, time_machine):
    def go_away_after_the_claim(execute, sql, *arguments):
        if '"read_at" = ' in sql or '"attempts" - ' in sql:
            raise OperationalError("the connection is lost")
        return execute(sql, *arguments)

    arrive(turn, turn.reply(a_legal_move(game)))
    for _ in range(2 * MOST_TRIES):
        Incoming.objects.update(retry_at=timezone.now() + MINUTE)
        read_unread()
        time_machine.shift(3 * MINUTE)
        with connection.execute_wrapper(go_away_after_the_claim):
            read_unread()
    time_machine.shift(3 * MINUTE)

    read_unread()

    assert fresh(game).turn == 2


def test_the_drivers_code_tells_a_full_disk_from_a_bad_statement():
    def raised_by(statement):
        database = sqlite3.connect(":memory:")
        database.execute("PRAGMA max_page_count = 2")
        database.execute("CREATE TABLE small (text)")
        with pytest.raises(sqlite3.OperationalError) as caught:
            database.execute(statement)
        database.close()
        ours = OperationalError()
        ours.__cause__ = caught.value
        return ours

    assert is_machines_fault(raised_by("INSERT INTO small VALUES (zeroblob(100000))"))
    assert not is_machines_fault(raised_by("SELECT abs(-9223372036854775808)"))
