"""What pages and tie-breaks make of games that were not played out."""

from fractions import Fraction

import pytest
from django.urls import reverse

from games import actions as game_actions
from tests.mailing import collect
from tests.playing import fresh, play, play_out
from tests.tournaments.running import (
    advanced,
    compute_standings,
    field_of,
    opened,
    running_games,
    started,
    stored_standings,
)
from tournaments import actions, scores
from tournaments.entrants import Entrant, Outcome, Remark, Result
from tournaments.standings import standings, workings
from tournaments.standings.duplicate import MOST_LISTED


def field(*tables):
    """One round. Each table is its totals by seat, with a pair of total and remark for an odd result."""
    entrants = []
    for table in tables:
        numbers = range(len(entrants) + 1, len(entrants) + 1 + len(table))
        for seat, (number, given) in enumerate(zip(numbers, table, strict=True)):
            total, remark = given if isinstance(given, tuple) else (given, None)
            others = tuple(other for other in numbers if other != number)
            entrants.append(Entrant(number, "", (Result(Outcome.PLAYED, Fraction(1, 2), others, seat, total, remark),)))
    return entrants


def matchpoints(*tables):
    rows = sorted(standings(field(*tables), ["DUP"]), key=lambda row: row.entrant.number)
    return [row.tiebreaks["DUP"] for row in rows]


@pytest.mark.parametrize("remark", [Remark.RESIGNED, Remark.ON_TIME])
@pytest.mark.parametrize("total", [0, 205, 900])
def test_the_seat_of_someone_who_left_neither_helps_nor_harms_the_others(remark, total):
    assert matchpoints([(total, remark), 100, 90, 80], [150, 100, 90, 80]) == [0, 0.5, 0.5, 0.5, 1, 0.5, 0.5, 0.5]


def test_resigning_while_ahead_wins_no_matchpoint():
    assert matchpoints([(90, Remark.RESIGNED), 10], [100, 120]) == [0, 0, 1, 1]


def test_a_ruled_table_is_not_compared():
    assert matchpoints([(90, Remark.RULED), (10, Remark.RULED)], [1, 2], [2, 1]) == [0.25, 0.25, 0, 1, 1, 0]


def test_a_large_field_lists_the_closest_and_counts_everyone():
    (term,) = workings(field(*([total, 0] for total in range(40))), ["DUP"])[41]["DUP"].terms

    assert (term.tally.beaten, term.tally.level, term.tally.compared, term.value) == (20, 0, 39, Fraction(20, 39))
    assert [each.their_margin for each in term.tally.closest] == [*range(15, 20), *range(21, 26)]
    assert len(term.opponents) == MOST_LISTED


@pytest.mark.slow
def test_a_stand_ins_points_are_nobodys(client, ada):
    tournament = started(ada, field_of(8), is_duplicate=True, table_size=4, rounds=1)
    one, other = running_games(tournament)
    leaver, mate = one.people[:2]
    game_actions.resign(one.pk, leaver)
    play_out(fresh(one)), play_out(other)
    tournament = advanced(tournament)

    assert fresh(one).ordered_seats[0].total > 0
    assert stored_standings(tournament) == compute_standings(tournament)
    entry, standing = scores.line_of(tournament, leaver)
    assert (standing.tiebreaks["DUP"], standing.entrant.results[0].total) == (0, 0)
    number = scores.line_of(tournament, mate).entry.number
    page = client.get(reverse("tiebreak", args=[tournament.pk, number, "DUP"]))
    ((compared, own, theirs),) = page.context["terms"][0]["comparisons"]
    assert compared == other.people[1]
    assert f"margin {theirs}, against {own} for {mate.username}" in page.text
    assert "Resigned or ran out" in client.get(reverse("tiebreak", args=[tournament.pk, entry.number, "DUP"])).text


@pytest.mark.slow
def test_pages_and_the_spreadsheet_say_why_a_result_is_odd(client, ada):
    tournament = started(ada, field_of(6))
    resigned, ruled, late = running_games(tournament)
    game_actions.resign(resigned.pk, resigned.people[0])
    actions.correct(tournament.pk, ada, ruled.pk, [2, 1], "Agreed")
    late = play(late, 2)
    game_actions.resign(late.pk, late.people[0])
    late.events.update(kind="timed_out")
    tournament = advanced(tournament)

    paths = [reverse(name, args=[tournament.pk]) for name in ("crosstable", "print_tournament", "tournament_csv")]
    for path in paths:
        text = client.get(path).text
        counts = [text.count(words) for words in ("resigned", "opponent resigned", "ran out of time", "by a ruling")]
        assert counts == [2, 1, 2, 2], path
    text = client.get(reverse("tournament_round", args=[tournament.pk, 1])).text
    sentences = (f"{resigned.people[0]} resigned.", f"{late.people[0]} ran out of time.", "set by a ruling.")
    assert [text.count(sentence) for sentence in sentences] == [1, 1, 1]


@pytest.mark.parametrize(
    ("players", "size", "lonely"), [(2, 2, [2]), (3, 2, [2]), (5, 2, []), (8, 4, []), (7, 4, [4, 3]), (11, 4, [3])]
)
def test_the_start_warns_of_a_table_with_nobody_to_be_compared_with(client, ada, players, size, lonely):
    tournament = opened(ada, field_of(players), is_duplicate=True, table_size=size, rounds=1)
    client.force_login(ada)

    text = client.get(reverse("organise", args=[tournament.pk])).text

    assert [seats for seats in (4, 3, 2) if f"only one table of {seats}." in text] == lonely


@pytest.mark.slow
def test_a_tournament_without_a_game_has_no_winner_until_a_result_is_set(client, ada):
    tournament = started(ada, field_of(3), rounds=1)
    (game,) = running_games(tournament)
    collect()
    actions.correct(tournament.pk, ada, game.pk, [None, None], "Nobody came")
    tournament = advanced(tournament)

    def winners():
        return [entry.player for entry in client.get(tournament.club.get_absolute_url()).context["winners"]]

    assert (tournament.status, winners()) == ("finished", [])
    assert sum("there is no winner" in mail.text for mail in collect()) == 3
    assert "no winner" in client.get(tournament.get_absolute_url()).text

    actions.correct(tournament.pk, ada, game.pk, [1, 2], "They did")

    assert len(winners()) == 1
