from datetime import timedelta

import pytest
from django.utils import timezone

from tests.mailing import collect
from tests.tournaments.running import acts, advanced, field_of, opened, running_games, started
from tournaments import actions
from tournaments.models import Table

DAY = timedelta(days=1)


def tables():
    by_seat = [table.sittings.order_by("seat") for table in Table.objects.all()]
    return [" ".join(sittings.values_list("entry__player__username", flat=True)) for sittings in by_seat]


@pytest.mark.parametrize(("count", "size"), [(6, 2), (7, 2), (9, 3)])
@pytest.mark.slow
def test_a_withdrawal_leaves_the_swap_standing(ada, count, size):
    players = {player.username: player for player in field_of(count)}
    tournament = started(ada, players.values(), reviews_pairings=True, table_size=size)
    one, other, leaver = (table.split()[0] for table in tables())
    actions.swap(tournament.pk, ada, one, other, "They are a couple")
    swapped = tables()[:2]

    actions.withdraw(tournament.pk, players[leaver])
    advanced(tournament)

    assert tables()[:2] == swapped
    assert (leaver in " ".join(tables()), tournament.rounds.get(number=1).sittings.count()) == (False, count - 1)
    assert any("The swaps stand" in mail.text for mail in collect() if mail.to == ada.email)


def test_swaps_that_cannot_stand_leave_the_log_and_the_organiser_is_told(ada):
    players = field_of(3)
    tournament = started(ada, players, rounds=1, reviews_pairings=True)
    actions.swap(tournament.pk, ada, "P1", "P3", "Why not")
    for player in players[:2]:
        actions.withdraw(tournament.pk, player)

    assert "swapped" not in acts(tournament)
    assert any("without the swaps" in mail.text for mail in collect() if mail.to == ada.email)


@pytest.mark.parametrize("has_swapped", [False, True])
def test_whoever_enters_during_the_review_plays_that_round(ada, ben, has_swapped):
    tournament = started(ada, field_of(5), reviews_pairings=True)
    if has_swapped:
        actions.swap(tournament.pk, ada, "P1", "P2", "Why not")

    actions.enter(tournament.pk, ben)
    advanced(tournament)
    actions.approve(tournament.pk, ada)

    assert sum(ben in game.people for game in running_games(tournament)) == 1
    assert (len(tables()), "swapped" in acts(tournament)) == (3, has_swapped)


def test_coming_back_is_logged_and_paired(ada):
    players = field_of(4)
    tournament = started(ada, players, reviews_pairings=True)
    before = tables()
    for action in (actions.withdraw, actions.enter):
        action(tournament.pk, players[0])
        advanced(tournament)

    assert (acts(tournament)[-2:], tables()) == (["withdrew", "came_back"], before)


@pytest.mark.parametrize("resumes", [False, True])
def test_an_approval_during_a_pause_starts_the_round_at_its_end(ada, resumes):
    tournament = started(ada, field_of(4), reviews_pairings=True)
    actions.pause(tournament.pk, ada, 5 * DAY, "Holidays")
    actions.approve(tournament.pk, ada)
    assert advanced(tournament).current_round == 0

    if resumes:
        actions.resume(tournament.pk, ada, "Back early")
    assert advanced(tournament, timezone.now() + (0 if resumes else 5) * DAY).current_round == 1


@pytest.mark.parametrize("approves", [False, True])
def test_a_round_with_no_table_ends(ada, approves):
    players = field_of(3)
    tournament = opened(ada, players, reviews_pairings=True)
    for player in players[:2]:
        actions.ask_for_bye(tournament.pk, player, 1)
    actions.start(tournament.pk, ada)
    advanced(tournament)

    if approves:
        actions.approve(tournament.pk, ada)
    advanced(tournament, timezone.now() + (0 if approves else 2) * DAY)

    assert list(tournament.rounds.values_list("state", flat=True)) == ["ended", "review", "planned"]
