"""Nobody can use the site to flood an address, or the site itself."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from aiosmtpd.smtp import Envelope

from games import actions
from games.api import root
from games.inbox import admitting
from games.inbox.receiving import receive_for
from games.inbox.transport import listener
from games.inbox.unread import read_unread
from games.lib.errors import TooOften
from games.lib.limits import mailboxes
from games.lib.limits.bursts import PerMinute
from games.outbox.models import Mail
from games.players.tokens import issue_token
from tests.mail_clients import AUTOMATIC
from tests.mailing import collect, kinds, only
from tests.playing import fresh, start_game
from tests.tournaments.running import opened
from tournaments import actions as tournaments
from tournaments.clubs.actions import found_club
from tournaments.clubs.invitations import Invitee, invite


@pytest.fixture(autouse=True)
def _quarter_past(time_machine, db):
    time_machine.move_to(datetime(2027, 3, 1, 12, 0, 15, tzinfo=UTC), tick=False)


def times_allowed(deed):
    for done in range(200):
        try:
            deed(done)
        except TooOften:
            return done
    return None


@pytest.mark.parametrize("path", ["password/reset", "login/code", "signup"])
@pytest.mark.parametrize("address", ["ada@example.org", "nobody@example.org"])
def test_many_clients_get_an_address_ten_mails_an_hour(client, ada, time_machine, path, address):
    for number in range(11):
        client.cookies.clear()
        form = {"email": address, "username": f"New{number}", "password1": "a long phrase", "time_zone": "UTC"}
        response = client.post(f"/accounts/{path}/", form, REMOTE_ADDR=f"192.0.2.{number}")
        time_machine.shift(200)

    assert (response.status_code, response["Retry-After"]) == (429, "1600")
    assert Mail.objects.filter(address=address).count() == 10


@pytest.mark.parametrize("path", ["password/reset", "signup", "login"])
def test_one_client_cannot_try_address_after_address(client, path):
    for number in range(31):
        response = client.post(f"/accounts/{path}/", {"email": f"n{number}@example.org"})

    assert (response.status_code, response["Retry-After"]) == (429, "60")
    assert "Too many tries" in response.text


def test_many_clients_cannot_guess_one_password(client, ada):
    ada.set_password("a long phrase")
    ada.save()
    for number, password in enumerate([*"abcde", "a long phrase"]):
        response = client.post(
            "/accounts/login/", {"login": "Ada", "password": password}, REMOTE_ADDR=f"192.0.2.{number}"
        )

    assert "Too many failed login attempts" in response.text


def test_tags_and_dots_lead_to_one_mailbox(ada, monkeypatch):
    monkeypatch.setattr(mailboxes, "UNASKED", replace(mailboxes.UNASKED, most=3))

    assert (
        times_allowed(lambda n: actions.challenge(ada, [f"z{'.' * (n % 2)}oe+{n}@example.org"], actions.Terms())) == 3
    )


@pytest.mark.slow
def test_challenges_count_only_while_they_are_not_accepted(ada, ben, cleo):
    for _ in range(21):
        start_game(ada, ben)

    def pester(_number):
        actions.cancel(actions.challenge(ada, ["Ben"], actions.Terms()).pk, ada)

    assert times_allowed(pester) == 20
    assert start_game(cleo, ben).status == "playing"


def test_chat_in_a_challenge_that_was_called_off_mails_nobody_who_never_accepted(ada, ben):
    game = actions.cancel(actions.challenge(ada, ["Ben"], actions.Terms()).pk, ada)
    collect()

    actions.say(game.pk, ada, "Hello")

    assert collect() == []


@pytest.mark.parametrize(("contact", "most"), [("Ben", 10), ("ben@example.org", 5), ("guest@example.org", 5)])
def test_club_after_club_cannot_invite_one_person(ada, ben, contact, most):
    assert times_allowed(lambda n: invite(found_club(ada, f"Club {n}"), ada, Invitee(contact))) == most


def test_whoever_is_only_invited_to_a_club_gets_no_mail_about_its_tournaments(ada, ben):
    club = opened(ada).club
    invite(club, ada, Invitee("Ben"))
    collect()

    tournament = tournaments.open_tournament(club, ada, tournaments.Plan("Autumn Open", 3))
    tournaments.announce(tournament.pk, ada, "Come and play")

    assert {name for name, _kind in kinds(collect())} == {"ada"}


def test_the_api_counts_each_token_without_a_query(
    client, ada, monkeypatch, time_machine, settings, django_assert_num_queries
):
    monkeypatch.setattr(root, "REQUESTS", PerMinute(2))
    first, second = ({"Authorization": f"Bearer {issue_token(ada, name)}"} for name in "ab")
    with django_assert_num_queries(2):  # The token, and the games.
        client.get("/api/v1/games", headers=first)
    answers = [client.get("/api/v1/games", headers=token) for token in (first, first, second)]

    assert [answer.status_code for answer in answers] == [200, 429, 200]
    assert (answers[1].json()["code"], answers[1]["Retry-After"]) == ("too_often", "45")
    settings.RATE_LIMITS = False
    assert client.get("/api/v1/games", headers=first).status_code == 200
    settings.RATE_LIMITS = True
    time_machine.shift(45)
    assert client.get("/api/v1/games", headers=first).status_code == 200


def test_bad_tokens_are_counted_for_each_client_and_block_no_good_one(client, ada, monkeypatch):
    monkeypatch.setattr(root, "BAD_TOKENS", PerMinute(1))
    tries = [("a", 1), ("b", 1), ("c", 2), (issue_token(ada, "good"), 1)]

    answers = [
        client.get("/api/v1/games", headers={"Authorization": f"Bearer {token}"}, REMOTE_ADDR=f"192.0.2.{host}")
        for token, host in tries
    ]

    assert [answer.status_code for answer in answers] == [401, 429, 401, 200]


def test_a_flood_of_automatic_mail_waits_and_keeps_no_move_out(game, monkeypatch, time_machine):
    for name in ("ANY_MAIL", "OWN_MAIL"):
        monkeypatch.setattr(admitting, name, replace(getattr(admitting, name), most=2))
    turn = only(collect(), "turn")

    def take(raw):
        return receive_for([turn.reply_to], raw, can_wait=True)

    assert times_allowed(lambda _: take(AUTOMATIC["out_of_office"](turn.message, ""))) == 2
    assert times_allowed(lambda _: take(turn.reply("help").replace(b"From: ada@", b"From: eve@"))) == 0
    assert times_allowed(lambda _: take(turn.reply(turn.example))) == 2
    read_unread()
    assert fresh(game).turn == 2
    time_machine.shift(3600)
    assert take(turn.reply("help"))


def test_the_listener_asks_the_sender_to_try_again(game, monkeypatch):
    async def in_this_thread(work):
        return work()

    monkeypatch.setattr(listener, "_in_thread", in_this_thread)
    for name in ("ANY_MAIL", "OWN_MAIL"):
        monkeypatch.setattr(admitting, name, replace(getattr(admitting, name), most=0))
    turn, envelope = only(collect(), "turn"), Envelope()
    envelope.mail_from, envelope.rcpt_tos, envelope.original_content = turn.to, [turn.reply_to], turn.reply("help")

    with pytest.raises(StopIteration, match=r"^451 4\.7\.1"):
        listener.Handler().handle_DATA(None, None, envelope).send(None)


def test_a_form_that_is_shown_again_says_how_long_the_limit_lasts(client, ada, ben, time_machine):
    times_allowed(lambda _number: actions.challenge(ada, ["Ben"], actions.Terms()))
    client.force_login(ada)
    form = client.get("/games/new/?opponent=Ben").context["form"]
    time_machine.shift(600)

    response = client.post("/games/new/", {field.name: field.value() for field in form if field.value() is not None})

    assert (response.status_code, response["Retry-After"]) == (429, str(24 * 3600 - 600))
