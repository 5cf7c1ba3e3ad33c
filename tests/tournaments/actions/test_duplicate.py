import pytest

from games import actions as game_actions
from games.lib.errors import Forbidden
from games.notices import story
from games.visibility import may_see, published_record, sight
from tests.mailing import collect
from tests.playing import fresh, play, play_out
from tests.tournaments.running import advanced, compute_standings, end_round, field_of, points, running_games, started
from tournaments import actions
from tournaments.notices import log
from tournaments.scores import ledger


@pytest.mark.slow
def test_a_round_shares_one_deal_and_the_next_has_another(ada):
    tournament = started(ada, field_of(4), is_duplicate=True)
    first = running_games(tournament)
    second = running_games(end_round(tournament))

    assert first[0].deal == first[1].deal != second[0].deal == second[1].deal


@pytest.mark.slow
def test_nothing_is_revealed_until_the_rounds_last_game_ends(ada):
    tournament = started(ada, field_of(4), is_duplicate=True)
    early, late = running_games(tournament)
    actions.correct(tournament.pk, ada, early.pk, [1, 2], "Agreed")
    early = fresh(early)

    assert not any(may_see(early, outsider) for outsider in (None, ada, *late.people))
    assert sight(early, early.people[0]).seed is None
    assert not any(early.seed in mail.text for mail in collect())
    assert set(points(tournament).values()) == {0}
    assert "shown when the round ends" in log.sentence(tournament.log.last(), ledger.rounds_on_show(tournament))
    with pytest.raises(Forbidden):
        published_record(early)

    end_round(tournament)

    assert may_see(fresh(early), None)
    assert published_record(fresh(early))["seed"] == late.seed


def test_who_resigns_sees_no_card_that_is_laid_afterwards(ada):
    (game,) = running_games(started(ada, field_of(3), is_duplicate=True, table_size=3))
    game, leaver = play(game, 2), game.people[0]
    before = sight(game, leaver).layout
    game_actions.resign(game.pk, leaver)

    game = play(game, 5)

    seen = sight(game, leaver)
    assert (seen.layout, seen.hand) == (before, None)
    assert [entry.move.turn for entry in story.story(game, seen.turn) if entry.move] == [1, 2]


@pytest.mark.slow
def test_players_are_compared_with_those_who_held_the_same_cards(ada):
    tournament = started(ada, field_of(4), is_duplicate=True, rounds=1)
    one, other = running_games(tournament)
    one = play_out(one)
    game_actions.resign(other.pk, other.people[1])

    compared = {row.entrant.name: row.tiebreaks["DUP"] for row in compute_standings(advanced(tournament))}

    first, second = one.position.totals
    assert compared[one.ordered_seats[0].name] == (1 if first > second else 0 if first < second else 0.5)
    assert compared[one.ordered_seats[0].name] + compared[other.ordered_seats[0].name] == 1


@pytest.mark.slow
def test_board_tables_of_six_draw_from_the_same_bag(ada):
    tournament = started(ada, field_of(12), rules="board", is_duplicate=True, table_size=6, rounds=1)
    one, other = running_games(tournament)
    assert (len(one.ordered_seats), len(other.ordered_seats), one.deal["bag"]) == (6, 6, other.deal["bag"])

    one = play_out(one)
    assert not one.is_revealed
    other = play_out(other)

    tournament = advanced(tournament)
    compared = {row.entrant.name: row.tiebreaks["DUP"] for row in compute_standings(tournament)}
    assert tournament.is_over
    assert one.position.totals == other.position.totals
    assert list(compared.values()) == [0.5] * 12
