from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games import actions as game_actions
from games.players.zones import when
from tests.mailing import answer, collect, only
from tests.playing import fresh, play
from tests.tournaments.running import acts, advanced, end_round, field_of, opened, points, running_games, started
from tournaments import actions
from tournaments.models import Sitting

DAY = timedelta(days=1)
TERMS = {"days_per_round": 24}
"""A bank of ten days and a reserve of two."""


@pytest.fixture
def players(db, time_machine):
    time_machine.move_to(datetime(2027, 5, 3, 12, tzinfo=UTC), tick=False)
    return field_of(4)


@pytest.fixture
def swiss(ada, players):
    return started(ada, players, **TERMS)


@pytest.fixture
def mover(swiss):
    return running_games(swiss)[0].mover.player


@pytest.fixture
def turn(mover):
    return only(collect(), "turn", mover)


def words(mail):
    return " ".join(mail.text.split())


def away(player, days, after=0):
    return game_actions.take_vacation(player, days, timezone.now() + after * DAY)


def outcomes(player):
    return list(
        Sitting.objects.filter(entry__player=player).order_by("round__number").values_list("outcome", flat=True)
    )


@pytest.mark.slow
def test_the_warning_gives_the_deadline_that_the_clock_uses_and_silence_keeps_the_vacation(swiss, mover, turn):
    warning = words(only(answer(turn, "urlaub 21"), "answer", mover))

    deadline = fresh(running_games(swiss)[0]).deadline
    assert deadline == timezone.now() + 5 * DAY
    assert "Before your vacation is booked" in warning
    assert f"Move by {when(deadline)}" in warning.partition("Time runs out while you are away")[2]
    assert "bye 2" in warning
    assert mover.vacations.get().end == timezone.now() + 21 * DAY


def test_the_deadline_foretold_for_a_turn_to_come_is_the_one_that_it_gets(swiss, client):
    game = running_games(swiss)[0]
    second = game.ordered_seats[1].player
    client.force_login(second)
    preview = client.get("/settings/vacation/", {"days": 21}).text
    assert not second.vacations.exists()

    client.post("/settings/vacation/", {"days": 21, "first_day": ""})

    assert f"If your turn comes now, you must move by {when(play(game).deadline)}" in preview


@pytest.mark.slow
def test_with_nothing_at_stake_it_is_booked_at_once(mover, turn):
    booked = words(only(answer(turn, "vacation 2"), "answer", mover))
    assert ("Your vacation is booked" in booked, "Tournament rounds" in booked) == (True, False)


@pytest.mark.slow
def test_yes_books_it_and_the_bye_is_taken_by_reply(mover, turn):
    booked = only(answer(only(answer(turn, "urlaub 21"), "answer", mover), "Ja, gerne"), "answer")
    assert "Your vacation is booked" in booked.text
    answer(booked, "nein")
    assert "You have a bye in round 2" in only(answer(booked, "freilos 2"), "answer").text
    assert (outcomes(mover), mover.vacations.count()) == (["pending", "half_bye"], 1)


@pytest.mark.parametrize(
    ("word", "title", "days_left"), [("ja", "Your vacation is booked", 7), ("nein", "Vacation cancelled", 28)]
)
@pytest.mark.slow
def test_the_answer_to_a_bye_still_takes_yes_or_no(mover, turn, word, title, days_left):
    bye = only(answer(only(answer(turn, "urlaub 21"), "answer", mover), "freilos 2"), "answer", mover)
    assert "You have a bye in round 2" in bye.text

    assert title in only(answer(bye, word), "answer", mover).text
    assert game_actions.vacation_days_left(mover, timezone.now()) == days_left


@pytest.mark.slow
def test_a_bye_after_the_yes_does_not_ask_again(mover, turn):
    warning = only(answer(turn, "urlaub 21"), "answer", mover)
    answer(warning, "ja")
    assert "To book it" not in only(answer(warning, "freilos 2"), "answer", mover).text


@pytest.mark.parametrize("hours", [0, 47])
@pytest.mark.slow
def test_no_drops_it_for_nothing(swiss, mover, turn, time_machine, hours):
    before = running_games(swiss)[0].deadline
    warning = only(answer(turn, "urlaub 21"), "answer", mover)
    answer(warning, "bye 2")
    time_machine.shift(timedelta(hours=hours))

    assert "you play in round 2 after all" in words(only(answer(warning, "nein"), "answer", mover))
    assert (game_actions.vacation_days_left(mover, timezone.now()), outcomes(mover)) == (28, ["pending"])
    assert running_games(swiss)[0].deadline == before
    assert "was dropped" in words(only(answer(warning, "ja"), "refused"))


@pytest.mark.slow
def test_a_late_no_ends_it_and_takes_no_time_back(swiss, mover, turn, time_machine):
    warning = only(answer(turn, "urlaub 21"), "answer", mover)
    time_machine.shift(3.5 * DAY)
    answer(warning, "no")
    assert running_games(swiss)[0].deadline == timezone.now() + 1.5 * DAY


@pytest.mark.slow
def test_other_days_in_answer_to_the_warning_take_its_place(mover, turn):
    answer(only(answer(turn, "urlaub 21"), "answer", mover), "urlaub 3")
    assert mover.vacations.get().end == timezone.now() + 3 * DAY


def test_one_tap_takes_the_bye_and_returns_to_the_page(swiss, mover, client):
    away(mover, 21)
    client.force_login(mover)
    path = f"/tournaments/{swiss.pk}/byes/2/?back=vacation"
    assert f'formaction="{path}"' in client.get("/settings/vacation/").text
    assert "you have a bye in round 2" in client.post(path, follow=True).text


@pytest.mark.slow
def test_someone_away_gets_their_bye_and_then_sits_out_and_all_are_told(ada, swiss, mover, client):
    away(mover, 21)
    collect()
    end_round(swiss)
    assert "Because of your vacation" in words(only(collect(), "round", mover))
    end_round(swiss)

    assert outcomes(mover)[1:] == ["half_bye", "absent"]
    assert [act for act in acts(swiss) if "away" in act] == ["away_bye", "away"]
    client.force_login(ada)
    assert f"{mover.username}: from" in client.get(f"/tournaments/{swiss.pk}/organise/").text
    assert f"{mover.username} is away" in client.get(f"/tournaments/{swiss.pk}/log/").text


@pytest.mark.parametrize(
    ("days", "after", "outcome"),
    [
        (2, 0, "pending"),
        (3, 0, "pending"),
        (6, 0, "half_bye"),
        (8, 3, "pending"),
        (14, 3, "half_bye"),
        (14, 20, "pending"),
    ],
)
def test_only_an_absence_that_would_lose_the_game_costs_the_round(ada, players, days, after, outcome):
    away(players[0], days, after)
    started(ada, players, **TERMS)
    assert outcomes(players[0]) == [outcome]


def test_in_a_round_robin_the_opponent_gets_the_point(ada, players):
    away(players[0], 21)
    tournament = started(ada, players, system="round_robin", **TERMS)
    assert (outcomes(players[0]), outcomes(players[3]), points(tournament)["P1"]) == (["absent"], ["full_bye"], 0)


@pytest.mark.slow
def test_all_at_once_the_first_move_waits_and_only_a_long_absence_sits_out(ada, players):
    away(players[0], 6)
    away(players[1], 21)
    tournament = started(ada, players, system="round_robin", all_at_once=True, **TERMS)

    assert outcomes(players[1]) == ["absent"] * 3
    assert any("You are on vacation" in words(mail) for mail in collect() if mail.to == players[1].email)
    own = [game for game in running_games(tournament) if game.is_turn_of(players[0])]
    assert own
    assert all(game.deadline >= timezone.now() + 9 * DAY for game in own)


@pytest.mark.parametrize("plan", [{}, {"system": "round_robin"}])
@pytest.mark.slow
def test_leaving_and_coming_back_during_a_review(ada, players, plan):
    away(players[0], 21)
    tournament = started(ada, players, reviews_pairings=True, **TERMS, **plan)
    assert "pending" not in outcomes(players[0])

    game_actions.end_vacation(players[0])
    advanced(tournament)
    assert set(outcomes(players[0])) == {"pending"}

    away(players[1], 21)
    for _ in range(2):
        actions.approve(tournament.pk, ada)
        if advanced(tournament).current_round:
            break
    assert "pending" not in outcomes(players[1])
    assert running_games(tournament)


@pytest.mark.slow
def test_a_round_that_would_have_no_table_waits_for_the_return(ada, players):
    tournament = opened(ada, players[:2], **TERMS)
    actions.start(tournament.pk, ada, allow_repeats=True)
    advanced(tournament)
    away(players[0], 21)
    assert end_round(tournament).current_round == 1

    game_actions.end_vacation(players[0])

    assert (advanced(tournament).current_round, len(running_games(tournament))) == (2, 1)


def test_coming_back_keeps_a_bye_that_was_asked_for_otherwise(swiss, mover):
    actions.ask_for_bye(swiss.pk, mover, 2)
    away(mover, 21)
    game_actions.end_vacation(mover)
    assert outcomes(mover) == ["pending", "half_bye"]
