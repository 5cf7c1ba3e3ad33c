"""Ada and Otto read one mailbox."""

import json
import re

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command

from games import actions
from games.lib.errors import Conflict, Refused
from games.players.accounts import add_player, owner_of
from games.players.consent import ask_to_share
from games.players.models import Player
from games.players.sharing import MOST_SHARERS, players_at
from games.privacy.deletion import delete_account
from tests.inbox.test_site_address import after, move_for, written
from tests.mail_clients import delivery_status
from tests.mailing import answer, arrive, collect, only
from tests.playing import fresh, start_game
from tests.tournaments.running import advanced, started
from tournaments.clubs.actions import found_club
from tournaments.clubs.invitations import Invitee, invite

HOME = "ada@example.org"
PASSWORD = "ten-eleven-twelve"


@pytest.fixture
def otto(ada):
    return add_player("Otto", HOME, may_share=True)


@pytest.fixture
def club(ben):
    return found_club(ben, "Berlin")


def subject(mail):
    return str(mail.message["Subject"])


def by_reader(mails):
    return {re.match(r"For (.+?):", subject(mail))[1]: mail for mail in mails if mail.to == HOME}


def path_in(mail, start):
    return re.search(rf"{start}\S+", mail.text)[0]


def now(player):
    return Player.objects.get(pk=player.pk)


def with_password(player):
    player.set_password(PASSWORD)
    player.save()


def enter_code(client, address=HOME):
    client.post("/accounts/login/code/", {"email": address})
    code = re.search(r"Your code is (\S+)", only(collect(), "account").text)[1]
    return client.post("/accounts/login/code/confirm/", {"code": code, "next": "/rules/"}, follow=True)


def test_the_command_shares_only_when_told_to(ada, capsys):
    with pytest.raises(Conflict, match="belongs to another"):
        add_player("Otto", HOME)
    call_command("add_player", "Otto", "ADA@example.org", "--shared", "--json")
    assert json.loads(capsys.readouterr().out)["email"] == HOME
    assert ([each.username for each in players_at(HOME)], owner_of(HOME)) == (["Ada", "Otto"], ada)
    assert add_player("Solo", "solo@example.org", may_share=True) == owner_of("solo@example.org")


def test_a_mailbox_has_a_limit(ada):
    for number in range(MOST_SHARERS):
        add_player(f"Child{number}", HOME, may_share=True)
    with pytest.raises(Refused, match="At most 6"):
        add_player("Cat", HOME, may_share=True)


@pytest.mark.slow
def test_each_mail_says_whose_it_is_and_each_reply_plays_for_that_player(ada, otto, ben):
    hers, his = start_game(ada, ben), start_game(otto, ben)
    mails = collect()
    turns = by_reader(mail for mail in mails if mail.header("kind") == "turn")
    assert not any(subject(mail).startswith("For") for mail in mails if mail.to != HOME)
    answer(turns["Otto"], turns["Otto"].example)
    assert (fresh(hers).turn, fresh(his).turn) == (1, 2)
    answer(turns["Ada"], turns["Ada"].example)
    assert (fresh(hers).turn, fresh(his).turn) == (2, 2)


def test_a_reply_to_our_from_address_plays_for_the_player_of_that_mail(ada, otto, ben):
    hers, his = start_game(ada, ben), start_game(otto, ben)
    turns = by_reader(mail for mail in collect() if mail.header("kind") == "turn")
    after(move_for(turns["Otto"]))
    assert (fresh(hers).turn, fresh(his).turn) == (1, 2)


def test_a_mail_to_the_site_brings_each_their_own_games(otto):
    assert set(by_reader(after(written("games")))) == {"Ada", "Otto"}


def test_a_sharer_writes_from_any_spelling_of_the_address(ben):
    add_player("Eva", "eva.roth@gmail.com")
    game = start_game(add_player("Udo", "eva.roth@gmail.com", may_share=True), ben)
    after(move_for(only(collect(), "turn"), "evaroth@googlemail.com"))
    assert fresh(game).turn == 2


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(HOME, ["Ada"]), (f"otto <{HOME}>", ["Otto"]), (f"Otto <{HOME}>, Ada <{HOME}>", ["Ada", "Otto"])],
)
def test_a_challenge_by_address_goes_by_the_name_before_it(client, otto, ben, typed, meant):
    client.force_login(ben)
    form = client.get("/games/new/").context["form"]
    initial = {field.name: field.value() for field in form if field.value() is not None}
    client.post("/games/new/", initial | {"opponents": typed})
    mails = by_reader(collect())
    assert sorted(mails) == meant
    assert all(("If it is meant for" in mail.text) == (len(meant) == 1) for mail in mails.values())


def test_a_challenge_to_ones_own_address_is_for_the_other(ada, otto):
    assert actions.challenge(ada, [HOME], actions.Terms()).seat_of(otto)


@pytest.mark.parametrize("word", ["yes", "accept", "Gladly", "Share it, please"])
def test_only_its_own_word_is_consent(club, ada, ben, word):
    assert invite(club, ben, Invitee(HOME, "Otto Roth", is_sharing=True))
    (refusal,) = answer(by_reader(collect())["Otto Roth"], word)
    assert "“share”" in refusal.text
    answer(refusal, "yes")
    assert players_at(HOME) == [ada]
    assert only(answer(refusal, "teilen"), "welcome")
    assert club.role_of(players_at(HOME)[1]) == "member"
    assert not invite(club, ben, Invitee(HOME, "Roth, Otto", is_sharing=True))


@pytest.mark.parametrize("order", [("Ada Roth", "Otto Roth"), ("Otto Roth", "Ada Roth")])
def test_a_new_couple_joins_in_either_order(club, ben, order):
    invite(club, ben, Invitee(HOME, "Ada Roth"))
    invite(club, ben, Invitee(HOME, "Otto Roth", is_sharing=True))
    mails = by_reader(collect())
    for name in order:
        answer(mails[name], "share" if name == "Otto Roth" else "accept")
    assert [(each.username, club.role_of(each)) for each in players_at(HOME)] == [
        ("AdaRoth", "member"),
        ("OttoRoth", "member"),
    ]


def test_consent_on_the_clubs_page(client, club, ada, ben):
    invite(club, ben, Invitee(HOME, "Otto", is_sharing=True))
    path = path_in(only(collect(), "invitation"), "/clubs/")
    assert "can see both hands" in client.get(path).text
    client.post(path, {"answer": "accept"})
    assert players_at(HOME) == [ada]
    client.post(path, {"answer": "share"})
    assert players_at(HOME) == [ada, get_user(client)]


def test_a_player_brings_in_someone_by_page(client, ada):
    client.force_login(ada)
    client.post("/settings/sharing/", {"name": "Otto"})
    path = path_in(only(collect(), "invitation"), "/sharing/")
    client.get(path)
    assert players_at(HOME) == [ada]
    client.post(path, {"answer": "share"})
    assert get_user(client).username == "Otto"
    assert "You share your main address with Ada" in client.get("/accounts/email/").text


def test_a_player_brings_in_someone_by_reply(ada):
    ask_to_share(ada, "Otto")
    (refusal,) = answer(only(collect(), "invitation"), "yes")
    assert players_at(HOME) == [ada]
    assert "You play as Otto" in only(answer(refusal, "share"), "answer").text


@pytest.mark.parametrize("name", ["", " - ", "ada"])
def test_a_sharer_needs_a_name_of_their_own(ada, name):
    with pytest.raises(Refused):
        ask_to_share(ada, name)


def test_a_login_code_asks_who_is_there(client, ada, otto, ben):
    assert "Otto" not in client.post("/accounts/login/code/", {"email": HOME}, follow=True).text
    client.post("/accounts/login/who/", {"player": otto.pk})
    assert get_user(client).is_anonymous
    client.cookies.clear()
    collect()
    assert "Who is there?" in enter_code(client).text
    client.post("/accounts/login/who/", {"player": ben.pk})
    assert get_user(client).is_anonymous
    assert client.post("/accounts/login/who/", {"player": otto.pk}).url == "/rules/"
    client.post("/accounts/login/who/", {"player": ada.pk})
    assert get_user(client) == otto


@pytest.mark.parametrize("login", ["Otto", HOME])
def test_a_password_opens_its_own_account_only(client, ada, otto, login):
    with_password(otto)
    client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    client.post("/accounts/login/who/", {"player": ada.pk})
    assert (get_user(client), collect()) == (otto, [])


def test_a_reset_asks_whose_password_it_is(client, ada, otto):
    client.post("/accounts/password/reset/", {"email": HOME})
    (mail,) = collect()
    assert subject(mail).startswith("For Ada / Otto: ")
    link = re.search(r"New password for Otto:\s+(\S+)", mail.text)[1]
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert get_user(client) == otto
    assert (now(otto).check_password(PASSWORD), now(ada).check_password(PASSWORD)) == (True, False)


def test_naming_an_address_shares_nothing(client, club, ada, ben):
    invite(club, ben, Invitee(HOME, "Otto", is_sharing=True))
    client.force_login(ben)
    client.post("/accounts/email/", {"email": HOME, "action_add": ""})
    client.post("/accounts/email/", {"email": HOME, "action_primary": ""})
    client.logout()
    collect()
    enter_code(client)
    assert (get_user(client), players_at(HOME), now(ben).email) == (ada, [ada], "ben@example.org")


def test_a_sharer_moves_only_to_an_address_that_they_have_verified(client, ada, otto):
    client.force_login(otto)
    client.post("/accounts/email/", {"email": "otto@example.org", "action_add": ""})
    client.post("/accounts/email/", {"email": "otto@example.org", "action_primary": ""})
    assert now(otto).email == HOME
    client.post(path_in(next(mail for mail in collect() if mail.to != HOME), "/accounts/confirm-email/"))
    assert now(otto).email == HOME
    client.post("/accounts/email/", {"email": "otto@example.org", "action_primary": ""})
    assert (players_at(HOME), players_at("otto@example.org")) == ([ada], [otto])


def test_an_address_that_its_holder_removes_stays_with_the_other(client, ada, otto):
    ada.emailaddress_set.create(email="ada@work.example", verified=True)
    client.force_login(ada)
    client.post("/accounts/email/", {"email": "ada@work.example", "action_primary": ""})
    client.post("/accounts/email/", {"email": HOME, "action_remove": ""})
    assert (players_at(HOME), owner_of(HOME)) == ([otto], otto)


@pytest.mark.parametrize("goes", [0, 1])
def test_deleting_one_leaves_the_other_whole(client, ada, otto, ben, goes):
    stays = [ada, otto][1 - goes]
    game = start_game(stays, ben)
    turn = only(collect(), "turn")
    delete_account([ada, otto][goes])
    assert (players_at(HOME), owner_of(HOME)) == ([stays], stays)
    assert set(stays.mails.filter(state="sent").values_list("address", flat=True)) <= {HOME}
    assert not any(subject(mail).startswith("For") for mail in answer(turn, turn.example))
    assert fresh(game).turn == 2
    enter_code(client)
    assert get_user(client) == stays


@pytest.mark.parametrize("reader", ["Ada", "Otto"])
def test_a_dead_mailbox_is_paused_and_resumed_for_both(ada, otto, ben, reader):
    start_game(ada, ben), start_game(otto, ben)
    turns = by_reader(mail for mail in collect() if mail.header("kind") == "turn")
    arrive(turns[reader], delivery_status(turns[reader].message, "failed", "5.1.1"), has_null_sender=True)
    after(b"")
    assert [now(each).is_mail_paused for each in (ada, otto, ben)] == [True, True, False]
    assert set(by_reader(answer(turns[reader], "help"))) == {"Ada", "Otto"}
    assert [now(each).has_mail_trouble for each in (ada, otto)] == [False, False]


def test_unsubscribing_is_for_one_unless_they_ask_for_both(client, ada, otto, ben):
    start_game(otto, ben)
    path = path_in(only(collect(), "turn"), "/unsubscribe/")
    assert "Ada still gets mail" in client.post(path, {"List-Unsubscribe": "One-Click"}).text
    assert (now(ada).is_unsubscribed, now(otto).is_unsubscribed) == (False, True)
    assert "Ada is unsubscribed" in client.post(path, {"act": "all"}).text
    assert (now(ada).is_unsubscribed, now(otto).is_unsubscribed) == (True, True)


def test_another_name_does_not_reach_a_guest_who_unsubscribed(client, club, ben):
    invite(club, ben, Invitee(HOME, "Ada"))
    client.post(path_in(only(collect(), "invitation"), "/unsubscribe/"))
    invite(club, ben, Invitee(HOME, "Otto", is_sharing=True))
    assert collect() == []


def warnings_in(mails):
    return [mail for mail in mails if "share a mailbox" in subject(mail)]


def test_the_organiser_is_warned_of_a_table_that_they_share(client, ada, otto, ben):
    tournament = started(ben, [ada, otto], rounds=1, reviews_pairings=True)
    advanced(tournament)
    (warning,) = warnings_in(collect())
    assert (warning.to, "one table in round 1" in warning.text) == (ben.email, True)
    client.force_login(ben)
    assert "Ada &amp; Otto share a mailbox" in client.get(f"/tournaments/{tournament.pk}/organise/").text


@pytest.mark.parametrize("is_duplicate", [True, False])
def test_at_two_tables_only_the_same_deal_is_worth_a_warning(ada, otto, ben, cleo, is_duplicate):
    tournament = started(ben, [ada, otto, ben, cleo], rounds=1, is_duplicate=is_duplicate)
    advanced(tournament)
    tables = {tournament.rounds.get().sittings.get(entry__player=each).table_id for each in (ada, otto)}
    assert len(warnings_in(collect())) == int(is_duplicate or len(tables) == 1)
