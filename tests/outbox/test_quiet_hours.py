from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.outbox.due import leaves_at
from games.outbox.holding import Wishes
from games.outbox.models import Mail
from games.outbox.notices import NOTICES, Role

HOUR = timedelta(hours=1)
NIGHT = datetime(2027, 5, 4, 23, tzinfo=UTC)
ASLEEP = Wishes(ZoneInfo("UTC"), quiet=(22, 7))


@pytest.mark.parametrize(
    ("role", "limit", "hours"),
    [(Role.NEWS, None, 8), (Role.ANSWER, None, 0), (Role.TURN, None, 0), (Role.TURN, 3, 3), (Role.TURN, 20, 8)],
)
def test_every_notice_waits_as_its_role_says(role, limit, hours):
    latest = limit and NIGHT + limit * HOUR
    names = [notice.name for notice in NOTICES.values() if notice.role == role]

    assert {leaves_at(Mail(notice=name), ASLEEP, NIGHT, latest) for name in names} == {NIGHT + hours * HOUR}
