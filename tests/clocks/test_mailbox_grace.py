"""A mailbox that is out of reach for too short a time to be an outage."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.clocks.outages.grace import grace_until
from games.inbox.transport import fetching
from tests.live.waiting import free_port


class Enough(Exception):
    pass


@pytest.mark.django_db
@pytest.mark.parametrize(("seconds", "has_grace"), [(10, False), (80, True)])
def test_it_starts_the_grace_unless_it_is_a_hiccup(time_machine, monkeypatch, seconds, has_grace):
    time_machine.move_to(began := timezone.now(), tick=False)

    def sleep(pause):
        if timezone.now() - began > timedelta(seconds=seconds):
            raise Enough
        time_machine.shift(pause)

    monkeypatch.setattr(fetching, "time", SimpleNamespace(sleep=sleep))
    with pytest.raises(Enough):
        fetching.fetch_for_ever(fetching.Account("127.0.0.1", free_port(), "none", "zatre", "secret", "INBOX"))

    assert grace_until(timezone.now()) == (timezone.now() + timedelta(hours=8) if has_grace else None)
