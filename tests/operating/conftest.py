import pytest

from games.players.accounts import add_player


@pytest.fixture
def staff(db):
    player = add_player("Olga", "olga@example.org")
    player.is_staff = True
    player.save()
    return player


@pytest.fixture
def staff_client(client, staff):
    client.force_login(staff)
    return client
