import pytest
from django.urls import reverse

from games.players.guests import guest_key
from games.players.models import Player
from games.players.tokens import issue_token
from games.visibility import may_see
from tests.tournaments.running import advanced, running_games
from tournaments import actions
from tournaments.clubs.actions import find_club, found_club, join
from tournaments.clubs.invitations import Invitee, invite


def test_a_club_founded_for_members_only_plays_games_that_only_they_see(client, ada, ben, cleo):
    headers = {"Authorization": f"Bearer {issue_token(ada, 'script')}"}
    body = {"name": "Ours", "members_only": True}
    club = find_club(client.post("/api/v1/clubs", body, "application/json", headers=headers).json()["slug"])
    club.memberships.create(player=ben, role="member")
    tournament = actions.open_tournament(club, ada, actions.Plan("Cup", 1))
    for player in (ada, ben):
        actions.enter(tournament.pk, player)
    actions.start(tournament.pk, ada)
    (game,) = running_games(advanced(tournament))

    assert [may_see(game, viewer) for viewer in (None, cleo, ben)] == [False, False, True]
    club.memberships.create(player=cleo, role="member")
    assert may_see(game, cleo)


@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_a_guest_answers_by_the_link_in_their_mail(client, ada, answer):
    club = found_club(ada, "Ours", members_only=True)
    invite(club, ada, Invitee("ase@example.org"))
    guest = Player.objects.get(guest_address="ase@example.org")

    page = client.post(reverse("club_invitation", args=[club.slug, guest_key(guest)]), {"answer": answer}, follow=True)

    assert (page.status_code, club.role_of(guest)) == (200, {"accept": "member", "decline": "declined"}[answer])


def test_of_an_ordinary_clubs_members_strangers_learn_only_the_organisers(client, ada, ben):
    club = found_club(ada, "Ours")
    join(club, ben)

    text = client.get(club.get_absolute_url()).text
    assert ("Ada" in text, "Ben" in text, "2 members" in text) == (True, False, True)
    client.force_login(ada)
    assert "Ben" in client.get(club.get_absolute_url()).text
