import pytest

from games.players.accounts import player_named
from games.players.models import Player
from tests.forms import form_on


@pytest.fixture
def form(client, ada):
    client.force_login(ada)
    return form_on(client, "/settings/", "time_zone")


def test_one_save_takes_the_changes_of_both_panels(client, ada, form):
    client.post("/settings/", form | {"username": "Adele", "time_zone": "Europe/Oslo", "pauses_weekends": "on"})

    saved = player_named("adele")
    assert (saved, saved.time_zone, saved.pauses_weekends) == (ada, "Europe/Oslo", True)


def test_an_old_tab_undoes_nothing_that_was_changed_elsewhere(client, ada, form):
    Player.objects.update(time_zone="Europe/Berlin", pauses_weekends=True, wants_receipts=False, digest_hour=5)

    client.post("/settings/", form | {"display_name": "Ada L."})

    columns = ("display_name", "time_zone", "pauses_weekends", "wants_receipts", "digest_hour")
    assert Player.objects.values_list(*columns).get() == ("Ada L.", "Europe/Berlin", True, False, 5)


@pytest.mark.slow
def test_an_error_is_named_above_the_panels_and_nothing_typed_is_lost(client, ada, form):
    page = client.post("/settings/", form | {"display_name": "Ada L.", "quiet_from": "22"}).text

    above, below = page.split("About you")
    assert "Nothing was saved" in above and "Choose both ends" in above and 'href="#id_quiet_until"' in above
    assert 'value="Ada L."' in below
    assert Player.objects.get().display_name == ada.display_name
