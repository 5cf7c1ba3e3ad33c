from datetime import timedelta

import pytest
from django.utils import timezone

from games.history.ratings.models import Rating
from games.history.ratings.updating import catch_up
from games.lib.errors import Conflict, Forbidden, Refused
from games.models import Game
from games.privacy.deletion import delete_account
from tests.mailing import answer, collect, only
from tests.tournaments.matches.sides import again, api, browser_of, challenged, resign, score, started
from tests.tournaments.running import acts, advanced, running_games
from tournaments import actions
from tournaments.actions import desk, friends, moderation
from tournaments.clubs import year
from tournaments.clubs.offline import add_offline_member
from tournaments.matches import proposals
from tournaments.matches.models import Proposal

DAY = timedelta(days=1)


@pytest.mark.slow
def test_each_two_boards_share_a_deal_that_stays_secret(home, away):
    match = started(home, away, 4, is_duplicate=True)
    games = running_games(match.tournament)
    assert games[0].deal == games[1].deal != games[2].deal == games[3].deal
    assert [game.ordered_seats[0].name for game in games] == ["H1", "A2", "H3", "A4"]

    resign(match, home.members[0])
    assert (score(match), "resigned" in browser_of(home.members[1]).get(match.get_absolute_url()).text) == (
        (0, 0),
        False,
    )
    resign(match, home.members[1])
    assert score(match) == (0, 1)
    assert api(home.members[1], "get", f"/games/{games[0].pk}").status_code == 404
    assert api(home.members[0], "get", f"/games/{games[0].pk}/record").status_code == 403

    resign(match, *away.members[2:])
    assert (score(match), again(match).status) == ((1, 1), "finished")
    assert api(home.members[1], "get", f"/games/{games[0].pk}/record").status_code == 200


@pytest.mark.slow
def test_no_club_alone_does_what_could_favour_it(home, away):
    match = started(home, away)
    pk, game, organiser = match.tournament_id, running_games(match.tournament)[0], away.organiser
    for act, *arguments in [
        (actions.cancel,),
        (actions.pause, DAY),
        (actions.resume,),
        (actions.correct, game.pk, [2, 1]),
        (actions.extend, "A1", DAY),
        (actions.disqualify, "H1"),
    ]:
        with pytest.raises(Forbidden):
            act(pk, organiser, *arguments, "Because")

    actions.extend(pk, organiser, "H1", DAY, "Get well")
    actions.disqualify(pk, organiser, "A1", "Asked a bot")
    actions.announce(pk, organiser, "Good luck")

    assert {"extended", "disqualified", "announced"} <= set(acts(advanced(match.tournament)))
    assert score(match) == (1, 0)
    assert [mail for mail in collect() if mail.to == home.organiser.email and "Good luck" in mail.text]
    page = browser_of(organiser).get(f"/tournaments/{pk}/organise/").text
    assert ('id="announce"' in page, 'id="cancel"' in page) == (True, False)


def test_nobody_comes_or_goes_after_the_start(home, away):
    pk, guest = started(home, away).tournament_id, away.members[0]
    for act, *arguments in [
        (actions.enter, guest),
        (actions.withdraw, guest),
        (actions.enter_member, home.organiser, "H3"),
        (actions.remove, home.organiser, "A1", "Too good"),
    ]:
        with pytest.raises(Conflict, match="line-ups"):
            act(pk, *arguments)
    assert home.club.role_of(guest) is None


@pytest.mark.slow
def test_a_result_is_set_when_the_other_club_agrees_by_reply(home, away):
    match = started(home, away)
    form = {"club": "home-club", "act": "home_wins", "board": 2, "reason": "A2 has moved abroad"}
    browser_of(home.organiser).post(f"/matches/{match.pk}/proposals/", form)
    asked = only(collect(), "question", away.organiser)
    with pytest.raises(Forbidden):
        proposals.answer(match.pk, home.organiser, Proposal.objects.get().pk, agrees=True)
    assert score(match) == (0, 0)

    mails = answer(asked, "Ja, einverstanden")

    assert (score(match), acts(match.tournament)[-2:]) == ((1, 0), ["corrected", "agreed"])
    assert "Away Club has agreed" in only(mails, "tournament", home.organiser).text
    assert "no longer open" in only(answer(asked, "accept"), "refused").text


@pytest.mark.slow
def test_a_pause_and_a_cancellation_need_both_clubs(home, away):
    match = started(home, away)

    def ask(act, number=None, **button):
        proposals.propose(match.pk, away.organiser, "away-club", act, "Flood", number)
        path = f"/matches/{match.pk}/proposals/{Proposal.objects.get().pk}/"
        assert path in browser_of(home.organiser).get(match.get_absolute_url()).text
        assert "Flood" not in browser_of(home.members[0]).get(match.get_absolute_url()).text or act != "pause"
        browser_of(home.organiser).post(path, {"club": "home-club", **button})
        return again(match).tournament

    assert ask("cancel").status == "playing"
    assert ask("pause", 3, agree="").is_paused(timezone.now())
    assert not ask("resume", agree="").is_paused(timezone.now())
    with pytest.raises(Refused, match="from 1 to 2"):
        ask("draw", 3)
    assert (ask("cancel", agree="").status, score(match), running_games(match.tournament)) == ("cancelled", (0, 0), [])


@pytest.mark.slow
def test_at_real_tables_either_club_types_the_totals(home, away):
    moderation.approve_club(home.club)
    match = started(home, away, is_duplicate=True, venue="table", meets_at=timezone.now() + 20 * DAY)
    assert "You play for Away Club at board 2, against H2" in only(collect(), "round", away.members[1]).text
    assert browser_of(away.organiser).get(f"/tournaments/{match.tournament_id}/desk/").status_code == 200
    with pytest.raises(Conflict):
        desk.unpair_round(match.tournament_id, home.organiser, 1)

    actions.enter_totals(match.tournament_id, home.organiser, 1, 1, {"H1": 120, "A1": 100})
    assert score(match) == (0, 0)
    actions.enter_totals(match.tournament_id, away.organiser, 1, 2, {"H2": 90, "A2": 115})

    assert (score(match), again(match).status, Game.objects.count()) == ((0, 1), "finished", 0)
    assert "Away Club is ahead by 5" in only(collect(), "finished", home.members[3]).text
    (table,) = year.tables_for(away.club, year.this_year(), None).values()
    assert [line.player for line in table] == away.members[1::-1]
    actions.enter_totals(match.tournament_id, home.organiser, 1, 2, {"H2": 95, "A2": 115})
    assert "115 : 90 → 115 : 95" in only(collect(), "tournament", away.organiser).text
    catch_up()
    assert not Rating.objects.filter(rated_games__gt=0).exists()
    moderation.approve_club(away.club)
    catch_up()
    assert Rating.objects.filter(rated_games=1).count() == 4


@pytest.mark.slow
def test_a_guest_without_an_address_gets_a_friend_from_their_own_club(home, away):
    willi = add_offline_member(away.club, away.organiser, "Willi Alt")
    match = away.line_up(home.line_up(challenged(home, away, 1)), [willi.username])
    assert [mail.to for mail in collect() if "needs a friend" in mail.text] == [away.organiser.email]
    with pytest.raises(Forbidden):
        friends.name_friend(match.tournament_id, home.organiser, willi.username, "H2")
    page = browser_of(away.organiser).get(f"/tournaments/{match.tournament_id}/organise/friends/").text
    assert ('"A2"' in page, '"H2"' in page) == (True, False)

    friends.name_friend(match.tournament_id, away.organiser, willi.username, "A2")
    friends.release_friends(timezone.now())

    assert running_games(match.tournament)[0].seat_of(willi).friend == away.members[1]


def test_a_deleted_account_loses_its_board_and_a_closed_club_ends_the_match(home, away):
    match = started(home, away)
    delete_account(away.members[0])
    advanced(match.tournament)
    assert (score(match), "A1" in browser_of(None).get(match.get_absolute_url()).text.split()) == ((1, 0), False)
    moderation.close_club(away.club, "Spam")
    assert again(match).status == "cancelled"
