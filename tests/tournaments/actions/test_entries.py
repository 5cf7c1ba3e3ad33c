from datetime import timedelta

import pytest
from django.utils import timezone

from games.lib.errors import Refused
from tests.mailing import answer, collect, only
from tests.tournaments.running import end_round, field_of, opened, points, running_games, started
from tournaments import actions


def test_enter_bye_and_withdraw_by_reply(ada):
    tournament = opened(ada)

    entered = only(answer(only(collect(), "invitation"), "Enter"), "answer")
    assert "You are in Spring Open" in entered.text
    assert "bye in round 2" in only(answer(entered, "bye 2"), "answer").text
    assert "no bye left" in only(answer(entered, "bye 1"), "refused").text
    assert "no byes in the last round" in only(answer(entered, "bye 3"), "refused").text
    assert "no round 9" in only(answer(entered, "bye 9"), "refused").text
    answer(entered, "withdraw")

    assert not tournament.entries.exists()


@pytest.mark.slow
def test_a_turn_mail_takes_tournament_commands_too(ada):
    tournament = started(ada, field_of(2), rounds=1)
    turn = only(collect(), "turn")

    assert "Tournament: Spring Open" in turn.text
    assert "No round has ended yet" in only(answer(turn, "standings"), "answer").text
    answer(turn, "withdraw")

    assert list(tournament.entries.values_list("is_withdrawn", flat=True)) == [True, False]
    assert len(running_games(tournament)) == 1


def test_the_cap_and_the_closing_date(ada, ben, cleo, time_machine):
    closes = timezone.now() + timedelta(days=3)
    tournament = opened(ada, [ada, ben, ben], most_entries=2, entries_close_at=closes)
    with pytest.raises(Refused, match="All 2 places"):
        actions.enter(tournament.pk, cleo)
    actions.withdraw(tournament.pk, ben)
    time_machine.move_to(closes + timedelta(hours=1))

    with pytest.raises(Refused, match="Entries closed"):
        actions.enter(tournament.pk, cleo)
    assert actions.enter(tournament.pk, cleo, received_at=closes).player == cleo


@pytest.mark.slow
def test_a_late_entry_begins_in_the_next_round_and_a_bye_is_half_a_point(ada, ben, cleo):
    players = field_of(6)
    tournament = started(ada, players)
    assert actions.enter(tournament.pk, ben).number == 7
    actions.ask_for_bye(tournament.pk, players[0], 2)
    with pytest.raises(Refused, match="already been paired"):
        actions.ask_for_bye(tournament.pk, players[1], 1)

    tournament = end_round(tournament)

    playing = {player for game in running_games(tournament) for player in game.people}
    assert playing == {ben, *players[1:]}
    assert (points(tournament)["P1"], points(tournament)["Ben"]) == (1.5, 0)
    with pytest.raises(Refused, match="too late"):
        actions.enter(tournament.pk, cleo)


def test_a_club_by_invitation_takes_no_stranger(ada, ben):
    tournament = opened(ada)
    tournament.club.is_open = False
    tournament.club.save()

    with pytest.raises(Refused) as refusal:
        actions.enter(tournament.pk, ben)
    assert refusal.value.status == 403
