import pytest

from games.actions import resign
from games.lib.errors import Refused
from games.players.tokens import issue_token
from tests.mailing import answer, collect, only
from tests.tournaments.leagues import running as leagues
from tests.tournaments.running import advanced, end_round, field_of, opened, running_games, started, stored_standings
from tournaments import actions
from tournaments.clubs import actions as clubs
from tournaments.clubs.invitations import Invitee, invite


def check_is_kept_out(tournament, player, client, words):
    path = f"/tournaments/{tournament.pk}"
    assert words in only(answer(only(collect(), "tournament", player), "enter"), "refused").text
    by_api = client.post(f"/api/v1{path}/entries", headers={"Authorization": f"Bearer {issue_token(player, 'test')}"})
    assert (by_api.status_code, words in by_api.json()["message"]) == (403, True)
    client.force_login(player)
    assert words in client.post(f"{path}/enter/", follow=True).text
    assert not tournament.entries.filter(player=player, is_withdrawn=False).exists()


def test_a_disqualification_before_the_start_holds_until_it_is_lifted(ada, ben, client):
    tournament = opened(ada, [ben])
    actions.disqualify(tournament.pk, ada, "Ben", "Cheating")

    check_is_kept_out(tournament, ben, client, "disqualified")
    with pytest.raises(Refused, match="disqualified"):
        actions.enter_member(tournament.pk, ada, "Ben")
    actions.reinstate(tournament.pk, ada, "Ben", "A mistake")
    assert actions.enter(tournament.pk, ben).player == ben


def test_a_leagues_table_tells_the_disqualified_from_the_withdrawn(ada, client):
    first, second, third = field_of(3)
    league = leagues.started(ada, [first, second, third])
    division = league.divisions.get().tournament
    actions.disqualify(division.pk, ada, first.username, "Cheating")
    actions.withdraw(division.pk, second)

    page = client.get(league.get_absolute_url()).text
    assert (page.count(">disqualified<"), page.count(">withdrawn<")) == (1, 1)


@pytest.mark.slow
def test_a_disqualified_leader_loses_the_game_that_runs_and_comes_last(ada, client):
    tournament = end_round(started(ada, field_of(4), rounds=2))
    leader = running_games(tournament)[0].people[0]
    collect()

    actions.disqualify(tournament.pk, ada, leader.username, "Cheating")

    check_is_kept_out(tournament, leader, client, "disqualified")
    assert [leader in game.people for game in running_games(tournament)] == [False]
    assert end_round(advanced(tournament)).status == "finished"
    last = stored_standings(tournament)[-1]
    assert (last.entrant.name, last.points, last.rank) == (leader.username, 1, 4)
    assert tournament.entries.get(rank=4).player == leader
    assert client.get(tournament.get_absolute_url()).text.count(">disqualified<") == 1


@pytest.mark.parametrize("table_size", [2, 3])
@pytest.mark.slow
def test_no_page_or_mail_says_that_a_disqualified_player_resigned(ada, client, table_size):
    tournament = started(ada, field_of(table_size), rounds=1, table_size=table_size)
    (game,) = running_games(tournament)
    cheat = game.people[0]
    collect()

    actions.disqualify(tournament.pk, ada, cheat.username, "Cheating")
    if table_size == 3:
        resign(game.pk, game.people[1])
    path = advanced(tournament).get_absolute_url()

    sentence = f"{cheat.username} was disqualified."
    mails = " ".join(mail.text for mail in collect())
    for said in (mails, client.get(f"/games/{game.pk}/").text, client.get(f"{path}rounds/1/").text):
        assert sentence in said and f"{cheat.username} resigned" not in said and "You have resigned" not in said
    crosstable = client.get(f"{path}crosstable/").text
    assert ("opponent disqualified" in crosstable, "resigned" in crosstable) == (table_size == 2, table_size == 3)


def test_a_ban_holds_in_an_open_club_until_it_is_lifted(ada, ben, client):
    tournament = opened(ada, [ben])
    club = tournament.club
    path = f"/clubs/{club.slug}/members/{club.memberships.get(player=ben).pk}/"
    client.force_login(ada)
    client.post(path, {"act": "ban"})

    clubs.leave(club, ben)
    check_is_kept_out(tournament, ben, client, "banned")
    assert client.post(f"/clubs/{club.slug}/join/").status_code == 403
    with pytest.raises(Refused, match="banned"):
        invite(club, ada, Invitee("Ben"))
    with pytest.raises(Refused, match="cannot be banned"):
        actions.ban(club, ada, club.memberships.get(player=ada).pk)

    client.force_login(ada)
    assert "Lift the ban" in client.get(f"/clubs/{club.slug}/organise/").text
    client.post(path, {"act": "lift_ban"})
    assert actions.enter(tournament.pk, ben).player == ben
