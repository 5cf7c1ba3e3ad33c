from dataclasses import replace

import pytest

from games.lib.errors import Refused
from tests.tournaments.running import field_of, opened
from tournaments import actions, pairing
from tournaments.models import Tournament


@pytest.mark.parametrize("table_size", [2, 4])
def test_a_new_swiss_field_is_capped(ada, table_size):
    assert opened(ada, table_size=table_size).most_entries == 800
    assert opened(ada, table_size=table_size, most_entries=799).most_entries == 799
    with pytest.raises(Refused, match="up to 800 players, not 801"):
        opened(ada, table_size=table_size, most_entries=801)


def test_an_entry_over_the_limit_is_refused(ada, monkeypatch):
    monkeypatch.setattr(pairing, "MAX_SWISS_ENTRIES", 2)
    tournament = opened(ada, field_of(2))

    with pytest.raises(Refused, match="All 2 places are taken"):
        actions.enter(tournament.pk, ada)


def test_changing_the_system_to_swiss_applies_the_limit(ada):
    tournament = opened(ada, system="solo")
    assert tournament.most_entries == 2000

    actions.change_terms(tournament.pk, ada, actions.Plan("Spring Open", rounds=3))

    assert Tournament.objects.get().most_entries == 800


@pytest.mark.parametrize("stored_cap", [1000, 2000])
def test_a_tournament_opened_with_a_higher_cap_keeps_it_when_other_terms_change(ada, stored_cap):
    opened(ada)
    Tournament.objects.update(most_entries=stored_cap)
    tournament = Tournament.objects.get()

    actions.change_terms(tournament.pk, ada, replace(actions.Plan.of(tournament), name="Autumn Open"))

    assert Tournament.objects.values_list("name", "most_entries").get() == ("Autumn Open", stored_cap)
