import pytest
from django.core.management import call_command


@pytest.fixture(autouse=True)
def short_ids_afterwards(transactional_db):
    """The usual flush between tests leaves the counters where a restore has put them."""
    yield
    call_command("flush", interactive=False, verbosity=0)
