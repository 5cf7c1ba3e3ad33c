import pytest

from tests.tournaments.matches.sides import side


@pytest.fixture
def home(db):
    return side("Home")


@pytest.fixture
def away(db):
    return side("Away")
