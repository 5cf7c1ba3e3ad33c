"""Whatever its players and its organiser do, a tournament that is then left alone ends."""

from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games import actions as game_actions
from games.jobs.sweep import sweep_clocks
from games.lib.errors import Refused
from tests.tournaments.crowd import crowd_of
from tests.tournaments.running import advanced, opened, running_games
from tournaments import actions
from tournaments.actions import stepping
from tournaments.models import Sitting

DAY = timedelta(days=1)
STEPS = 30
AT_ONCE = {"system": "round_robin", "table_size": 2, "all_at_once": True}
SOLO = {"system": "solo", "table_size": 1}


class Meddler:
    """Each public method is one thing that can happen. Most are refused most of the time, as they should be."""

    def __init__(self, chance, tournament, organiser, players, clock):
        self.chance, self.tournament, self.pk = chance, tournament, tournament.pk
        self.organiser, self.players, self.clock = organiser, players, clock

    def _anyone(self):
        return self.chance.choice(self.players)

    def enter(self):
        actions.enter(self.pk, self._anyone())

    def withdraw(self):
        actions.withdraw(self.pk, self._anyone())

    def bye(self):
        actions.ask_for_bye(self.pk, self._anyone(), self.chance.randint(1, 2))

    def disqualify(self):
        actions.disqualify(self.pk, self.organiser, self._anyone().username, "Because")

    def pause(self):
        actions.pause(self.pk, self.organiser, self.chance.randint(1, 4) * DAY, "Because")

    def extend(self):
        actions.extend(self.pk, self.organiser, self._anyone().username, DAY, "Because")

    def postpone(self):
        actions.postpone(self.pk, self.organiser, DAY, "Because")

    def close_entries(self):
        actions.close_entries(self.pk, self.organiser, "Because")

    def resume(self):
        actions.resume(self.pk, self.organiser, "Because")

    def swap(self):
        actions.swap(self.pk, self.organiser, self._anyone().username, self._anyone().username, "Because")

    def approve(self):
        actions.approve(self.pk, self.organiser)

    def result(self):
        games = running_games(self.tournament)
        for game in self.chance.sample(games, min(len(games), 1)):
            places = [self.chance.choice([None, 1, 2]) for _ in game.ordered_seats]
            actions.correct(self.pk, self.organiser, game.pk, places, "Because")

    def wait(self):
        self.clock.move_to(timezone.now() + DAY)


HAPPENINGS = {
    **{Meddler.enter: 5, Meddler.withdraw: 3, Meddler.bye: 5, Meddler.swap: 6, Meddler.result: 3, Meddler.wait: 2},
    **{Meddler.approve: 1, Meddler.pause: 1, Meddler.resume: 1, Meddler.extend: 1, Meddler.disqualify: 0.3},
    **{Meddler.postpone: 1, Meddler.close_entries: 0.5},
}


def check_seating(tournament):
    """Pairings in review seat exactly those who are in, and every table can be played."""
    for round_ in tournament.rounds.filter(state="review"):
        assert {sitting.entry for sitting in round_.sittings.all()} == set(
            tournament.entries.filter(is_withdrawn=False)
        )
        for number, table in enumerate(round_.tables.all(), 1):
            seats = sorted(table.sittings.values_list("seat", flat=True))
            assert (table.number, seats) == (number, list(range(len(seats))))
            assert 2 <= len(seats) <= tournament.table_size


@pytest.mark.parametrize(
    ("seed", "terms"),
    [
        *((seed, {}) for seed in range(5)),
        (10, AT_ONCE),
        (11, AT_ONCE | {"is_duplicate": True}),
        (12, AT_ONCE | {"system": "double_round_robin"}),
        (13, {"system": "double_round_robin", "table_size": 2, "rounds": 6}),
        (14, SOLO | {"rounds": 1}),
        (16, SOLO | {"rounds": 3}),
    ],
)
@pytest.mark.slow
def test_under_any_sequence(ada, seed, terms, time_machine, monkeypatch, caplog):
    monkeypatch.setattr(stepping.PAIRING_CHILD, "compute", lambda job: job())
    chance = Random(seed)
    players = crowd_of(chance.randint(3, 6))
    system, size = chance.choice([("swiss", 2), ("swiss", 2), ("swiss", 3), ("round_robin", 2)])
    plan = {"system": system, "table_size": size, "most_byes": 2, "days_per_round": 5}
    plan["last_entry_round"] = min(3, terms.get("rounds", 3))
    plan |= {"reviews_pairings": chance.random() < 0.8, "has_fixed_dates": chance.random() < 0.2}
    tournament = opened(ada, players[:3], starts_at=timezone.now() + DAY, starts_by_itself=True, **plan | terms)
    meddler = Meddler(chance, tournament, ada, players, time_machine)

    happenings = chance.choices(list(HAPPENINGS), list(HAPPENINGS.values()), k=STEPS)
    for happening in [Meddler.bye, Meddler.bye, Meddler.enter, Meddler.wait, *happenings]:
        with suppress(Refused):
            happening(meddler)
        if happening is Meddler.wait or chance.random() < 0.6:
            advanced(tournament)
        check_seating(tournament)

    for _ in range(12):
        for game in running_games(tournament):
            for seat in [seat for seat in game.ordered_seats if not seat.has_left][1:]:
                game_actions.resign(game.pk, seat.player)
        time_machine.move_to(timezone.now() + 7 * DAY)
        if tournament.format.is_self_paced:
            sweep_clocks(timezone.now(), heard_until=timezone.now())
        if (tournament := advanced(tournament)).is_over:
            break
    assert tournament.is_over
    assert not Sitting.objects.filter(outcome="pending").exists()
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
