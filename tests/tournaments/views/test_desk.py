from datetime import timedelta

import pytest

from games.lib.errors import Refused
from games.outbox.models import Mail
from games.players.tokens import issue_token
from tests.tournaments.evenings import names_at, type_round
from tests.tournaments.running import field_of, opened, points, started
from tournaments import actions
from tournaments.actions import calendar
from tournaments.clubs.actions import join

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def club_night(client, ada, count, **plan):
    evening, members = opened(ada, venue="table", **plan), field_of(count)
    for member in members:
        join(evening.club, member, quietly=True)
    client.force_login(ada)
    return evening, members


def pair(client, evening, number, present, **more):
    data = {"present": [player.pk for player in present], "pair": "", **more}
    return client.post(f"/tournaments/{evening.pk}/desk/{number}/pair/", data, follow=True)


def seated(evening, number):
    return set(evening.entries.filter(sittings__round__number=number).values_list("player__username", flat=True))


@pytest.mark.slow
def test_latecomers_and_leavers_change_between_rounds_without_mail(client, ada):
    evening, members = club_night(client, ada, 5, table_size=4, rounds=4)
    mails = Mail.objects.count()
    for number, present in enumerate([members[:3], members[1:], members], 1):
        assert pair(client, evening, number, present).status_code == 200
        assert seated(evening, number) == {player.username for player in present}
        assert "still waits for results" in pair(client, evening, number + 1, members).text
        for page in ("", "projector/", f"rounds/{number}/", f"rounds/{number}/slips/", f"rounds/{number}/sheets/"):
            assert present[0].username in client.get(f"/tournaments/{evening.pk}/{page}").text
        type_round(evening, ada)
    assert Mail.objects.count() == mails
    assert "All results are in" in client.post(f"/tournaments/{evening.pk}/desk/4/end/", follow=True).text
    assert evening.rounds.count() == 3


@pytest.mark.slow
def test_a_round_robin_is_paired_again_for_a_newcomer_until_a_result_is_in(client, ada):
    evening, members = club_night(client, ada, 3, system="round_robin")
    unpair = f"/tournaments/{evening.pk}/desk/1/unpair/"
    assert "Tick at least two" in pair(client, evening, 1, members[:1]).text
    pair(client, evening, 1, members)
    client.post(unpair)
    pair(client, evening, 1, members, newcomer="Willi Alt")
    assert len(seated(evening, 1)) == 4
    actions.enter_totals(evening.pk, ada, 1, 1, dict.fromkeys(names_at(evening, 1, 1), 99))
    assert "only until their first result" in client.post(unpair, follow=True).text


def test_real_tables_are_not_on_the_clock(ada):
    evening = started(ada, field_of(2), venue="table", rounds=1)
    assert evening.current_round == 1
    assert not calendar.on_the_clock().exists()
    with pytest.raises(Refused, match="no clocks"):
        actions.pause(evening.pk, ada, timedelta(days=1), "Tea")


@pytest.mark.slow
def test_over_the_api_the_last_result_pairs_the_next_round(client, ada):
    evening = started(ada, field_of(4), venue="table", rounds=2)
    options = {"content_type": "application/json", "headers": {"Authorization": f"Bearer {issue_token(ada, 'script')}"}}
    seen = []
    for number, table in [(1, 1), (1, 2), (2, 2), (2, 1)]:
        totals = dict(zip(names_at(evening, number, table), (130, 98), strict=True))
        body = {"round": number, "table": table, "totals": totals}
        state = client.post(f"/api/v1/tournaments/{evening.pk}/results", body, **options).json()
        assert state["rounds"][number - 1]["tables"][table - 1] == {
            "game": None,
            "players": [*totals],
            "totals": totals,
        }
        seen.append((state["round"], state["status"]))
    assert seen == [(1, "playing"), (2, "playing"), (2, "playing"), (2, "finished")]
    assert sorted(points(evening).values()) == [0, 1, 1, 2]
