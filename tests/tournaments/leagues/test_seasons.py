from datetime import timedelta

import pytest
from django.utils import timezone

from games import actions as game_actions
from games.clocks.outages.models import Cause, ClockStep, Outage
from games.engine.outcome import EventKind
from games.jobs.sweep import sweep_all
from games.lib.errors import Conflict, Refused
from games.outbox.models import Mail
from games.players.models import Vacation
from games.privacy.deletion import delete_account
from tests.mailing import collect
from tests.playing import fresh, play
from tests.tournaments.leagues.running import (
    acts,
    advanced,
    divisions,
    opened,
    play_out,
    running_games,
    started,
    tournament_of,
)
from tests.tournaments.running import field_of
from tournaments import actions
from tournaments.actions import moderation
from tournaments.actions.friends import name_friend
from tournaments.clubs import actions as clubs
from tournaments.clubs.offline import add_offline_member
from tournaments.leagues import joining, organising, roll, seasons, tables

DAY = timedelta(days=1)


@pytest.fixture
def players(db):
    return field_of(6)


@pytest.fixture
def league(ada, players):
    return started(ada, players[:4])


@pytest.mark.slow
def test_the_next_season_starts_after_the_break_with_the_best_up_and_the_last_down(league):
    assert (league.season, divisions(league), len(running_games(league))) == (1, ["P1 P2", "P3 P4"], 2)

    play_out(league)

    assert [entry.player.username for entry in tables.champions(league)] == ["P1"]
    assert advanced(league, days=6.9).season == 1
    assert (advanced(league, days=7).season, divisions(league)) == (2, ["P1 P3", "P2 P4"])
    assert (len(running_games(league)), tournament_of(league, 2).name) == (2, "Club League, season 2, division 2")
    assert acts(advanced(league, days=8)) == ["started", "season_started", "season_ended", "season_started"]


@pytest.mark.slow
def test_a_season_waits_for_its_last_division_and_needs_no_break(ada, players):
    league = started(ada, players[:4], break_days=0)
    game_actions.resign(running_games(league)[0].pk, players[1])
    assert advanced(league).season == 1

    assert play_out(league).season == 2


@pytest.mark.slow
def test_one_sweep_ends_a_season_and_starts_the_games_of_the_next(league):
    play_out(league)

    sweep_all(timezone.now() + 7 * DAY)

    assert len(running_games(league)) == 2


@pytest.mark.slow
def test_newcomers_join_at_the_bottom_and_a_leaver_can_think_again(league, players):
    joining.join(league.pk, players[4])
    joining.join(league.pk, players[4])
    for player in (players[0], players[3]):
        joining.leave(league.pk, player)
    play_out(league)
    joining.join(league.pk, players[0])

    assert divisions(advanced(league, days=7)) == ["P1 P3", "P2 P5"]
    assert acts(league).count("joined") == 2


@pytest.mark.parametrize("how", ["withdraws", "is banned", "leaves the club", "deletes the account", "is removed"])
@pytest.mark.slow
def test_whoever_goes_is_not_in_the_next_season(league, ada, players, how):
    gone, club = players[1], league.club
    {
        "withdraws": lambda: actions.withdraw(tournament_of(league).pk, gone),
        "is banned": lambda: actions.ban(club, ada, club.memberships.get(player=gone).pk),
        "leaves the club": lambda: clubs.leave(club, gone),
        "deletes the account": lambda: delete_account(gone),
        "is removed": lambda: joining.remove(league.pk, ada, "P2", "Asked by phone"),
    }[how]()

    assert divisions(advanced(play_out(league), days=7)) == ["P1 P3 P4"]
    assert not league.members.filter(player=gone).exists()


@pytest.mark.slow
def test_after_a_withdrawal_from_a_division_one_joins_at_the_bottom(league, players):
    actions.withdraw(tournament_of(league).pk, players[0])
    joining.join(league.pk, players[0])

    assert divisions(advanced(play_out(league), days=7)) == ["P2 P3", "P1 P4"]


def time_out(game, player):
    """The others move until it is this player's turn."""
    game = game if game.is_turn_of(player) else play(game)
    collect()
    game_actions.time_out(game.pk, fresh(game).deadline + DAY)


@pytest.mark.parametrize(("missed", "late", "stays"), [(1, 0, True), (2, 0, False), (1, 1, False)])
@pytest.mark.slow
def test_forfeiting_over_half_of_the_games_ends_ones_place(ada, players, missed, late, stays):
    league, idle = started(ada, players[:3], division_size=3), players[0]
    own = [game for game in running_games(league) if idle in game.people]
    for game in own[:missed]:
        game_actions.say_ready(game.pk, next(player for player in game.people if player != idle))
        time_out(game, idle)
    for game in own[missed : missed + late]:
        time_out(fresh(play(game, 2)), idle)
        assert game.events.filter(kind=EventKind.TIMED_OUT).exists()

    assert roll.is_in(play_out(league), idle) == stays
    assert roll.staying(league).count() == 2 + stays
    assert Mail.objects.filter(player=idle, notice="league_news").count() == (not stays)


@pytest.mark.slow
def test_a_game_that_is_void_through_the_opponent_is_no_forfeit(ada, players):
    league = started(ada, players[:2])
    (game,) = running_games(league)
    starter, other = (seat.player for seat in game.ordered_seats)
    time_out(game, starter)

    assert list(roll.players_of(advanced(league))) == [other]


@pytest.mark.slow
def test_a_void_game_is_still_one_of_the_seasons_games(ada, players):
    league = started(ada, players[:3], division_size=3)
    first_turns = {game: game.ordered_seats[0].player for game in running_games(league)}
    for game, starter in first_turns.items():
        time_out(game, starter)

    assert sorted(player.pk for player in first_turns.values()) == [player.pk for player in players[:3]]
    assert roll.staying(advanced(league)).count() == 3
    assert "season_ended" in acts(league)


@pytest.mark.slow
def test_someone_on_vacation_sits_a_season_out_and_keeps_their_division(ada, players):
    league = play_out(started(ada, players, division_size=3))
    now = timezone.now()
    Vacation.objects.create(player=players[0], start=now + 6 * DAY, end=now + 27 * DAY)
    Vacation.objects.create(player=players[1], start=now + 6 * DAY, end=now + 8 * DAY)

    assert divisions(advanced(league, days=7)) == ["P2 P4 P5", "P3 P6"]
    assert league.log.get(act="sits_out").player == players[0]
    assert "P1" in divisions(advanced(play_out(league), days=20))[0]


@pytest.mark.slow
def test_with_one_player_it_waits_for_a_second_and_says_so_once(ada, players):
    league = play_out(started(ada, players[:2]))
    joining.leave(league.pk, players[1])
    assert [advanced(league, days).season for days in (7, 9)] == [1, 1]
    assert sorted(Mail.objects.filter(notice="league_news").values_list("player__username", flat=True)) == ["Ada", "P1"]

    joining.join(league.pk, players[2])

    assert (divisions(advanced(league, days=11)), league.short_since) == (["P1 P3"], None)


@pytest.mark.slow
def test_without_a_second_it_ends(ada, players):
    league = play_out(started(ada, players[:2]))
    joining.leave(league.pk, players[1])

    assert [advanced(league, days).status for days in (7, 65, 68)] == ["playing", "playing", "finished"]
    assert not seasons.due(timezone.now() + 999 * DAY)


@pytest.mark.slow
def test_a_cancelled_division_keeps_its_players_and_holds_nothing_up(league, ada):
    actions.cancel(tournament_of(league).pk, ada, "A mistake")

    assert divisions(advanced(play_out(league), days=7)) == ["P1 P2", "P3 P4"]
    assert not tables.champions(league)


@pytest.mark.slow
def test_a_correction_in_the_break_counts(league, ada, players):
    game = running_games(league)[0]
    play_out(league)
    places = [1 if seat.player == players[1] else 2 for seat in game.ordered_seats]
    actions.correct(tournament_of(league).pk, ada, game.pk, places, "P1 resigned first")

    assert divisions(advanced(league, days=7)) == ["P2 P3", "P1 P4"]


@pytest.mark.parametrize("when", ["waiting", "in a season", "in a break"])
def test_it_ends_with_its_club(ada, players, when):
    league = opened(ada, players[:2]) if when == "waiting" else started(ada, players[:2])
    if when == "in a break":
        play_out(league)

    moderation.close_club(league.club, "Spam")

    assert (advanced(league).is_over, advanced(league, days=30).season) == (True, int(when != "waiting"))


@pytest.mark.slow
def test_a_break_gets_back_a_long_outage_but_not_a_short_one(league):
    now = timezone.now()
    play_out(league)
    Outage.objects.create(cause=Cause.SERVER, start=now + 5 * DAY, end=now + 9 * DAY)

    assert [advanced(league, days).season for days in (9, 10.9)] == [1, 1]
    Outage.objects.create(cause=Cause.SERVER, start=now + 10 * DAY, end=now + 10.1 * DAY)
    assert (advanced(league, days=11.1).season, acts(league).count("outage")) == (2, 1)


@pytest.mark.slow
def test_a_clock_that_was_years_ahead_leaves_no_break_of_years(league):
    play_out(league)
    now = timezone.now()
    type(league).objects.update(due_at=now + 900 * DAY)

    seasons.repair_leagues(ClockStep(was_at=now + 893 * DAY, set_to=now))

    assert advanced(league, days=7).season == 2


@pytest.mark.slow
def test_a_league_that_fails_holds_up_no_other(ada, players, caplog):
    broken, sound = (play_out(started(ada, pair)) for pair in (players[:2], players[2:4]))
    type(broken).objects.filter(pk=broken.pk).update(rules_name="lost")

    assert (advanced(sound, days=7).season, advanced(broken, days=7).season) == (2, 1)
    assert "could not take its next step" in caplog.text


@pytest.mark.slow
def test_a_friend_goes_on_typing_for_a_member_without_an_address(ada, players):
    league = opened(ada, players[:1])
    willi = add_offline_member(league.club, ada, "Willi Alt")
    joining.enter_member(league.pk, ada, willi.username)
    organising.start(league.pk, ada)
    name_friend(tournament_of(advanced(league)).pk, ada, willi.username, "Ada")
    game_actions.resign(running_games(league)[0].pk, players[0])

    (game,) = running_games(advanced(advanced(league), days=7))

    assert game.seat_of(willi).friend == ada


def test_a_start_needs_two_and_happens_once(ada, players):
    league = opened(ada, players[:1])
    with pytest.raises(Conflict, match="at least two"):
        organising.start(league.pk, ada)
    joining.join(league.pk, players[1])
    organising.start(league.pk, ada)
    with pytest.raises(Conflict, match="past its start"):
        organising.start(league.pk, ada)


@pytest.mark.slow
def test_an_organiser_moves_someone_for_one_season(league, ada):
    play_out(league)
    with pytest.raises(Refused, match="from 1 to 2, not 3"):
        organising.move(league.pk, ada, "P4", 3, "Typo")
    for name in ("P4", "P4", "P2"):
        organising.move(league.pk, ada, name, 1, "Strong")
    with pytest.raises(Conflict, match="full"):
        organising.move(league.pk, ada, "P3", 1, "Strong")
    organising.move(league.pk, ada, "P2", None, "Not so strong")

    assert (divisions(advanced(league, days=7)), acts(league).count("moved")) == (["P3 P4", "P1 P2"], 2)
    assert not league.members.exclude(moved_to=None)


@pytest.mark.slow
def test_a_pause_stops_all_clocks_and_the_next_season_and_ends_by_itself(league, ada, players):
    joining.join(league.pk, players[4])
    Mail.objects.all().delete()

    organising.pause(league.pk, ada, 20 * DAY, "Summer")

    assert [game.pauses.count() for game in running_games(league)] == [1, 1]
    assert sorted(Mail.objects.values_list("player__username", flat=True)) == ["P1", "P2", "P3", "P4", "P5"]
    assert [advanced(play_out(league), days).season for days in (19, 20)] == [1, 2]


@pytest.mark.slow
def test_a_pause_can_be_cut_short(league, ada):
    organising.pause(league.pk, ada, 20 * DAY, "Summer")
    organising.resume(league.pk, ada, "Rain")

    assert not tournament_of(league).is_paused(timezone.now())
    assert advanced(play_out(league), days=7).season == 2


@pytest.mark.slow
def test_an_ended_league_plays_its_season_out(league, ada, players):
    organising.end(league.pk, ada, "Enough")
    with pytest.raises(Conflict, match="last season"):
        joining.join(league.pk, players[4])

    assert (advanced(league).status, len(running_games(league))) == ("playing", 2)
    assert (play_out(league).status, advanced(league, days=99).season) == ("finished", 1)
