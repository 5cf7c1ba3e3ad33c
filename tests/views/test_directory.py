"""The directory, the site's ranking, and who has a page at all."""

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import actions
from games.history.ratings.models import Rating
from games.lib.errors import Refused
from games.players.models import Player
from games.views import directory
from tests.playing import start_game
from tests.tournaments.running import field_of, opened
from tournaments.clubs.actions import change_club, found_club, join, leave
from tournaments.clubs.invitations import Invitee, invite

pytestmark = pytest.mark.both_databases


def listed(client, **query):
    return [player.username for player, _ratings in client.get("/players/", query).context["rows"]]


def ranks(client, **query):
    return [(rating.rank, rating.player.username) for rating in client.get("/ranking/", query).context["page"]]


def rate(player, value, games=30, rules="card"):
    Rating.objects.create(player=player, rules_name=rules, value=value, games=games, rated_games=games)


def is_known(client, name):
    """Every way to look for a player gives the same answer."""
    answers = {
        name in listed(client),
        name in listed(client, q=name),
        client.get(f"/players/{name}/").status_code == 200,
        "Nobody here is called" not in client.get("/archive/", {"player": name}).text,
    }
    (answer,) = answers
    return answer


@pytest.fixture
def secret(ada, ben):
    """Ada's club for members only, with Ben, and Willi who has no address."""
    club = found_club(ada, "Secret Club", members_only=True)
    for member in (ben, Player.objects.create_user("Willi", kind="offline")):
        club.memberships.create(player=member, role="member")
    return club


def test_only_people_with_an_account_in_use_are_listed(client, ada, ben, cleo):
    actions.challenge(ada, ["bot-easy", "guest@example.org"], actions.Terms())
    Player.objects.filter(pk=ben.pk).update(is_active=False)
    Player.objects.filter(pk=cleo.pk).update(kind="deleted")
    EmailAddress.objects.create(user=Player.objects.create_user("Unsure"), email="typo@example.org")
    for player in Player.objects.all():
        rate(player, 1500)

    assert (listed(client), ranks(client)) == (["Ada"], [(1, "Ada")])
    assert {client.get(path)["X-Robots-Tag"] for path in ("/players/", "/ranking/")} == {"noindex"}


@pytest.mark.parametrize(
    ("typed", "found"),
    [("BE", ["Ben"]), ("özlem", ["Ada"]), ("Müller, Öz", ["Ada"]), ("ada@example.org", []), ("%", []), (".*(", [])],
)
def test_search(client, ada, ben, typed, found):
    Player.objects.filter(pk=ada.pk).update(display_name="Özlem Müller")

    assert listed(client, q=typed) == found


def test_bad_input_is_named(client, db):
    too_long = client.get("/players/", {"q": "x" * 81})

    assert (too_long.status_code, "at most 80 characters" in too_long.text) == (Refused.status, True)
    assert "no ranking for “chess”" in client.get("/ranking/?rules=chess").text
    assert client.get("/players/?page=x").status_code == client.get("/ranking/?page=99").status_code == 200


@pytest.mark.slow
def test_those_known_only_through_a_closed_club_are_seen_only_in_it(client, secret, ada, ben, cleo):
    rate(ben, 1900)
    rate(cleo, 1500)
    assert (listed(client), ranks(client)) == (["Cleo"], [(1, "Cleo")])

    client.force_login(cleo)
    invite(secret, ada, Invitee("Cleo"))
    actions.challenge(cleo, [ben.email], actions.Terms())
    start_game(ada, ben, is_public=False)
    assert [is_known(client, name) for name in ("Ada", "Ben", "Willi")] == [False] * 3

    client.force_login(ada)
    assert [is_known(client, name) for name in ("Ada", "Ben", "Willi", "Cleo")] == [True] * 4


def test_leaving_gives_nobody_away_and_keeps_their_own_page(client, secret, ben):
    leave(secret, ben)
    assert not is_known(client, "Ben")

    client.force_login(ben)
    assert listed(client) == ["Ben"]


@pytest.mark.slow
def test_what_a_member_does_in_the_open_shows_them(client, secret, ada, ben, cleo):
    tournament = opened(cleo)
    join(tournament.club, ben)
    assert is_known(client, "Ben")
    leave(tournament.club, ben)
    assert not is_known(client, "Ben")
    tournament.entries.create(player=ben)
    assert is_known(client, "Ben")

    start_game(ada, cleo)
    assert (is_known(client, "Ada"), is_known(client, "Willi")) == (True, False)
    change_club(secret, ada, secret.name, is_open=True, members_only=False)
    assert is_known(client, "Willi")


def test_a_member_can_choose_to_be_found(client, secret, ben):
    Player.objects.filter(pk=ben.pk).update(wants_indexing=True)

    assert is_known(client, "Ben")


def test_a_hidden_member_without_an_address_is_refused_like_nobody(secret, ben, cleo):
    def refusals(host, club, name):
        for attempt in (
            lambda: actions.challenge(host, [name], actions.Terms()),
            lambda: invite(club, host, Invitee(name)),
        ):
            with pytest.raises(Refused) as refusal:
                attempt()
            yield refusal.value.code, refusal.value.message.replace(name, "")

    club = found_club(cleo, "Other Club")

    assert list(refusals(cleo, club, "Willi")) == list(refusals(cleo, club, "Nemo"))
    assert next(refusals(ben, club, "Willi"))[0] == "no_address"


def test_ranks_run_over_pages_and_lead_to_ones_own(client, db, monkeypatch):
    monkeypatch.setattr(directory, "PLAYERS_A_PAGE", 2)
    players = field_of(5)
    for player, value, games in zip(players, (2000, 1500, 1700, 1500, 1400), (1, 30, 30, 30, 30), strict=True):
        rate(player, value, games)
    rate(players[4], 1800, rules="board")
    client.force_login(players[3])

    assert [ranks(client, page=page) for page in (1, 2, 3)] == [
        [(1, "P3"), (2, "P2")],
        [(2, "P4"), (4, "P5")],
        [(5, "P1")],
    ]
    assert 'page=2#board-own">Your rank: 2 of 5' in client.get("/ranking/").text
    assert ranks(client, rules="board") == [(1, "P5")]


@pytest.mark.parametrize("path", ["/players/", "/ranking/"])
def test_more_players_take_no_more_queries(client, ada, path, django_assert_num_queries):
    rate(ada, 1500)
    client.force_login(ada)
    with CaptureQueriesContext(connection) as few:
        client.get(path)
    count = len(few)
    for player in field_of(8):
        rate(player, 1600)

    with django_assert_num_queries(count):
        assert "P8" in client.get(path).text
