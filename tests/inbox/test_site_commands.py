"""The commands that do by mail what the rest of the site does."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from games import actions
from games.history.ratings.models import Rating
from games.history.reviews.analysis import analyse, biggest_misses
from games.history.reviews.models import Review
from games.inbox.parsing import Command, read_reply
from games.lib.redaction import redact
from games.models import Game
from games.players.models import Player
from tests.inbox.parsing.mails import raw_mail
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh, play


@pytest.fixture
def turn(game):
    return only(collect(), "turn")


def newest():
    return Game.objects.latest("pk")


@pytest.mark.parametrize(
    ("lines", "command"),
    [
        ("Challenge Ben.|fordere Ben heraus|herausfordern: Ben|utfordre Ben", Command("challenge", "Ben")),
        ("challenge k@x.org<mailto:k@x.org>|challenge <k@x.org>", Command("challenge", "k@x.org")),
        ("challenge Kim <k@x.org>", Command("challenge", '"Kim" <k@x.org>')),
        ("fordere Ben und Kim von Berg <k@x.org> heraus", Command("challenge", 'Ben "Kim von Berg" <k@x.org>')),
        ("challenge Ben, bot-easy|fordere Ben und bot-easy heraus", Command("challenge", "Ben bot-easy")),
        ("New game|neue Partie|Neues Spiel!|nytt parti", Command("new game")),
        ("rating|Wertung", Command("rating")),
        ("review 7|Analyse Partie 7", Command("review", "7")),
        ("digest on|Tagesübersicht an|dagsoversikt på", Command("digest", "on")),
        ("receipts off|Bestätigungen aus|kvitteringer av", Command("receipts", "off")),
        ("login|einloggen|innlogging", Command("login")),
        ("Challenge accepted!", Command("accept")),
        ("challenge me to a game|new|New York|digest|receipts maybe", None),
    ],
)
def test_the_words(lines, command):
    assert {read_reply(raw_mail(line)).command for line in lines.split("|")} == {command}


def test_challenge_a_player(ada, cleo, turn):
    mails = answer(turn, "challenge cleo")

    assert f"game {newest().pk} (" in only(mails, "answer", ada).text
    answer(only(mails, "invitation", cleo), "accept")
    assert newest().status == "playing"


def test_challenge_a_bot(turn):
    mails = answer(turn, "challenge bot-easy")

    assert "It has started." in only(mails, "answer").text
    assert only(mails, "turn").header("game") == str(newest().pk)


def test_challenging_an_address_does_not_tell_whose_it_is(cleo, turn):
    told = [only(answer(turn, f"challenge {name}@example.org"), "answer").text for name in ("cleo", "nils")]

    assert "Cleo" not in told[0]
    assert len({re.sub(r"cleo|nils|\d|http\S+", "", text) for text in told}) == 1


def test_an_unknown_name_is_named(game, turn):
    assert "“Nobody”" in only(answer(turn, "challenge Nobody"), "refused").text
    assert newest() == game


@pytest.mark.parametrize("words", ["challenge Ada", "new game", "rating", "digest on", "receipts on", "login"])
def test_a_guest_must_accept_first(ada, words):
    actions.challenge(ada, ["guest@example.org"], actions.Terms())

    assert "needs an account" in only(answer(only(collect(), "invitation"), words), "refused").text


@pytest.mark.slow
def test_new_game_posts_one_seat_which_the_next_player_takes(ada, ben, game, turn):
    for _ in range(2):
        assert "Your open seat is posted" in only(answer(turn, "new game"), "answer").text
    play(game)
    mails = answer(only(collect(), "turn", ben), "new game")

    assert "seat at Ada's game" in only(mails, "answer", ben).text
    assert (Game.objects.count(), newest().status, set(newest().people)) == (2, "playing", {ada, ben})


@pytest.mark.slow
def test_new_game_passes_over_a_fast_clock_and_prefers_the_players_own_rules(ada, cleo, turn):
    terms = [actions.Terms(hours_per_move=1), actions.Terms("board"), actions.Terms()]
    offers = [actions.challenge(cleo, [], each, open_seats=1) for each in terms]
    seated = []
    for _ in terms:
        answer(turn, "new game")
        seated.append([bool(fresh(offer).seat_of(ada)) for offer in offers])

    assert seated == [[False, False, True], [False, True, True], [False, True, True]]


def test_rating(ada, turn):
    assert "no rating yet" in only(answer(turn, "rating"), "answer").text
    Rating.objects.create(player=ada, rules_name="card", games=3, won=2, lost=1, rated_games=3, value=1587)

    text = only(answer(turn, "rating"), "answer").text
    assert ("Rating 1587, provisional" in text, "Won 2, drawn 0, lost 1" in text, "yet" in text) == (True, True, False)


@pytest.mark.slow
def test_review(ben, game, turn):
    assert "not finished one" in only(answer(turn, "review"), "refused").text
    assert "not been played to its end" in only(answer(turn, f"review {game.pk}"), "refused").text
    for _ in range(10):
        play(game)
    actions.resign(game.pk, ben)
    collect()

    text = only(answer(turn, "review"), "answer").text
    misses = biggest_misses([verdict for verdict in analyse(fresh(game).record()) if verdict.seat == 0], 3)
    assert re.findall(r"In move (\d+) you scored", text) == [str(miss.number) for miss in misses] != []

    Game.objects.update(is_sealed=True)
    assert Review.objects.exists()
    assert "In move" not in only(answer(turn, "review"), "answer").text


def test_digest_on_holds_the_next_turn_and_off_lets_it_go(ada, game, turn):
    assert "08:00" in only(answer(turn, "digest on"), "answer").text
    play(game)
    play(game)
    assert ("ada", "turn") not in kinds(collect())

    assert kinds(answer(turn, "digest off")) == [("ada", "answer"), ("ada", "turn")]


def test_an_unsubscribed_player_is_promised_no_digest(turn):
    Player.objects.update(is_unsubscribed=True)

    assert "you have unsubscribed" in only(answer(turn, "digest on"), "answer").text


@pytest.mark.parametrize(("word", "before"), [("on", False), ("off", None), ("off", True)])
def test_receipts(turn, word, before):
    Player.objects.update(wants_receipts=before)
    told = only(answer(turn, f"receipts {word}"), "answer")

    assert (("ada", "played") in kinds(answer(told, turn.example))) == (word == "on")


@pytest.fixture
def login_url(turn):
    mail = only(answer(turn, "login"), "account")
    assert mail.message["Reply-To"] is None
    return re.search(r"Log in as Ada: (\S+)", mail.text)[1]


def opens(url, method="post"):
    client = Client()
    assert getattr(client, method)(url).status_code in (200, 302)
    return get_user(client).is_authenticated


def test_the_login_link_works_once_and_not_for_a_scanner(login_url):
    assert [opens(login_url, "get"), opens(login_url), opens(login_url)] == [False, True, False]
    assert login_url.rpartition(":")[2].strip("/") not in redact(login_url)


@pytest.mark.parametrize("change", [{"password": "new"}, {"email": "new@example.org"}, {"is_active": False}])
def test_a_change_to_the_account_ends_the_link(login_url, change):
    Player.objects.filter(username="Ada").update(**change)

    assert not opens(login_url)


def test_the_link_ends_after_an_hour_and_serves_nobody_else(ada, ben, login_url, time_machine):
    assert not opens(login_url.replace(f"/{ada.pk}:", f"/{ben.pk}:"))
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    assert not opens(login_url)
