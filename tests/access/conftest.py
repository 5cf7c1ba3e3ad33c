import pytest

from tests.access.world import build_world


@pytest.fixture
def world(db, settings, tmp_path):
    settings.RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    return build_world()
