from datetime import timedelta
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from games import actions
from games.deadlines import latest_end
from games.history.restores.models import Restore, Rewind
from games.inbox.receiving import receive_for
from games.jobs.sweep import sweep_now
from tests.history.restores.ids import short_ids_afterwards as short_ids_afterwards
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh, play, start_game
from tests.tournaments.running import advanced, field_of, running_games, started
from zatre_site.backup import schema
from zatre_site.backup.ids import LARGEST_USUAL_ID, keeping_last_ids, skip_lost_ids

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture(autouse=True)
def backup(tmp_path, settings, time_machine):
    settings.DATA_DIR = tmp_path
    time_machine.move_to("2027-05-04T10:00Z", tick=False)

    def save():
        call_command("backup", tmp_path / "zatre.backup", stdout=StringIO(), stderr=StringIO())

    return save


@pytest.fixture
def restore(tmp_path):
    def load(*flags):
        call_command("flush", interactive=False, verbosity=0)
        call_command("restore", tmp_path / "zatre.backup", *flags, stdout=StringIO(), stderr=StringIO())

    return load


def last_ids():
    models = [model for model in apps.get_models(include_auto_created=True) if model._meta.auto_field]
    return {model._meta.label: schema.last_id(model) or 0 for model in models}


def test_who_had_moved_is_told_and_gets_the_turn_again_with_its_full_time(
    game, ada, ben, cleo, backup, restore, time_machine
):
    play(game, 2)
    challenge = actions.challenge(cleo, ["Ben"], actions.Terms())
    turn = only(collect(), "turn")
    ben.is_unsubscribed = True
    ben.save()
    time_machine.shift(47 * HOUR)
    backup()
    lost = only(answer(turn, turn.example), "played")
    time_machine.shift(30 * DAY)

    restore()
    time_machine.shift(3 * HOUR)
    sweep_now()

    mails = collect()
    assert kinds(mails) == [("ada", "restored"), ("ada", "turn"), ("ben", "restored")]
    assert "set back to move 3" in only(mails, "restored", ben).text
    assert "please move again" in only(mails, "restored", ada).text
    assert fresh(game).deadline == timezone.now() + 48 * HOUR
    assert (fresh(challenge).status, fresh(challenge).expires_at) == ("waiting", challenge.expires_at + 30 * DAY)
    receive_for([lost.reply_to], lost.reply("show"))
    assert "no longer know the mail" in only(collect(), "refused", ada).text
    answer(only(mails, "restored", ada), turn.example)
    assert fresh(game).turn == 4


def test_a_turn_mail_that_waited_in_the_backup_comes_once(game):
    play(game, 2)
    actions.rewind(game.pk, Restore.objects.create(backed_up_at=timezone.now(), restored_at=timezone.now()))
    assert kinds(collect()).count(("ada", "turn")) == 1


def test_a_move_tells_nobody_skips_nothing_and_costs_no_time(game, ada, ben, backup, restore, time_machine):
    collect()
    sweep_now()
    deadline, before = fresh(game).deadline, last_ids()
    backup()
    time_machine.shift(timedelta(seconds=5))
    restore("--moving")
    time_machine.shift(3 * DAY)
    sweep_now()

    receive_for(["zatre+unknown@localhost"], b"From: ada@example.org\r\n\r\nshow")
    assert collect() == []
    assert fresh(game).deadline == deadline + 3 * DAY + timedelta(seconds=5)
    assert start_game(ada, ben).pk == before["games.Game"] + 1
    assert not Rewind.objects.exists()


def test_no_id_is_given_out_twice_even_if_one_backup_is_restored_twice(game, ada, ben, backup, restore, time_machine):
    backup()
    for _ in range(2):
        started(ada, field_of(4))
        given, newest = last_ids(), start_game(ada, ben).pk
        time_machine.shift(HOUR)
        restore()

        assert [label for label, last in last_ids().items() if last <= given[label]] == []
        assert start_game(ada, ben).pk > newest


def test_ids_stay_short_enough_to_type_and_to_store(ada, ben):
    skip_lost_ids(100 * 365 * DAY)
    assert 10**8 < start_game(ada, ben).pk <= LARGEST_USUAL_ID


def test_a_migration_that_copies_a_table_keeps_its_counter(ada):
    model = Restore
    schema.set_last_id(model, 123_456_789)
    field = model._meta.get_field("restored_at")
    nullable = field.clone()
    nullable.null, nullable.model = True, model
    nullable.set_attributes_from_name(field.name)
    with keeping_last_ids(), connection.schema_editor() as editor:
        editor.alter_field(model, field, nullable)
        editor.alter_field(model, nullable, field)
    assert schema.last_id(model) == 123_456_789


@pytest.mark.parametrize("flags", [(), ("--moving",)])
def test_every_game_still_fits_its_round(ada, backup, restore, time_machine, flags):
    tournament = started(ada, field_of(4), days_per_round=20)
    for game in running_games(tournament):
        play(game, 2)
    collect()
    before = list(tournament.rounds.all())
    time_machine.shift(5 * DAY)
    backup()
    time_machine.shift(2 * DAY)
    restore(*flags)
    time_machine.shift(DAY)
    sweep_now()
    advanced(tournament)

    rounds = list(tournament.rounds.all())
    assert max(latest_end(game, timezone.now()) for game in running_games(tournament)) <= rounds[0].ends_by
    (delay,) = {new.ends_by - old.ends_by for old, new in zip(before, rounds, strict=True)}
    assert (delay == 3 * DAY) if flags else (3 * DAY < delay <= 8 * DAY)
    assert rounds[1].starts_by == before[1].starts_by + delay
