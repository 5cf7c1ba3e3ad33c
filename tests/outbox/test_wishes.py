import re
from datetime import UTC, datetime, timedelta
from email import policy
from urllib.parse import urlsplit

import pytest
from django.core import mail as django_mail
from django.test import Client
from django.utils import timezone

from games import actions
from games.jobs.sweep import sweep_all
from games.outbox.delivery import deliver_due
from games.outbox.models import Mail
from games.players.models import Player
from tests.mailing import answer, collect, only
from tests.playing import fresh, play, start_game

START = datetime(2027, 1, 11, 23, tzinfo=UTC)
HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(START, tick=False)


@pytest.fixture
def choose(client, ada):
    def save(**wishes):
        client.force_login(ada)
        response = client.post("/settings/mail/", {"turn_mail": "each", "digest_hour": 8} | wishes)
        ada.refresh_from_db()
        return response

    return save


def timeline(hours, to="ada@example.org"):
    """After how many hours each kind of mail comes."""
    start, came = timezone.now(), []
    for hour in range(hours):
        sweep_all(start + hour * HOUR)
        came += [(hour, mail.header("kind")) for mail in collect(start + hour * HOUR) if mail.to == to]
    return sorted(came)


@pytest.mark.parametrize(
    ("wishes", "hours", "expected"),
    [
        ({}, 20, [(0, "turn"), (10, "reminder"), (18, "reminder")]),
        ({"turn_mail": "reminders"}, 20, [(10, "reminder"), (18, "reminder")]),
        ({"turn_mail": "digest"}, 20, [(9, "digest"), (10, "reminder"), (18, "reminder")]),
        ({"turn_mail": "digest"}, 10, [(5, "reminder"), (9, "digest"), (9, "reminder")]),
        ({"quiet_from": 22, "quiet_until": 7}, 20, [(8, "turn"), (10, "reminder"), (18, "reminder")]),
        ({"quiet_from": 22, "quiet_until": 7}, 10, [(5, "reminder"), (9, "reminder")]),
    ],
)
@pytest.mark.slow
def test_mail_comes_as_wished_and_by_half_time(ada, ben, choose, wishes, hours, expected):
    choose(**wishes)
    start_game(ada, ben, hours_per_move=hours)

    assert timeline(hours) == expected


def test_a_held_turn_and_its_reminder_are_one_mail_if_delivery_comes_first(ada, ben, choose):
    choose(turn_mail="reminders")
    start_game(ada, ben, hours_per_move=20)
    only(collect(START + 10 * HOUR), "reminder", ada)

    sweep_all(START + 10 * HOUR)

    assert collect(START + 10 * HOUR) == []


@pytest.mark.parametrize("mode", ["digest", "reminders"])
@pytest.mark.slow
def test_no_mail_comes_for_a_turn_that_is_played(ada, ben, choose, mode):
    choose(turn_mail=mode)
    play(start_game(ada, ben))

    assert timeline(30) == []


@pytest.mark.slow
def test_a_changed_setting_applies_to_held_mail(ada, ben, choose):
    choose(turn_mail="digest")
    start_game(ada, ben)
    choose(turn_mail="each")

    assert timeline(12) == [(0, "turn")]


@pytest.mark.slow
def test_a_later_hour_brings_no_second_digest_that_day(ada, ben, choose, time_machine):
    choose(turn_mail="digest")
    start_game(ada, ben, hours_per_move=300)
    time_machine.move_to(START + 9 * HOUR, tick=False)
    only(collect(), "digest")
    choose(turn_mail="digest", digest_hour=10)

    assert timeline(30) == [(26, "digest")]


@pytest.mark.parametrize(("start", "digests"), [("2027-03-26", [13, 37, 60]), ("2027-10-29", [12, 36, 61])])
@pytest.mark.slow
def test_summer_time_neither_doubles_nor_drops_a_mail(ada, ben, choose, time_machine, start, digests):
    time_machine.move_to(datetime.fromisoformat(f"{start}T12:00Z"), tick=False)
    Player.objects.update(time_zone="Europe/Berlin")
    choose(turn_mail="digest", digest_hour=2)
    start_game(ada, ben, hours_per_move=74)

    came = timeline(74)

    assert [hour for hour, kind in came if kind == "digest"] == digests
    assert [hour for hour, kind in came if kind == "reminder"] == [37, 67]


@pytest.mark.slow
def test_a_long_digest_is_split_and_each_part_knows_its_turns(ada, ben, choose, settings):
    settings.RATE_LIMITS = False
    choose(turn_mail="digest")
    games = [play(start_game(ada, ben), 2) for _ in range(20)]
    games = [game for game in games if game.mover.player == ada]

    deliver_due(START + 9 * HOUR)

    parts = [message for message in django_mail.outbox if message.to == [ada.email]]
    assert len(parts) > 1
    assert all(len(part.message(policy=policy.SMTP).as_bytes()) < 102_000 for part in parts)
    shown = [re.findall(r"^Example: game (\d+): ", part.body, re.M) for part in parts]
    stored = [mail.facts["turns"] for mail in Mail.objects.filter(notice="digest", state="sent").order_by("pk")]
    assert shown == [sorted(turns, key=int) for turns in stored]
    assert [pair for turns in stored for pair in turns.items()] == [(str(game.pk), game.turn) for game in games]


def test_a_game_is_played_from_the_digest(ada, ben, choose):
    choose(turn_mail="digest")
    game = start_game(ada, ben)
    digest = only(collect(START + 9 * HOUR), "digest")

    answer(digest, digest.example)

    assert fresh(game).turn == 2


@pytest.mark.slow
def test_news_waits_for_the_morning(ada, ben, choose):
    choose(quiet_from=22, quiet_until=7)
    actions.challenge(ben, ["Ada"], actions.Terms())

    assert timeline(10) == [(8, "invitation")]


@pytest.mark.parametrize(
    "wishes",
    [{"reminder_lead_hours": 0}, {"reminder_lead_hours": 337}, {"quiet_from": 3}, {"quiet_from": 3, "quiet_until": 3}],
)
def test_senseless_settings_are_refused(ada, choose, wishes):
    assert b"errorlist" in choose(**wishes).content
    assert (ada.reminder_lead_hours, ada.quiet_from) == (None, None)


def way_out(mail):
    assert mail.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = mail.message["List-Unsubscribe"].removeprefix("<").removesuffix(">")
    assert url in mail.text
    return urlsplit(url).path


@pytest.mark.slow
def test_one_click_leaves_one_reminder_a_turn_and_can_be_undone(ada, ben):
    stranger = Client(enforce_csrf_checks=True)
    start_game(ada, ben, hours_per_move=20)
    path = way_out(only(collect(), "turn"))
    assert stranger.get(path).status_code == 200
    assert stranger.post(path.replace(f"/{ada.pk}.", f"/{ben.pk}.")).status_code == 404
    assert not Player.objects.filter(is_unsubscribed=True).exists()

    assert stranger.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200

    ada.refresh_from_db()
    start_game(ada, ben, hours_per_move=16)
    assert timeline(20) == [(8, "reminder"), (10, "reminder")]
    stranger.post(path, {"act": "undo"})
    assert not Player.objects.filter(is_unsubscribed=True).exists()


def test_a_guest_who_unsubscribes_gets_no_more_invitations(ada, ben, client):
    actions.challenge(ada, ["new@example.org"], actions.Terms())
    client.post(way_out(only(collect(), "invitation")))

    actions.challenge(ben, ["new@example.org"], actions.Terms())

    assert collect() == []
