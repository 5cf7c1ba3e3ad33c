from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.jobs.sweep import sweep_all, sweep_now
from games.players.accounts import add_player
from games.privacy.deletion import delete_account
from tests.mailing import collect, kinds
from tests.tournaments.views.reading import text
from tournaments import tasks
from tournaments.clubs import actions, invitations, roster_queue
from tournaments.clubs.roster_queue import Progress, progress_of
from tournaments.models import RosterImport, RosterRow


@pytest.fixture
def confirm(client, club, ada):
    client.force_login(ada)

    def confirm(*names, times=1):
        file = SimpleUploadedFile("list.csv", "\n".join(f"{name};{name}@example.org" for name in names).encode())
        signed = client.post(reverse("import_roster", args=[club.slug]), {"file": file}).context["signed"]
        return [client.post(reverse("confirm_roster", args=[club.slug]), {"people": signed}) for _ in range(times)][-1]

    return confirm


def test_the_organiser_sees_the_progress_and_then_the_outcome(client, confirm, club, ada, ben, cleo):
    url = confirm("dan", "ben", "cleo", "eva").url
    assert "Done so far: 0 of 4." in text(client.get(url))
    assert club.memberships.count() == 1
    club.memberships.create(player=ben, role="member")
    club.memberships.create(player=cleo, role="declined")

    roster_queue.invite_waiting(most=1)
    assert "Done so far: 1 of 4." in text(client.get(url))
    roster_queue.invite_waiting()

    outcome = text(client.get(url))
    assert "The list is done. 2 invitations are on their way." in outcome
    assert "1 person is a member or invited already" in outcome
    assert "Row 3: cleo@example.org has declined or left" in outcome
    assert kinds(collect()) == [("dan", "invitation"), ("eva", "invitation")]
    assert url in client.get(reverse("organise_club", args=[club.slug])).text
    assert set(RosterRow.objects.values_list("name", "address")) == {("", ""), ("", "cleo@example.org")}


def test_a_longer_list_costs_the_request_no_more_queries(confirm):
    def queries(count):
        with CaptureQueriesContext(connection) as made:
            confirm(*(f"p{number}" for number in range(count)))
        return len(made)

    queries(1)
    assert queries(2) == queries(100)


def test_a_form_that_is_sent_twice_is_one_import(confirm):
    confirm("dan", times=2)
    assert RosterRow.objects.count() == 1


def test_beat_finds_a_list_whose_task_was_lost_and_each_task_asks_for_the_next(confirm, monkeypatch):
    confirm("dan", "eva", "finn")
    asked, left = [], []
    monkeypatch.setattr(tasks, "wake", asked.append)
    monkeypatch.setattr(tasks, "INVITATIONS_PER_TASK", 2)

    monkeypatch.setattr("games.jobs.sweep.wake", lambda task: task == roster_queue.TASK and asked.append(task))
    sweep_now()
    while asked:
        assert asked.pop() == roster_queue.TASK
        tasks.invite_from_rosters()
        left.append(roster_queue.waiting().count())

    assert left == [1, 0]


def test_the_sweep_invites_and_after_a_week_forgets(client, confirm):
    url = confirm("dan").url
    later = timezone.now() + roster_queue.KEPT_FOR + timedelta(minutes=1)
    roster_queue.forget_old(later)

    assert sweep_all() == 1
    assert client.get(url).status_code == 200
    sweep_all(later)
    assert client.get(url).status_code == 404


def fail_once(monkeypatch, error):
    real = invitations._count

    def fail(*arguments):
        monkeypatch.setattr(invitations, "_count", real)
        raise error

    monkeypatch.setattr(invitations, "_count", fail)


def test_a_row_that_raises_holds_up_no_other(client, confirm, monkeypatch):
    url = confirm("dan", "eva").url
    fail_once(monkeypatch, ValueError())
    roster_queue.invite_waiting()

    assert "dan@example.org was not invited, through a fault of ours." in text(client.get(url))
    assert kinds(collect()) == [("eva", "invitation")]


def test_a_row_stays_due_while_the_database_is_away(confirm, monkeypatch):
    confirm("dan")
    fail_once(monkeypatch, OperationalError())
    with pytest.raises(OperationalError):
        roster_queue.invite_waiting()
    roster_queue.invite_waiting()

    assert progress_of(RosterImport.objects.get()) == Progress(invited=1)


def test_who_is_no_longer_an_organiser_invites_nobody_and_is_told_in_their_language(confirm, club, ada, ben):
    confirm("dan")
    club.memberships.create(player=ben, role="organiser")
    actions.set_organiser(club, ben, club.memberships.get(player=ada).pk, False)
    ada.language = "de"
    ada.save()
    roster_queue.invite_waiting()

    assert collect() == []
    assert RosterRow.objects.get().refusal.startswith("Das kann nur ")


def test_a_deleted_account_leaves_no_address_on_a_list(confirm, ada):
    dan = add_player("Dan", "dan@example.org")
    confirm("dan", "eva")

    delete_account(dan)
    assert [row.address for row in RosterRow.objects.all()] == ["eva@example.org"]
    delete_account(ada)
    assert not RosterRow.objects.exists()


def test_another_club_does_not_show_the_import(client, confirm, club, ada):
    url = confirm("dan").url
    assert client.get(url.replace(club.slug, actions.found_club(ada, "Other").slug)).status_code == 404


@pytest.mark.slow
def test_an_organiser_confirms_twenty_lists_a_day(confirm, settings):
    settings.RATE_LIMITS = True
    answers = [confirm(f"p{number}") for number in range(21)]

    assert [answer.status_code for answer in answers] == [302] * 20 + [429]
    assert RosterImport.objects.count() == 20
