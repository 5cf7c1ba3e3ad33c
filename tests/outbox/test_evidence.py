from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.actions.subscriptions import set_unsubscribed
from games.clocks.outages.models import Outage
from games.jobs.sweep import sweep_all
from games.outbox.bounces import note_bounce
from games.outbox.models import Mail
from games.players.models import Player
from games.players.tokens import issue_token
from tests.outbox.relay import Refusal
from tests.playing import fresh, play, start_game
from tests.tournaments.running import field_of, running_games, started
from zatre_site.monitoring.status import figures

HOUR = timedelta(hours=1)
DAY = 24 * HOUR
FULL = Refusal("RCPT", "452 4.2.2 Mailbox full", "ada@example.org")
DEAD = Refusal("RCPT", "550 5.1.1 User unknown", "ada@example.org")


def problems():
    return {figure.name for figure in figures(timezone.now()) if figure.is_problem}


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal("RCPT", "451 Temporary local problem"),
        Refusal("RCPT", "450 Mail send limit exceeded"),
        Refusal("RCPT", "550 This account has exceeded its sending limit"),
        Refusal("RCPT", "550 5.1.1 User unknown"),
        Refusal("DATA", "554 Daily message quota exceeded"),
    ],
)
@pytest.mark.slow
def test_a_relay_that_refuses_everyone_is_an_outage_in_any_words(relay, game, run_for, refusal):
    relay.refusal = refusal
    for days in 0, 5, 5:
        run_for(days * DAY)
    assert (fresh(game).status, Player.objects.exclude(mail_trouble="").count()) == ("playing", 0)
    assert "open_outages" in problems()

    relay.refusal = None
    run_for(HOUR)

    assert fresh(game).deadline == timezone.now() + 2 * DAY
    assert len(relay.matching(kind="turn")) == 1


@pytest.mark.slow
def test_where_no_probe_can_tell_only_other_mail_ends_the_outage(relay, game, ben, cleo, run_for):
    relay.refusals = {"zatre@localhost": "550 No mail to ourselves"}
    relay.refusal = Refusal("DATA", "554 No", "ada@example.org")
    for days in 0, 9:
        run_for(days * DAY)
    assert (Outage.objects.get().end, fresh(game).status) == (None, "playing")

    start_game(ben, cleo)
    for hours in 0, 1:
        run_for(hours * HOUR)

    assert Outage.objects.get().end == timezone.now() - HOUR
    assert Player.objects.get(username="Ada").mail_trouble == "other"


@pytest.mark.parametrize("refusal", [FULL, DEAD])
@pytest.mark.slow
def test_a_refused_address_earns_72_hours_in_a_game(relay, game, run_for, refusal):
    relay.refusal = refusal
    for hours in 0, 50, 69:
        run_for(hours * HOUR)
    assert (fresh(game).status, Outage.objects.count()) == ("playing", 0)

    run_for(HOUR)

    assert fresh(game).status == "finished"


@pytest.mark.slow
def test_the_72_hours_are_for_the_whole_game(relay, game, run_for):
    relay.refusal = FULL
    for hours in 0, 60:
        run_for(hours * HOUR)
    game = play(game, 2)
    for hours in 0, 59:
        run_for(hours * HOUR)
    assert fresh(game).status == "playing"

    run_for(HOUR)

    assert fresh(game).status == "finished"


@pytest.mark.slow
def test_an_outage_uses_none_of_the_72_hours(relay, game, run_for):
    relay.refusal = FULL
    run_for(0 * HOUR)
    relay.close()
    run_for(HOUR)
    relay.open()
    run_for(10 * DAY)
    run_for(100 * HOUR)

    assert fresh(game).deadline == game.deadline + 10 * DAY + 72 * HOUR


@pytest.mark.parametrize("path", ["/", "/games/{}/", "/api/v1/games", "/api/v1/games/{}/legal-moves"])
@pytest.mark.slow
def test_the_clock_starts_when_the_player_sees_the_turn(relay, game, ada, ben, client, run_for, path):
    relay.refusal = FULL
    run_for(0 * HOUR)
    for viewer in ben, ada, ada:
        run_for(5 * HOUR)
        client.force_login(viewer)
        client.get(path.format(game.pk), headers={"Authorization": f"Bearer {issue_token(viewer, 'test')}"})

    assert fresh(game).deadline == game.deadline + 10 * HOUR


@pytest.mark.slow
def test_the_opponent_reads_why_the_clock_waits(relay, game, ben, client, run_for):
    client.force_login(ben)
    relay.refusal = FULL
    for hours in 0, 1:
        run_for(hours * HOUR)
    assert "clock waits until our mail" in client.get(game.get_absolute_url()).text

    relay.refusal = None
    for hours in 1, 1:
        run_for(hours * HOUR)

    assert "clock waits until our mail" not in client.get(game.get_absolute_url()).text


def test_whoever_wants_no_mail_gets_no_credit(relay, ada, ben, run_for):
    set_unsubscribed(ada, True)
    game, relay.refusal = start_game(ada, ben), FULL
    for hours in 24, 24:
        run_for(hours * HOUR)

    assert fresh(game).status == "finished"


@pytest.mark.parametrize(("refusal", "credit"), [(None, 0), (FULL, 3)])
def test_a_digest_is_notice_and_is_credited_from_its_hour(relay, ada, ben, run_for, refusal, credit):
    Player.objects.filter(pk=ada.pk).update(turn_mail="digest", digest_hour=14)
    game, relay.refusal = start_game(ada, ben), refusal
    run_for(2 * HOUR)
    relay.refusal = None
    for hours in 3, 20:
        run_for(hours * HOUR)

    assert fresh(game).deadline == game.deadline + credit * HOUR


def test_a_paused_address_is_tried_again_each_day(relay, game, ada, run_for):
    relay.refusal = DEAD
    run_for(0 * HOUR)
    relay.refusal = None
    run_for(23 * HOUR)
    assert not relay.mails

    run_for(HOUR)

    ada.refresh_from_db()
    assert (len(relay.matching(ada.email, kind="turn")), ada.has_mail_trouble) == (1, False)
    assert fresh(game).deadline == game.deadline + DAY


@pytest.mark.slow
def test_organisers_are_told_once_when_the_clock_runs_without_mail(relay, cleo, run_for):
    tournament = started(cleo, field_of(2), rounds=1)
    (game,) = running_games(tournament)
    relay.refusal = Refusal("RCPT", "550 5.1.1 User unknown", game.mover.player.email)
    for hours in 0, 71:
        run_for(hours * HOUR)
    assert not relay.matching(cleo.email, kind="tournament")

    for hours in 1, 30:
        run_for(hours * HOUR)

    (told,) = relay.matching(cleo.email, kind="tournament")
    assert f"does not reach {game.mover.name}" in told.text
    assert game.mover.player.email not in told.text


def test_a_block_is_shown_to_the_player_their_organisers_and_staff(relay, ada, ben, cleo, client, run_for):
    tournament = started(cleo, [ada, ben], rounds=1)
    sweep_all()
    turn = Mail.objects.get(notice="turn")
    note_bounce(turn, True, "5.7.1 <b>Listed</b> at a blocklist")
    run_for(HOUR)

    client.force_login(turn.player)
    assert "&lt;b&gt;Listed" in client.get("/rules/").text
    client.force_login(cleo)
    for path in reverse("organise", args=[tournament.pk]), reverse("organise_club", args=[tournament.club.slug]):
        assert "blocks our mail" in client.get(path).text
    assert "blocked_addresses" in problems()
    assert not Player.objects.get(pk=turn.player_id).is_mail_paused


def test_a_turn_mail_that_cannot_be_worded_is_never_given_up(relay, game, run_for, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("games.notices.parts.position", lambda scene: 1 / 0)
        for days in 0, 5, 5:
            run_for(days * DAY)

    run_for(HOUR)

    assert (len(relay.matching(kind="turn")), fresh(game).deadline) == (1, timezone.now() + 2 * DAY)
