import json

import pytest

from games.players.accounts import owner_of
from games.players.tokens import holder_of


def test_it_prints_a_token_for_an_account_with_a_verified_address(run, db):
    printed = json.loads(run("add_player", "Åse", "Ase@Example.org", "--json")[0])

    assert (printed["name"], printed["email"]) == ("Åse", "ase@example.org")
    assert holder_of(printed["token"]) == owner_of("ase@example.org") is not None


@pytest.mark.parametrize(
    ("name", "address", "cause"),
    [
        ("ADA", "new@example.org", "is taken"),
        ("Bot-x", "new@example.org", "reserved"),
        ("two words", "new@example.org", "one word"),
        ("New", "ADA@example.org", "belongs to another"),
        ("New", "nonsense", "not an e-mail address"),
    ],
)
def test_it_names_the_cause_of_a_refusal(run, ada, name, address, cause):
    printed, refusal = run("add_player", name, address, "--json")

    assert printed == ""
    assert cause in refusal
