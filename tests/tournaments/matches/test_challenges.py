from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.lib.errors import Conflict, TooOften
from games.privacy.deletion import delete_account
from tests.mailing import collect, kinds, only
from tests.tournaments.matches.sides import again, api, browser_of, challenged, resign, started
from tournaments.clubs.actions import join, leave
from tournaments.matches import challenges, line_ups
from tournaments.matches.models import Match, Nomination
from tournaments.models import Membership

TERMS = {"home": "home-club", "away": "away-club", "rules": "card", "boards": 3}


@pytest.mark.slow
def test_a_match_over_the_api(home, away):
    made = api(home.organiser, "post", "/matches", TERMS | {"length": "short"})
    path, members = f"/matches/{made.json()['id']}", Membership.objects.count()
    assert (made.status_code, made.json()["status"], made.json()["tables"]) == (201, "waiting", [])
    api(away.organiser, "post", f"{path}/line-up", {"club": "away-club", "players": ["A3", "a1", "A2"]})
    line_up = {"club": "home-club", "players": ["H1", "H2", "H3"]}

    state = api(home.organiser, "post", f"{path}/line-up", line_up).json()

    assert [table["players"] for table in state["tables"]] == [["H1", "A3"], ["A1", "H2"], ["H3", "A2"]]
    assert (state["status"], Membership.objects.count()) == ("playing", members)
    assert api(home.organiser, "post", f"{path}/line-up", line_up).json() == state
    assert api(home.organiser, "post", f"{path}/line-up", line_up | {"players": ["H4"] * 3}).status_code == 409
    match = Match.objects.get()
    assert match.tournament.options["length"] == "short"
    resign(match, away.members[0])
    assert api(away.members[3], "get", path).json()["score"] == {"home-club": 1, "away-club": 0}
    resign(match, home.members[0], away.members[1])
    state = api(away.members[3], "get", path).json()
    assert (state["status"], state["score"]) == ("finished", {"home-club": 2, "away-club": 1})


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"boards": 0}, 422),
        ({"boards": 51}, 422),
        ({"duplicate": True}, 422),
        ({"duplicate": True, "boards": 2, "rules": "board"}, 422),
        ({"away": "home-club"}, 422),
        ({"away": "nowhere"}, 404),
        ({"home": "away-club", "away": "home-club"}, 403),
        ({"venue": "moon"}, 422),
        ({"length": "tiny"}, 422),
    ],
)
def test_a_bad_challenge_is_refused(home, away, change, status):
    assert api(home.organiser, "post", "/matches", TERMS | change).status_code == status
    assert not Match.objects.exists()


def test_a_match_is_no_system_for_a_tournament(home):
    plan = {"club": "home-club", "name": "Cup", "rules": "card", "rounds": 1, "system": "club_match"}
    assert api(home.organiser, "post", "/tournaments", plan).json()["code"] == "bad_plan"


@pytest.mark.slow
def test_a_bad_line_up_is_refused_and_the_last_one_stands(home, away):
    both = join(away.club, home.members[0])
    match = away.line_up(challenged(home, away), ["A1", both.username])

    def refusal(organiser, club, *players):
        return api(organiser, "post", f"/matches/{match.pk}/line-up", {"club": club, "players": players}).json()["code"]

    assert refusal(away.organiser, "away-club", "A1") == "wrong_count"
    assert refusal(away.organiser, "away-club", "A1", "a1") == "named_twice"
    assert refusal(away.organiser, "away-club", "A1", "H2") == "not_a_member"
    assert refusal(away.organiser, "other-club", "A1", "A2") == "not_in_match"
    assert refusal(home.organiser, "away-club", "A1", "A2") == "not_an_organiser"
    assert refusal(away.members[0], "away-club", "A1", "A2") == "not_an_organiser"
    assert refusal(home.organiser, "home-club", "H1", "H2") == "plays_for_both"
    assert (again(match).status, match.line_up(away.club)) == ("waiting", [away.members[0], both])


def test_a_line_up_is_seen_only_by_its_own_organisers_until_both_are_in(home, away):
    join(home.club, away.organiser)
    match = home.line_up(challenged(home, away), ["H4", "H3"])

    assert api(home.organiser, "get", f"/matches/{match.pk}").json()["line_ups"] == {"home-club": ["H4", "H3"]}
    for viewer in (away.organiser, away.members[0], home.members[0]):
        assert '"H4"' not in api(viewer, "get", f"/matches/{match.pk}").text
        assert '"H4"' not in browser_of(viewer).get(match.get_absolute_url()).text
    assert not [mail for mail in collect() if "H4" in mail.text]


def test_a_challenge_lapses_after_14_days_with_one_reminder(home, away):
    match = home.line_up(challenged(home, away))
    collect()
    for days in (9, 11, 13.9):
        challenges.lapse_due(timezone.now() + timedelta(days=days))
    assert kinds(collect()) == [("away", "invitation")]
    with pytest.raises(Conflict, match="no longer open"):
        line_ups.name_line_up(match.pk, away.organiser, "away-club", ["A1", "A2"], match.lapses_at)

    call_command("sweep", "--at", (timezone.now() + timedelta(days=14)).isoformat())

    assert (again(match).status, Nomination.objects.count()) == ("cancelled", 0)
    assert ["has lapsed" in mail.text for mail in collect()] == [True, True]


def test_it_is_withdrawn_or_declined_only_before_the_start(home, away):
    first, second, third = challenged(home, away), challenged(home, away), started(home, away)
    for _twice in range(2):
        api(home.organiser, "post", f"/matches/{first.pk}/call-off", {"club": "home-club"})
        browser_of(away.organiser).post(f"/matches/{second.pk}/call-off/", {"club": "away-club"})
    late = api(away.organiser, "post", f"/matches/{third.pk}/call-off", {"club": "away-club"})
    assert ([again(each).refusal for each in (first, second, third)], late.status_code) == (
        ["withdrawn", "declined", ""],
        409,
    )


def test_only_their_own_organisers_are_told_who_is_away(home, away):
    home.members[0].vacations.create(start=timezone.now(), end=timezone.now() + timedelta(days=9))
    match = challenged(home, away)
    assert [mail.to for mail in collect() if "H1, away from" in mail.text] == [home.organiser.email]
    pages = [browser_of(each.organiser).get(match.get_absolute_url()).text for each in (home, away)]
    assert ["H1, away from" in page for page in pages] == [True, False]


def test_challenges_are_limited(home, away):
    for _ in range(challenges.CHALLENGES_TO_ONE.most):
        challenged(home, away)
    with pytest.raises(TooOften):
        challenged(home, away)


@pytest.mark.parametrize("goes", ["leaves", "is deleted"])
def test_a_line_up_that_has_lost_a_member_is_asked_for_again(home, away, goes):
    match = home.line_up(challenged(home, away))
    collect()
    if goes == "leaves":
        leave(home.club, home.members[1])
    else:
        delete_account(home.members[1])
        line_ups.drop_stale_line_ups(timezone.now())

    assert away.line_up(match).status == "waiting"
    assert "has left the club" in only(collect(), "invitation", home.organiser).text
    assert home.line_up(match, ["H1", "H3"]).status == "playing"


@pytest.mark.slow
def test_from_the_clubs_page_to_the_start(home, away):
    first, second = browser_of(home.organiser), browser_of(away.organiser)
    assert "/clubs/home-club/matches/new/?away=away-club" in first.get("/clubs/away-club/").text
    form = {"away": "away-club", "boards": 3, "venue": "post", "is_duplicate": "on"}
    assert "even number of boards" in first.post("/clubs/home-club/matches/new/", form).text
    page = first.post("/clubs/home-club/matches/new/", form | {"boards": 2}).url

    twice = first.post(f"{page}line-up/", {"club": "home-club", "board_1": "H2", "board_2": "H2"})
    assert (twice.status_code, "only one board" in twice.text, twice.text.count('"H2" selected')) == (422, True, 2)
    first.post(f"{page}line-up/", {"club": "home-club", "board_1": "H2", "board_2": "H1"})
    shown = second.post(f"{page}line-up/", {"club": "away-club", "board_1": "A1", "board_2": "A2"}, follow=True).text

    assert all(words in shown for words in ("Boards 1 and 2", "rests on trust", "0 : 0"))
    assert [browser_of(None).get(f"/clubs/{slug}-club/").text.count(page) for slug in ("home", "away")] == [1, 1]
