import re

import pytest

from games.outbox.delivery import deliver_due


@pytest.fixture
def mailed(db, mailoutbox):
    """Finds a pattern in the latest mail: by default, its link."""

    def find(pattern=r": (https?://\S+)"):
        deliver_due()
        return re.search(pattern, mailoutbox[-1].body)[1]

    return find
