"""The players and the club that all parts of the demo share."""

from dataclasses import dataclass
from random import Random

from games.players.accounts import add_player, player_named
from games.players.models import Player
from tournaments.clubs.actions import set_up_club
from tournaments.models import Club
from zatre_site.management.demo.playing import long_ago

NEWCOMER_ADDRESS = "ada@demo.example"
PASSWORD = "zatre-demo"
NAMES = {"Ada": "Ada Example", "Ben": "Ben Sample", "Cleo": "Cleo Muster", "Dag": "Dag Nordmann"}
MORE_NAMES = {"Eva": "Eva Beispiel", "Finn": "Finn Eksempel"}


@dataclass(frozen=True)
class Cast:
    players: list[Player]
    """Ada, Ben, Cleo, Dag, Eva and Finn. Ada is the newcomer, and organises the club."""
    club: Club
    chance: Random


def gather() -> Cast:
    (handle, name), *others = (NAMES | MORE_NAMES).items()
    with long_ago():
        ada = _account(handle, name)
        ada.set_password(PASSWORD)
        ada.save()
        return Cast([ada, *(extra(ada, *each) for each in others)], set_up_club(ada, "Demo Zatre Club"), Random(1))


def extra(newcomer: Player, handle: str, name: str) -> Player:
    """One more player. They share the newcomer's hashed password, because hashing is slow on purpose."""
    player = _account(handle, name)
    player.password = newcomer.password
    player.save()
    return player


def _account(handle: str, name: str) -> Player:
    player = add_player(f"{handle}-demo" if player_named(handle) else handle, f"{handle.lower()}@demo.example")
    player.display_name = name
    return player
