"""A tournament's report file, read back."""

import json

import pytest
from django.utils import timezone

from games.players.models import Player
from tests.tournaments.running import field_of, started
from tests.tournaments.test_trf_commands import run
from tournaments import actions
from tournaments.files.trf import read_trf
from tournaments.models import Club
from tournaments.scores import ledger


def test_a_round_robin_gives_the_same_ranks_and_the_names(ada, tmp_path):
    players = field_of(3)
    Player.objects.filter(pk=players[0].pk).update(display_name="Åse Berg")
    tournament = started(ada, players, system="round_robin", venue="table")
    # Each beats the next, so that only the Zatre points tell them apart.
    for number in (1, 2, 3):
        seated = tournament.rounds.get(number=number).tables.get().sittings.all()
        one, other = sorted(int(each.entry.player.username[1]) for each in seated)
        winner, loser = (one, other) if other == one + 1 else (other, one)
        totals = {f"P{winner}": 100 + 10 * winner, f"P{loser}": 50}
        actions.enter_totals(tournament.pk, ada, number, 1, totals, pair_next=True)
        actions.advance_due(timezone.now())
    (file := tmp_path / "report.trf").write_bytes(ledger.report(ledger.find_tournament(tournament.pk)).encode())

    read = json.loads(run("standings", file, "--json"))["standings"]
    assert [(row["name"], row["rank"]) for row in read] == [("P3", 1), ("P2", 2), ("Åse Berg", 3)]
    assert read_trf(file.read_bytes()).is_round_robin
    assert read_trf(file.read_bytes()).stated_ranks == dict(tournament.entries.values_list("number", "rank"))


@pytest.mark.parametrize("file", ["report.trf", "standings.csv"])
def test_a_closed_club_gives_its_names_to_members_only(client, ada, file):
    tournament = started(ada, field_of(4))
    Club.objects.update(is_members_only=True)

    assert client.get(f"/tournaments/{tournament.pk}/{file}").status_code == 404
    client.force_login(ada)
    assert "P1" in client.get(f"/tournaments/{tournament.pk}/{file}").text
