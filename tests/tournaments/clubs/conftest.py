import pytest

from tournaments.clubs.actions import found_club
from tournaments.clubs.signals import member_joined


@pytest.fixture
def club(ada):
    """By invitation, and run by Ada."""
    return found_club(ada, "Oslo Zatre", is_open=False)


@pytest.fixture
def joined():
    """The names of those for whom the signal was sent."""
    names = []

    def note(player, **rest):
        names.append(player.username)

    member_joined.connect(note)
    yield names
    member_joined.disconnect(note)
