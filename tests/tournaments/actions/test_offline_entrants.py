"""An organiser steps in for an entrant without an address as for any other."""

from datetime import timedelta

import pytest

from tests.tournaments.running import advanced, field_of, opened, running_games
from tournaments import actions
from tournaments.clubs.offline import add_offline_member


def with_willi(organiser, **plan):
    tournament = opened(organiser, field_of(3), rounds=2, **plan)
    add_offline_member(tournament.club, organiser, "Willi Alt")
    actions.enter_member(tournament.pk, organiser, "WilliAlt")
    actions.start(tournament.pk, organiser)
    return advanced(tournament)


@pytest.mark.parametrize("venue", ["post", "table"])
def test_they_can_be_withdrawn(ada, venue):
    tournament = with_willi(ada, venue=venue)
    actions.remove(tournament.pk, ada, "WilliAlt", "Ill")

    assert tournament.entries.get(is_withdrawn=True).player.username == "WilliAlt"


def test_they_can_be_given_more_time(ada):
    def his_seat():
        return next(seat for game in running_games(tournament) for seat in game.ordered_seats if seat.player.is_offline)

    tournament = with_willi(ada)
    before = his_seat().bank
    actions.extend(tournament.pk, ada, "WilliAlt", timedelta(days=1), "His friend is away")

    assert his_seat().bank == before + timedelta(days=1)


def test_they_can_be_swapped(ada):
    def tables():
        return dict(tournament.rounds.first().sittings.values_list("entry__player__username", "table__number"))

    tournament = with_willi(ada, reviews_pairings=True)
    other, table = next((name, table) for name, table in tables().items() if table != tables()["WilliAlt"])
    actions.swap(tournament.pk, ada, "WilliAlt", other, "Neighbours")

    assert tables()["WilliAlt"] == table
