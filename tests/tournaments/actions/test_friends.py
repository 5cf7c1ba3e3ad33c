"""A friend types in the moves of an entrant who has no address."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games import actions as games
from games import deadlines
from games.actions.claiming import claim_account
from games.actions.reaching import report_out_of_reach
from games.engine.pieces import piece_name
from games.evidence import PATIENCE
from games.jobs.sweep import sweep_all
from games.lib.errors import Refused
from games.notices import story
from games.outbox import bounces
from games.outbox.models import Mail
from games.players.accounts import add_player
from games.players.claims import claim_key
from games.players.models import Player
from games.privacy.deletion import delete_account
from tests.mailing import answer, collect, kinds, only
from tests.playing import a_legal_move, fresh, play
from tests.tournaments.running import advanced, end_round, opened, running_games
from tournaments import actions
from tournaments.actions.entries import enter_member
from tournaments.actions.friends import drop_friend, name_friend
from tournaments.clubs import actions as clubs
from tournaments.clubs.offline import add_offline_member
from tournaments.notices.log import sentence

HOUR = timedelta(hours=1)


@pytest.fixture
def event(ada, ben, cleo):
    """Not yet started. Ada and Willi have entered, and Ben and Cleo are members."""
    tournament = opened(ada, rounds=1)
    willi = add_offline_member(tournament.club, ada, "Willi Alt")
    enter_member(tournament.pk, ada, "WilliAlt")
    actions.enter(tournament.pk, ada)
    for member in (ben, cleo):
        clubs.join(tournament.club, member, quietly=True)
    return SimpleNamespace(tournament=tournament, pk=tournament.pk, club=tournament.club, willi=willi)


def begin(event, organiser):
    """Returns the game, at Willi's turn."""
    actions.start(event.pk, organiser)
    game = next(game for game in running_games(advanced(event.tournament)) if game.seat_of(event.willi))
    return game if game.is_turn_of(event.willi) else play(game)


@pytest.fixture
def turn(event, ada, ben):
    """Ben has Willi's first sheet."""
    name_friend(event.pk, ada, "WilliAlt", "Ben")
    game, mails = begin(event, ada), collect()
    sheet = only(mails, "turn", ben)
    path = re.search(r"/play/\S+/sheet/", sheet.text)[0]
    return SimpleNamespace(game=game, sheet=sheet, path=path, named=only(mails, "tournament", ben))


def hand_in(game):
    position = fresh(game).position
    return "  ".join(map(piece_name, position.hands[position.to_move]))


def credit(game, later):
    game = fresh(game)
    return deadlines.alarm_clock(game, timezone.now() + later).deadline - game.deadline


@pytest.mark.slow
def test_a_reply_plays_that_turn_and_both_logs_say_so(event, turn, ben):
    assert hand_in(turn.game) in turn.sheet.text
    assert "WilliAlt laid" in only(answer(turn.sheet, turn.sheet.example), "played", ben).text
    game = fresh(turn.game)
    assert story.story(game, game.turn)[-1].sentence.endswith("Ben typed it in.")
    assert "Ben gets the turns of WilliAlt" in sentence(event.tournament.log.get(act="friend_named"), 0)

    game = play(game)
    late = only(answer(turn.sheet, a_legal_move(game)), "refused", ben)
    assert (fresh(game).turn, "already been played" in late.text) == (game.turn, True)


@pytest.mark.slow
def test_a_refusal_can_be_answered_like_the_sheet(turn, ben):
    refusal = only(answer(turn.sheet, "A1=1 A2=1"), "refused", ben)
    assert hand_in(turn.game) in refusal.text
    assert only(answer(refusal, refusal.example), "played", ben)


@pytest.mark.slow
def test_a_likely_move_is_asked_about(turn, ben):
    question = only(answer(turn.sheet, f"Willi says perhaps {turn.sheet.example}, or so?"), "question", ben)
    assert fresh(turn.game).turn == turn.game.turn
    assert only(answer(question, "yes"), "played", ben)


@pytest.mark.slow
def test_the_page_takes_the_move_by_link_or_login(event, turn, ben, cleo, client):
    assert "Willi Alt to move" in client.get(turn.path).text
    assert client.post(turn.path, {"move": "A1=1 A2=1"}).status_code == 422
    assert "Ben typed it in." in client.post(turn.path, {"move": turn.sheet.example}, follow=True).text

    game, path = play(turn.game), f"/games/{turn.game.pk}/sheet/"
    client.post(turn.path, {"move": a_legal_move(game)})
    client.force_login(cleo)
    assert (client.get(path).status_code, fresh(game).turn) == (404, game.turn)
    client.force_login(ben)
    client.post(path, {"move": a_legal_move(game), "turn": game.turn})
    assert list(game.moves.filter(seat=game.to_move).values_list("typed_by", flat=True)) == [ben.pk, ben.pk]


@pytest.mark.parametrize("words", ["resign", "login", "vacation 5", "withdraw", "say: hello", "plan", "games"])
@pytest.mark.slow
def test_no_command_counts(event, turn, words, client):
    before = list(Player.objects.order_by("pk").values())
    assert kinds(answer(turn.sheet, words)) == [("ben", "refused")]
    assert list(Player.objects.order_by("pk").values()) == before
    assert not fresh(turn.game).events.exists() and not turn.game.remarks.exists()
    assert client.get(turn.path.removesuffix("sheet/")).status_code == 404


@pytest.mark.slow
def test_the_friend_hears_the_result(turn, ada, ben):
    games.resign(turn.game.pk, ada)
    assert "WilliAlt won." in only(collect(), "finished", ben).text


def test_a_friend_is_no_entrant_before_or_after(event, ada, ben, cleo):
    with pytest.raises(Refused, match="has entered"):
        name_friend(event.pk, ada, "WilliAlt", "Ada")
    name_friend(event.pk, ada, "WilliAlt", "Cleo")
    name_friend(event.pk, ada, "WilliAlt", "Ben")
    for enter in (lambda: actions.enter(event.pk, ben), lambda: enter_member(event.pk, ada, "Ben")):
        with pytest.raises(Refused, match="cannot enter"):
            enter()
    assert actions.enter(event.pk, cleo), "she saw no hand"


@pytest.mark.slow
def test_nobody_sees_two_hands_of_a_duplicate_deal(ada, ben, cleo):
    tournament = opened(ada, [ada, add_player("Dag", "dag@example.org")], is_duplicate=True, last_entry_round=3)
    for name, friend in (("Willi", ben), ("Erna", cleo)):
        clubs.join(tournament.club, friend)
        enter_member(tournament.pk, ada, add_offline_member(tournament.club, ada, name).username)
    name_friend(tournament.pk, ada, "Willi", "Ben")
    actions.start(tournament.pk, ada)
    advanced(tournament)
    name_friend(tournament.pk, ada, "Willi", "Cleo")
    drop_friend(tournament.pk, ada, "Willi")

    for friend in (ben, cleo):
        with pytest.raises(Refused, match="second hand"):
            name_friend(tournament.pk, ada, "Erna", friend.username)
        with pytest.raises(Refused, match="cannot enter"):
            actions.enter(tournament.pk, friend)
    name_friend(tournament.pk, ada, "Willi", "Ben")
    end_round(tournament)
    seats = [seat for game in running_games(tournament) for seat in game.ordered_seats]
    assert [(seat.name, seat.friend) for seat in seats if seat.friend] == [("Willi", ben)]


def test_a_shared_mailbox_counts_as_one_reader(event, ada, ben):
    mate = Player.objects.create(username="Mate", shared_address="ada@example.org")
    clubs.join(event.club, mate)
    with pytest.raises(Refused, match="shares a mailbox"):
        name_friend(event.pk, ada, "WilliAlt", "Mate")
    Player.objects.filter(pk=mate.pk).update(shared_address="ben@example.org")
    name_friend(event.pk, ada, "WilliAlt", "Ben")
    with pytest.raises(Refused, match="cannot enter"):
        actions.enter(event.pk, mate)


@pytest.mark.slow
def test_a_replaced_friend_plays_and_sees_no_more(event, turn, ada, ben, cleo, client):
    client.force_login(ada)
    client.post(f"/tournaments/{event.pk}/organise/friends/", {"entrant": "WilliAlt", "friend": "Cleo"})
    sheet = only(collect(), "turn", cleo)
    refusal = only(answer(turn.sheet, turn.sheet.example), "refused", ben)
    assert hand_in(turn.game) not in refusal.text
    assert client.post(turn.path, {"move": sheet.example}).status_code == 404
    assert only(answer(sheet, sheet.example), "played", cleo)


@pytest.mark.parametrize("how", ["declines", "leaves", "is deleted"])
@pytest.mark.slow
def test_when_the_friend_goes_the_organiser_is_told_and_the_clock_waits(event, turn, ada, ben, how):
    mails = answer(turn.named, "decline") if how == "declines" else []
    if how != "declines":
        clubs.leave(event.club, ben) if how == "leaves" else delete_account(ben)
    sweep_all()
    assert "needs a friend" in only(mails + collect(), "tournament", ada).text
    assert fresh(turn.game).mover.friend is None
    assert credit(turn.game, 10 * HOUR) > 9 * HOUR
    assert how != "is deleted" or "Ben" not in str(list(event.tournament.log.values_list("facts")))


def test_the_sheet_is_notice_and_reminds(turn, ben):
    assert credit(turn.game, 10 * HOUR) == timedelta()
    games.remind(turn.game.pk, fresh(turn.game).remind_at)
    assert hand_in(turn.game) in only(collect(fresh(turn.game).deadline), "reminder", ben).text


def test_with_no_friend_the_clock_waits_only_so_long(event, ada):
    game = begin(event, ada)
    assert any("needs a friend" in mail.text for mail in collect() if mail.to == ada.email)
    assert abs(credit(game, 2 * PATIENCE) - PATIENCE) < HOUR


def test_a_sheet_that_bounces_is_no_notice_and_is_sent_again(turn, ada, ben):
    bounces.note_bounce(Mail.objects.get(notice="sheet", state="sent"), True, "5.1.1")
    assert credit(turn.game, 10 * HOUR) > 9 * HOUR
    report_out_of_reach(timezone.now() + PATIENCE + HOUR)
    assert "does not reach Ben" in only(collect(), "tournament", ada).text
    bounces.resume(ben)
    assert only(collect(), "turn", ben)


@pytest.mark.slow
def test_claiming_the_account_takes_the_running_turn_from_the_friend(event, turn, ben, client):
    willi = claim_account(claim_key(event.willi, "willi@example.org"))
    assert client.get(turn.path).status_code == 404
    sweep_all()
    mails = collect()
    assert kinds(mails) == [("ben", "tournament"), ("willi", "turn")]
    own = only(mails, "turn", willi)
    assert only(answer(own, own.example), "played", willi)
