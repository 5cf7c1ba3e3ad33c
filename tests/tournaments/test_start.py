"""What a start tells an organiser who does not press the button on the page."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.players.tokens import issue_token
from tests.mailing import collect
from tests.tournaments.running import acts, advanced, field_of, opened

WARNING = "With 5 players there is only one table of 2. It has nobody to be compared with"


def start_by_api(client, tournament, organiser):
    headers = {"Authorization": f"Bearer {issue_token(organiser, 'script')}"}
    return client.post(f"/api/v1/tournaments/{tournament.pk}/start", headers=headers).json()


def test_real_tables_are_paired_at_once(ada, client):
    state = start_by_api(client, opened(ada, field_of(4), venue="table"), ada)

    assert (state["round"], len(state["rounds"][0]["tables"])) == (1, 2)


@pytest.mark.parametrize("players, is_warned", [(5, True), (6, False)])
def test_the_api_warns_of_a_duplicate_table_with_nobody_to_be_compared_with(ada, client, players, is_warned):
    tournament = opened(ada, field_of(players), is_duplicate=True, table_size=3, rounds=1)

    assert (WARNING in start_by_api(client, tournament, ada)["warning"]) == is_warned
    assert ("uncompared" in acts(tournament)) == is_warned


def test_a_start_on_a_date_warns_by_mail(ada):
    date = timezone.now() + timedelta(days=1)
    plan = {"is_duplicate": True, "table_size": 3, "rounds": 1, "starts_at": date, "starts_by_itself": True}
    advanced(opened(ada, field_of(5), **plan), date)

    assert [mail.to for mail in collect() if WARNING in mail.text] == [ada.email]
