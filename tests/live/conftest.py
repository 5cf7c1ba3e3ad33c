import pytest

from tests.live.services import Postgres, Redis


@pytest.fixture
def postgres():
    server = Postgres()
    server.start("-c fsync=off")
    yield server
    server.remove()


@pytest.fixture
def redis():
    server = Redis()
    server.start()
    yield server
    server.stop()
