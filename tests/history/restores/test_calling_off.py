import pytest

from games import actions
from games.history.ratings.models import Result
from games.history.ratings.updating import catch_up
from games.lib.errors import Refused
from games.players.accounts import add_player, set_language
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh, play, start_game
from tests.tournaments.running import advanced, field_of, points, running_games, started


def is_void(game):
    game = fresh(game)
    return game.status == "finished" and all(seat.place is None for seat in game.ordered_seats)


@pytest.mark.parametrize(("first", "second"), [("void", "accept"), ("Annullieren.", "annuller")])
@pytest.mark.slow
def test_both_players_call_it_off_by_reply_and_it_is_not_rated(game, ada, ben, rewind, first, second):
    play(game, 8)
    told = rewind()

    mails = answer(only(told, "restored", ada), first)
    assert (kinds(mails), fresh(game).status) == ([("ada", "answer"), ("ben", "question")], "playing")
    assert kinds(answer(only(told, "restored", ada), f"{first}\n\nAda")) == [("ada", "answer")]

    assert kinds(answer(only(mails, "question"), second)) == [("ada", "finished"), ("ben", "finished")]
    catch_up()
    assert is_void(game) and not Result.objects.filter(is_rated=True).exists()


@pytest.mark.slow
def test_a_table_of_three_calls_it_off_on_the_page(ada, ben, cleo, rewind, client):
    game = start_game(ada, ben, cleo)
    client.force_login(ada)
    assert "set back" not in client.get(game.get_absolute_url()).text
    rewind()

    for player, words in [(ada, "Offer to call it off"), (ben, "so far: Ada."), (cleo, "so far: Ada, Ben.")]:
        assert fresh(game).status == "playing"
        client.force_login(player)
        assert words in client.get(game.get_absolute_url()).text
        page = client.post(f"/games/{game.pk}/void/", follow=True)
        assert ("The others have been asked" in page.text) == (player != cleo)
    assert is_void(game)


@pytest.mark.slow
def test_an_offer_outlasts_its_makers_move_and_lapses_with_the_opponents(game, ada, ben, rewind):
    rewind()
    actions.offer_void(game.pk, ada)
    play(game, 2)
    assert "question" not in dict.fromkeys(kind for _to, kind in kinds(collect()))

    assert actions.offer_void(game.pk, ben).status == "playing"
    play(game)
    assert actions.offer_void(game.pk, ada).status == "playing"
    actions.offer_void(game.pk, ben)
    assert is_void(game)


def test_the_mover_can_offer_and_then_move(game, ada, ben, rewind):
    rewind()
    actions.offer_void(game.pk, ada)
    play(game)
    actions.offer_void(game.pk, ben)
    assert is_void(game)


@pytest.mark.slow
def test_bots_and_those_who_left_have_no_say(ada, ben, cleo, rewind):
    alone = actions.challenge(ada, ["bot-easy"], actions.Terms())
    three = start_game(ada, ben, cleo)
    actions.resign(three.pk, cleo)
    assert "call it off" not in only(rewind(), "restored", cleo).text

    actions.offer_void(alone.pk, ada)
    with pytest.raises(Refused, match="You have left"):
        actions.offer_void(three.pk, cleo)
    actions.offer_void(three.pk, ada)
    actions.offer_void(three.pk, ben)
    assert is_void(alone) and is_void(three)


def test_only_its_players_can_call_off_only_a_game_that_was_set_back(game, ada, ben, cleo, rewind):
    rewind()
    later = start_game(ada, ben)
    turn = only(collect(), "turn")
    assert "This one was not." in only(answer(turn, "void"), "refused").text
    assert f"a mail about game {game.pk}." in only(answer(turn, f"void {game.pk}"), "refused").text
    with pytest.raises(Refused, match="You do not play"):
        actions.offer_void(game.pk, cleo)
    assert (fresh(game).status, fresh(later).status) == ("playing", "playing")


@pytest.mark.parametrize(("language", "word"), [("en", "void"), ("de", "annullieren Partie"), ("nb", "annuller")])
@pytest.mark.slow
def test_an_organiser_calls_a_table_off_by_reply_and_the_round_goes_on(ada, rewind, language, word):
    tournament = started(ada, field_of(4))
    one, other = running_games(tournament)
    set_language(ada, language)
    told = only(rewind(), "restored", ada)
    assert str(other.pk) in told.text

    for typed in ["void", "void 999999999"]:
        assert kinds(answer(told, typed)) == [("ada", "refused")]
    assert ("ada", "answer") in kinds(answer(told, f"{word} {one.pk}"))
    assert is_void(one) and fresh(other).status == "playing"
    assert tournament.log.last().organiser == ada

    for player in other.people:
        actions.offer_void(other.pk, player)
    assert advanced(tournament).current_round == 2
    assert set(points(tournament).values()) == {0}


def test_an_organiser_who_plays_speaks_as_a_player_in_the_games_own_mail(ada, ben, rewind):
    (game,) = running_games(started(ada, [ada, ben], rounds=1))
    (own,) = [
        mail for mail in rewind() if mail.header("kind") == "restored" and mail.to == ada.email and mail.header("game")
    ]
    assert "Nobody then gets a point" in own.text
    answer(own, f"void {game.pk}")
    assert fresh(game).status == "playing"


@pytest.mark.slow
def test_a_former_organiser_is_refused(ada, rewind):
    tournament = started(ada, field_of(2), rounds=1)
    (game,) = running_games(tournament)
    told = only(rewind(), "restored", ada)
    tournament.club.memberships.filter(player=ada).update(player=add_player("Olga", "olga@example.org"))
    assert kinds(answer(told, f"void {game.pk}")) == [("ada", "refused")]
    assert fresh(game).status == "playing"
