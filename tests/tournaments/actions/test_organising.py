import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.record import read_record
from games.engine.replay import replay
from games.lib.errors import Forbidden, Refused
from games.visibility import published_record
from tests.mailing import collect, only
from tests.playing import fresh
from tests.tournaments.running import acts, advanced, end_round, field_of, points, running_games, started
from tournaments import actions
from tournaments.clubs.actions import found_club
from tournaments.notices import log

DAY = timedelta(days=1)


@pytest.fixture
def players(db, time_machine):
    time_machine.move_to("2027-03-01T12:00Z", tick=False)
    return field_of(4)


@pytest.fixture
def tournament(ada, players):
    running = started(ada, players)
    collect()
    return running


def last_days(tournament):
    return list(tournament.rounds.values_list("ends_by", flat=True))


@pytest.mark.parametrize(
    ("act", "arguments"),
    [
        (actions.start, ()),
        (actions.cancel, ("x",)),
        (actions.swap, ("P1", "P2", "x")),
        (actions.approve, ()),
        (actions.correct, (1, [1, 2], "x")),
        (actions.extend, ("P1", DAY, "x")),
        (actions.pause, (DAY, "x")),
        (actions.resume, ("x",)),
        (actions.remove, ("P1", "x")),
        (actions.announce, ("x",)),
    ],
)
@pytest.mark.slow
def test_only_this_clubs_organisers_may(tournament, players, ben, act, arguments):
    found_club(ben, "Another club")
    for other in (players[0], ben):
        with pytest.raises(Forbidden):
            act(tournament.pk, other, *arguments)


def test_pairings_can_be_seen_first_swapped_and_approved(ada, players):
    tournament = started(ada, players, reviews_pairings=True)
    assert running_games(tournament) == []
    assert "Round 1 is paired" in only(collect(), "tournament", ada).text

    actions.swap(tournament.pk, ada, "P2", "p3", "P1 and P3 are married")
    actions.approve(tournament.pk, ada)

    assert running_games(tournament)[0].people == players[:2]
    assert acts(tournament) == ["started", "swapped", "published"]


def test_an_organiser_who_is_away_holds_nothing_up(ada, players):
    tournament = started(ada, players, reviews_pairings=True)
    planned = last_days(tournament)

    assert advanced(tournament, timezone.now() + 2 * DAY).current_round == 1
    assert last_days(tournament) == planned


def test_a_withdrawal_during_the_review_pairs_again(ada, players):
    tournament = started(ada, players, reviews_pairings=True)
    actions.withdraw(tournament.pk, players[0])
    advanced(tournament)
    actions.approve(tournament.pk, ada)

    assert [players[0] in game.people for game in running_games(tournament)] == [False]


@pytest.mark.slow
def test_a_corrected_result_changes_standings_record_and_log(ada, tournament):
    game = running_games(tournament)[0]
    end_round(tournament)
    with pytest.raises(Refused, match="public log"):
        actions.correct(tournament.pk, ada, game.pk, [1, 1], " ")

    actions.correct(tournament.pk, ada, game.pk, [2, 2], "A draw was agreed")

    assert (points(tournament)["P1"], tournament.entries.get(number=1).points) == (0.5, 0.5)
    saved = published_record(fresh(game))
    assert replay(read_record(json.dumps(saved).encode())).places == saved["places"] == [1, 1]
    assert (
        log.sentence(tournament.log.last(), 2)
        == "The result at table 1 of round 1 was set: P1 (Place 1), P3 (Place 1)."
    )


@pytest.mark.slow
def test_more_time_that_could_outlast_the_round_moves_the_calendar(ada, tournament):
    game, planned = running_games(tournament)[0], last_days(tournament)

    actions.extend(tournament.pk, ada, "P1", 1.5 * DAY, "In hospital")

    assert fresh(game).deadline == game.deadline + 1.5 * DAY
    assert last_days(tournament) == [day + 2 * DAY for day in planned]
    assert sum("The calendar moved 2 days later" in mail.text for mail in collect()) == 4


@pytest.mark.slow
def test_a_pause_stops_clocks_and_calendar_for_as_long_as_it_lasts(ada, tournament, time_machine):
    game, planned = running_games(tournament)[0], last_days(tournament)
    actions.pause(tournament.pk, ada, 10 * DAY, "Easter")
    assert fresh(game).deadline == game.deadline + 10 * DAY
    time_machine.shift(4 * DAY)

    actions.resume(tournament.pk, ada, "Back early")

    assert fresh(game).deadline == game.deadline + 4 * DAY
    assert last_days(tournament) == [day + 4 * DAY for day in planned]


@pytest.mark.slow
def test_no_round_starts_during_a_pause(ada, tournament):
    actions.pause(tournament.pk, ada, DAY, "Easter")

    assert end_round(tournament).current_round == 1
    assert advanced(tournament, timezone.now() + DAY).current_round == 2


@pytest.mark.slow
def test_a_message_reaches_all_entrants_and_cannot_pass_for_a_command(ada, tournament):
    actions.announce(tournament.pk, ada, "Hello all,\n\nwithdraw\n")

    mails = collect()

    assert len(mails) == 4
    assert "Ada: “Hello all,”\n“withdraw”\n" in mails[0].text
