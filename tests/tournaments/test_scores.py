"""The stored standings are those that the sittings give, whatever has happened."""

from contextlib import suppress
from random import Random

import pytest
from django.core.management.sql import emit_post_migrate_signal

from games import actions as game_actions
from games.lib.errors import Refused
from games.models import Game
from games.players.models import Player
from games.privacy.deletion import delete_account
from tests.playing import play
from tests.tournaments.running import (
    advanced,
    compute_standings,
    end_round,
    field_of,
    opened,
    running_games,
    started,
    stored_standings,
)
from tournaments import actions, scores, standings
from tournaments.models import StandingRow
from tournaments.scores import ledger

pytestmark = pytest.mark.slow

LOCAL = [code for code, tiebreak in standings.TIEBREAKS.items() if tiebreak.is_local]
PLANS = {
    "swiss": {"tiebreaks": LOCAL},
    "tables of three": {"tiebreaks": LOCAL[::-1], "table_size": 3},
    "direct encounter": {"tiebreaks": ["WIN", "DE", "BH"], "reviews_pairings": True},
    "duplicate": {"is_duplicate": True},
    "round robin": {"system": "round_robin"},
    "round robin, local": {"system": "round_robin", "tiebreaks": ["SB", "ZA"]},
    "no tie-breaks": {"tiebreaks": []},
}


def check(tournament):
    tournament = ledger.find_tournament(tournament.pk)
    computed = compute_standings(tournament)
    assert stored_standings(tournament) == computed
    field = sorted((standing.entrant for standing in computed), key=lambda entrant: entrant.number)
    workings = standings.workings(field, tournament.tiebreaks, **ledger.shape_of(tournament))
    entries = tournament.entries.exclude(number=None).select_related("standing")
    assert {
        entry.number: {code: scores.working_of(entry, code) for code in tournament.tiebreaks} for entry in entries
    } == workings
    return computed


class Life:
    """The things that can happen to a tournament."""

    def __init__(self, chance, tournament, organiser, players):
        self.chance, self.tournament, self.organiser, self.players = chance, tournament, organiser, players

    def someone(self):
        return Player.objects.get(pk=self.chance.choice(self.players).pk)

    def result(self):
        if games := running_games(self.tournament):
            game = self.chance.choice(games)
            if self.chance.random() < 0.3:
                game = play(game, 3)
            for seat in self.chance.sample(game.ordered_seats, len(game.ordered_seats) - 1):
                game_actions.resign(game.pk, seat.player)

    def correction(self):
        if games := list(Game.objects.filter(tournament_table__round__tournament=self.tournament).order_by("pk")):
            game = self.chance.choice(games)
            scored = [self.chance.choice([None, 1, 1, 2, 2]) for _ in game.ordered_seats]
            places = [own and 1 + sum(other < own for other in scored if other) for own in scored]
            actions.correct(self.tournament.pk, self.organiser, game.pk, places, "Agreed")

    def entry(self):
        if (player := self.someone()).is_active:
            actions.enter(self.tournament.pk, player)

    def withdrawal(self):
        actions.withdraw(self.tournament.pk, self.someone())

    def bye(self):
        actions.ask_for_bye(self.tournament.pk, self.someone(), self.tournament.current_round + 1)

    def renaming(self):
        player = self.someone()
        player.username += "x"
        player.save()

    def deletion(self):
        delete_account(self.someone())

    def approval(self):
        actions.approve(self.tournament.pk, self.organiser)

    def step(self):
        self.tournament = advanced(self.tournament)


WEIGHTS = {"result": 14, "step": 12, "correction": 5, "entry": 5, "approval": 3, "bye": 2}
WEIGHTS |= {"withdrawal": 1, "renaming": 1, "deletion": 0.5}


@pytest.mark.parametrize("plan", PLANS)
def test_stored_equals_recomputed_after_every_event(ada, plan):
    chance, players = Random(plan), field_of(10)
    size = 5 if "round robin" in plan else 7
    terms = {"rounds": 5} if "round robin" in plan else {"rounds": 4, "last_entry_round": 3}
    tournament = opened(ada, players[:size], **PLANS[plan], **terms)
    actions.start(tournament.pk, ada)
    life, seen = Life(chance, tournament, ada, players), [check(tournament)]

    for event in chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=200):
        if len({repr(table) for table in seen}) > 8 and len(seen) > 40 and life.tournament.current_round >= 3:
            break
        with suppress(Refused):
            getattr(life, event)()
        seen.append(check(tournament))
    with suppress(Refused):
        actions.cancel(tournament.pk, ada, "Enough")
    check(tournament)
    check(advanced(tournament))

    assert life.tournament.current_round >= 3
    assert len({repr(table) for table in seen}) >= 6


def test_a_tournament_that_ends_early_is_over_for_the_direct_encounter(ada):
    players = field_of(4)
    tournament = started(ada, players, system="round_robin")
    for player in players[1:]:
        actions.withdraw(tournament.pk, player)

    assert end_round(tournament).is_over
    check(tournament)


def test_a_readers_own_line_has_the_rank_of_the_table(ada):
    players = field_of(7)
    tournament = end_round(started(ada, players))

    own = {player.username: scores.line_of(tournament, player).standing for player in players}

    assert own == {standing.entrant.name: standing for standing in check(tournament)}
    assert scores.line_of(tournament, ada) is None


@pytest.mark.parametrize("code", LOCAL)
def test_a_local_tiebreak_needs_only_a_players_opponents(ada, code):
    tournament = end_round(end_round(started(ada, field_of(9))))
    field = ledger.entrants(tournament, 3)
    whole = standings.workings(field, [code])

    for entrant in field:
        near = {entrant.number, *(number for result in entrant.results for number in result.opponents)}
        part = [other for other in field if other.number in near]
        assert standings.workings(part, [code], only=[entrant.number]) == {entrant.number: whole[entrant.number]}


def test_migrate_stores_the_standings_that_the_first_release_lacks(ada):
    players = field_of(5)
    tournaments = [end_round(started(ada, players, rounds=rounds)) for rounds in (1, 3)]
    waiting = opened(ada, players)
    before = [check(tournament) for tournament in tournaments]
    StandingRow.objects.all().delete()

    emit_post_migrate_signal(verbosity=0, interactive=False, db="default", plan=[])

    assert [check(tournament) for tournament in tournaments] == before
    assert check(waiting) == []
