import pytest

from games.players.accounts import add_player
from games.players.models import Player
from tests.playing import fresh
from tests.tournaments.running import acts, advanced, end_round, field_of, opened, running_games, started
from tests.tournaments.views.reading import at, text
from tournaments import actions
from tournaments.views.acts import ACTS


@pytest.fixture(autouse=True)
def as_organiser(client, ada):
    client.force_login(ada)


def do(client, tournament, act, **fields):
    return client.post(at(tournament, "organise/"), {"act": act, "reason": "Agreed", **fields})


@pytest.mark.slow
def test_nobody_else_gets_in(client, ada):
    players = field_of(4)
    tournament = started(ada, players)
    correction = at(tournament, f"organise/games/{running_games(tournament)[0].pk}/")
    client.force_login(players[0])

    responses = [client.get(at(tournament, "organise/")), client.get(correction), client.post(correction)]
    responses += [do(client, tournament, act) for act in ACTS]

    assert {response.status_code for response in responses} == {403}
    assert "/organise/" not in client.get(at(tournament, "rounds/1/")).text


@pytest.mark.parametrize(("choice", "rounds"), [({"rounds": 3}, 3), ({"allow_repeats": "on"}, 5)])
@pytest.mark.slow
def test_a_small_field_starts_with_fewer_rounds_or_with_repeats(client, ada, choice, rounds):
    tournament = opened(ada, field_of(4), rounds=5)
    page = text(client.get(at(tournament, "organise/")))
    assert "3 is the most" in page
    assert "Allow players to meet twice" in page
    assert do(client, tournament, "start").status_code == 409

    do(client, tournament, "start", **choice)

    assert (advanced(tournament).current_round, tournament.rounds.count()) == (1, rounds)


@pytest.mark.slow
def test_every_act_reaches_the_log(client, ada):
    tournament = started(ada, field_of(4), reviews_pairings=True)
    do(client, tournament, "swap", one="P1", other="P2")
    assert "Table 1 P2 P3" in text(client.get(at(tournament, "organise/")))
    do(client, tournament, "approve")
    do(client, tournament, "extend", name="P1", days=2)
    do(client, tournament, "pause", days=3)
    assert "End the pause" in text(client.get(at(tournament, "organise/")))
    do(client, tournament, "resume")
    do(client, tournament, "remove", name="P4")
    do(client, tournament, "announce", message="Hello")
    assert do(client, tournament, "cancel").status_code == 422
    do(client, tournament, "cancel", is_sure="on")

    logged = " ".join(act for act in acts(tournament) if act != "postponed")
    assert logged == "started swapped published extended paused resumed removed announced cancelled"
    assert "P1 was given 2 days more. Agreed" in text(client.get(at(tournament, "log/")))


def test_only_an_organisers_overview_points_to_pairings_in_review(client, ada):
    players = field_of(4)
    tournament = started(ada, players, reviews_pairings=True)
    assert "Review the pairings for round 1." in text(client.get(at(tournament, "")))

    client.force_login(players[0])

    assert "Review the pairings" not in text(client.get(at(tournament, "")))


@pytest.mark.slow
def test_a_swap_that_repeats_a_meeting_is_pointed_out(client, ada):
    tournament = started(ada, field_of(4), reviews_pairings=True)
    do(client, tournament, "approve")
    end_round(tournament)
    assert "already played" not in text(client.get(at(tournament, "organise/")))

    do(client, tournament, "swap", one="P3", other="P4")

    assert text(client.get(at(tournament, "organise/"))).count("have already played each other") == 2


@pytest.mark.slow
def test_the_review_says_who_asked_for_their_bye(client, ada):
    players = field_of(6)
    tournament = opened(ada, players, reviews_pairings=True)
    actions.ask_for_bye(tournament.pk, players[0], 1)
    actions.start(tournament.pk, ada)

    page = text(client.get(at(advanced(tournament), "organise/")))

    assert "P1 asked for a bye ½" in page
    assert "P6 bye 1" in page


def test_a_name_that_the_handle_only_repeats_is_shown_once(client, ada):
    players = [add_player("AnnaLund", "anna@example.org"), add_player("Bo", "bo@example.org")]
    Player.objects.filter(pk__in=[player.pk for player in players]).update(display_name="Anna Lund")

    page = text(client.get(at(opened(ada, players), "")))

    assert "Anna Lund Anna Lund (Bo)" in page


@pytest.mark.slow
def test_a_refusal_keeps_the_input_even_of_a_form_that_is_out_of_date(client, ada):
    response = do(client, started(ada, field_of(4)), "swap", one="P1", other="P2")

    assert response.status_code == 409
    assert "No pairings wait for review" in text(response)
    assert 'value="Agreed"' in response.text
    assert 'value="P2" selected' in response.text


@pytest.mark.parametrize(
    ("fields", "places"),
    [({"seat_0": 2, "seat_1": 1}, [2, 1]), ({"seat_0": 1, "seat_1": 0}, [1, None]), ({"void": ""}, [None, None])],
)
@pytest.mark.slow
def test_a_result_is_corrected(client, ada, fields, places):
    tournament = started(ada, field_of(4))
    game = running_games(tournament)[0]
    url = at(tournament, f"organise/games/{game.pk}/")
    assert client.post(url, fields).status_code == 422

    client.post(url, fields | {"reason": "Agreed"})

    assert [seat.place for seat in fresh(game).ordered_seats] == places
    assert text(client.get(f"/games/{game.pk}/")).count("No place") == places.count(None)


def test_another_tournaments_game_is_not_found(client, ada, game):
    assert client.get(at(opened(ada), f"organise/games/{game.pk}/")).status_code == 404
