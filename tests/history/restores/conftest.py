from datetime import timedelta

import pytest
from django.utils import timezone

from tests.inbox.conftest import smtp_port as smtp_port
from tests.mailing import collect
from zatre_site.backup.rewinding import rewind_site


@pytest.fixture
def rewind(db, monkeypatch):
    """What `restore` does once the rows are in. Returns the mail that follows."""
    # PostgreSQL does not roll a sequence back after the test.
    monkeypatch.setattr("zatre_site.backup.rewinding.skip_lost_ids", lambda gap: None)

    def after_restoring():
        collect()
        rewind_site(timezone.now() - timedelta(hours=5))
        return collect()

    return after_restoring
