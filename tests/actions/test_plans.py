"""A move that is left for the next turn."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions
from games.engine.notation import read_move, write_move
from games.engine.refusals import IllegalMove
from games.lib.errors import Refused
from games.models import Seat
from games.players.models import Player
from games.privacy.deletion import delete_account
from games.privacy.export import export
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh, play, start_game
from tests.tournaments.running import advanced, field_of, running_games
from tournaments import actions as tournaments
from tournaments.clubs.actions import found_club
from zatre_site.backup.rewinding import rewind_site


def fate(position, seat, move, reply):
    """Of a plan, after the mover's reply."""
    after = position.play(reply).after
    try:
        return "holds" if after.view(seat).score(move).points >= position.view(seat).score(move).points else "less"
    except IllegalMove:
        return "blocked"


def plan_and_reply(game, wanted="holds"):
    """For the seat after the mover."""
    position = fresh(game).position
    seat = (position.to_move + 1) % len(position.hands)
    moves = sorted(position.view(seat).legal_moves(), key=lambda move: -position.view(seat).score(move).points)
    moves = [move for move in moves if wanted != "less" or position.view(seat).score(move).points]
    pairs = ((move, reply) for move in moves for reply in position.legal_moves())
    return tuple(map(write_move, next((pair for pair in pairs if fate(position, seat, *pair) == wanted), ())))


def plans():
    return list(Seat.objects.exclude(planned_move="").values_list("planned_move", flat=True))


@pytest.fixture
def game(deal_from, ada, ben):
    """Ada has opened, and Ben thinks."""
    deal_from("plans")
    return play(start_game(ada, ben))


def test_it_is_played_in_place_of_the_turn_mail(game, ada, ben):
    Player.objects.update(wants_receipts=False)
    move, reply = plan_and_reply(game)
    collect()
    actions.plan_move(game.pk, ada, move)
    assert collect() == []

    after = actions.play_move(game.pk, ben, 2, reply)

    assert (after.turn, after.to_move, game.moves.last().text, plans()) == (4, 1, move, [])
    assert after.deadline == fresh(game).deadline > timezone.now()
    mails = collect()
    assert kinds(mails) == [("ada", "played"), ("ben", "turn")]
    assert "Your planned move is played" in only(mails, "played").text
    assert "plan" not in only(mails, "turn").text


@pytest.mark.parametrize("setting", ["each", "digest"])
@pytest.mark.parametrize(("wanted", "why"), [("blocked", "was not played. "), ("less", "Its score has fallen from")])
@pytest.mark.slow
def test_otherwise_the_turn_mail_says_why_not(game, ada, ben, wanted, why, setting):
    Player.objects.filter(pk=ada.pk).update(turn_mail=setting, digest_hour=(timezone.now().hour + 2) % 24)
    while not (found := plan_and_reply(game, wanted)):
        game = play(game, 2)
    move, reply = found
    actions.plan_move(game.pk, ada, move)

    assert actions.play_move(game.pk, ben, game.turn, reply).turn == game.turn + 1
    mails = collect(timezone.now() + timedelta(hours=3))
    assert why in only(mails, "turn" if setting == "each" else "digest", ada).text
    play(game)
    assert plans() == []


def test_plans_follow_one_another(deal_from, ada, ben, cleo):
    deal_from("plans")
    game = play(start_game(ada, ben, cleo))
    move, reply = plan_and_reply(game)
    actions.plan_move(game.pk, cleo, move)
    now = game.position
    later = now.play(read_move(reply)).after.play(read_move(move)).after
    both = set(now.view(0).legal_moves()) & set(later.legal_moves())
    actions.plan_move(game.pk, ada, write_move(min(both, key=lambda move: (now.view(0).score(move).points, move))))

    assert actions.play_move(game.pk, ben, 2, reply).turn == 5
    assert kinds(mail for mail in collect() if mail.header("turn")) == [
        ("ada", "played"),
        ("ben", "turn"),
        ("cleo", "played"),
    ]


def test_it_follows_a_bot_and_wakes_it_again(deal_from, ada):
    deal_from("plans")
    game = play(actions.challenge(ada, ["bot-easy"], actions.Terms()))
    move, reply = plan_and_reply(game)
    actions.plan_move(game.pk, ada, move)
    actions.play_move(game.pk, None, 2, reply)

    assert (fresh(game).turn, fresh(game).bot_due_at is not None) == (4, True)


@pytest.mark.slow
def test_it_does_not_outlast_its_round(game, ada):
    while game.position.round == 0:
        game = play(game)
    # It is left from the first round, and the new hand could play it.
    after = game.position.play(game.position.legal_moves()[0]).after
    Seat.objects.filter(number=after.to_move).update(planned_move=write_move(after.legal_moves()[0]))

    assert play(game).turn == after.turn
    assert "A new round has begun" in only(collect(), "turn").text


def test_what_cannot_be_planned(game, ada, ben, cleo):
    move, reply = plan_and_reply(game)
    unopened, board = start_game(ben, ada), play(start_game(ada, ben, rules="board"))
    actions.plan_move(game.pk, ada, move)
    for code, *arguments in [
        ("own_turn", game.pk, ben, reply),
        ("not_your_turn", game.pk, cleo, move),
        ("stale_turn", game.pk, ada, move, 1),
        ("unreadable", game.pk, ada, "soon"),
        ("nothing_to_plan", unopened.pk, ada, move),
        ("nothing_to_plan", board.pk, ada, "H9=1"),
    ]:
        with pytest.raises(Refused) as refusal:
            actions.plan_move(*arguments)
        assert refusal.value.code == code

    assert (plans(), fresh(game).turn) == ([move], 2)


@pytest.mark.parametrize(
    "end",
    [
        lambda game, ada, ben: actions.resign(game.pk, ben),
        lambda game, ada, ben: delete_account(ada),
        lambda game, ada, ben: rewind_site(timezone.now()),
    ],
    ids=["the game", "the account", "a restore"],
)
def test_it_is_exported_and_ends_with(game, ada, ben, end):
    move, _reply = plan_and_reply(game)
    actions.plan_move(game.pk, ada, move)
    exported = [json.loads(b"".join(export(player, timezone.now())))["games"][0]["plan"] for player in (ada, ben)]
    end(game, ada, ben)

    assert (exported, plans()) == ([move, None], [])


@pytest.mark.slow
def test_by_mail(deal_from, ada, ben):
    deal_from("plans")
    game = start_game(ada, ben)
    turn = only(collect(), "turn")
    receipt = only(answer(turn, turn.example), "played")
    (first, _reply), (second, reply) = plan_and_reply(game, "blocked"), plan_and_reply(game)

    confirmation = only(answer(receipt, f"Plan {first}"), "answer")
    assert (plans(), "Your plan is" in confirmation.text) == ([first], True)
    assert "Your plan is" in only(answer(confirmation, "plan"), "answer").text
    assert "dropped" in only(answer(confirmation, "plan aus"), "answer").text
    assert plans() == []
    answer(turn, f"plan: {second}")
    assert actions.play_move(game.pk, ben, 2, reply).turn == 4
    played = only(collect(), "played", ada)

    third, _reply = plan_and_reply(game)
    assert "an old mail" in only(answer(turn, f"plan {third}"), "refused").text
    assert plans() == []
    answer(played, f"plan {third}")
    assert plans() == [third]


def test_on_the_page(client, game, ada, ben):
    move, _reply = plan_and_reply(game)
    page = game.get_absolute_url()
    client.force_login(ada)
    assert f"{page}plan/" in client.get(page).text
    assert "data-keys" in client.get(f"{page}plan/preview/", {"move": move}).text
    assert "data-keys" in client.post(f"{page}plan/", {"move": move, "turn": 2, "try": ""}).text
    assert client.post(f"{page}plan/", {"move": "A1=1 A2=1", "turn": 2}).text.count('class="refusal"') == 1
    assert plans() == []

    assert "Your plan is" in client.post(f"{page}plan/", {"move": move, "turn": 2}, follow=True).text
    assert plans() == [move]
    client.force_login(ben)
    assert "plan" not in client.get(page).text.lower().replace('data-part="plan"', "")
    client.force_login(ada)
    client.post(f"{page}plan/drop/")
    assert plans() == []


@pytest.mark.slow
def test_in_a_sealed_game_it_costs_no_time(deal_from, ada):
    deal_from("plans")
    tournament = tournaments.open_tournament(
        found_club(ada, "Club"), ada, tournaments.Plan("Open", 1, is_duplicate=True)
    )
    for player in field_of(4):
        tournaments.enter(tournament.pk, player)
    tournaments.start(tournament.pk, ada)
    game = play(running_games(advanced(tournament))[0])
    opener, other = game.ordered_seats
    move, reply = plan_and_reply(game)
    actions.plan_move(game.pk, opener.player, move)
    after = actions.play_move(game.pk, other.player, 2, reply)

    assert (after.is_sealed, after.turn, after.ordered_seats[0].bank) == (True, 4, opener.bank)
    assert "Your planned move is played" in only(collect(), "played", opener.player).text
