from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from games.lib.errors import Refused
from games.models import Game
from games.outbox.models import Mail
from tests.tournaments.evenings import names_at, type_round
from tests.tournaments.running import acts, advanced, field_of, points, started
from tournaments import actions
from tournaments.notices import log

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


@pytest.fixture
def evening(ada):
    return started(ada, field_of(5), venue="table", table_size=3, rounds=2)


def test_a_round_at_real_tables_has_no_games_and_no_mail_and_waits_for_its_organiser(evening, ada):
    mails = Mail.objects.count()
    type_round(evening, ada)
    later = advanced(evening, timezone.now() + timedelta(days=400))
    assert (later.status, later.current_round, later.due_at) == ("playing", 1, None)
    assert not Game.objects.exists()
    assert Mail.objects.count() == mails
    assert not Mail.objects.filter(notice="round").exists()


@pytest.mark.parametrize(
    ("totals", "expected"),
    [((90, 130, 0), "1/2 1 0"), ((90, 90, 10), "3/4 3/4 0"), ((None, 5, 7), "0 1/2 1"), ((None, 0, None), "0 1 0")],
)
def test_totals_give_places_and_points(evening, ada, totals, expected):
    names = names_at(evening, 1, 1)
    actions.enter_totals(evening.pk, ada, 1, 1, dict(zip(names, totals, strict=True)))
    assert [points(evening)[name] for name in names] == list(map(Fraction, expected.split()))


def test_a_correction_is_logged_and_a_repeat_is_not(evening, ada):
    one, other = names_at(evening, 1, 2)
    for totals in ({one: 13, other: 98}, {one.lower(): 13, other: 98}, {other: 98, one: 130}):
        actions.enter_totals(evening.pk, ada, 1, 2, totals)
    assert acts(evening).count("retyped") == 1
    assert "13 : 98 → 130 : 98" in log.sentence(evening.log.last(), 1)
    assert (points(evening)[one], points(evening)[other]) == (1, 0)


def test_after_the_end_only_a_correction_that_changes_a_rank_is_mailed(ada):
    evening = started(ada, field_of(2), venue="table", rounds=1)
    told = []
    for total in (10, 20, 200):
        actions.enter_totals(evening.pk, ada, 1, 1, {"P1": 100, "P2": total})
        told.append(Mail.objects.filter(notice="tournament_news").count())
    assert told == [0, 0, 2]
    assert evening.entries.get(rank=1).player.username == "P2"


def test_what_does_not_fit_the_table_is_refused(evening, ada, ben):
    one, other = names_at(evening, 1, 2)
    for code, arguments in [
        ("not_an_organiser", (ben, 1, 2, {one: 1, other: 2})),
        ("no_such_round", (ada, 2, 2, {one: 1, other: 2})),
        ("no_such_table", (ada, 1, 3, {one: 1, other: 2})),
        ("wrong_players", (ada, 1, 2, {one: 1})),
        ("wrong_players", (ada, 1, 2, {one: 1, "Ben": 2})),
        ("wrong_players", (ada, 1, 2, {one: 1, one.lower(): 3, other: 2})),
        ("bad_totals", (ada, 1, 2, {one: -1, other: 2})),
        ("bad_totals", (ada, 1, 2, {one: 10**20, other: 2})),
    ]:
        with pytest.raises(Refused) as refusal:
            actions.enter_totals(evening.pk, *arguments)
        assert refusal.value.code == code
    assert not any(points(evening).values())


def test_a_game_by_post_takes_no_totals(ada):
    tournament = started(ada, field_of(2), rounds=1)
    with pytest.raises(Refused, match="played by post"):
        actions.enter_totals(tournament.pk, ada, 1, 1, {"P1": 1, "P2": 2})
