"""One mail opens all of a player's games."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.jobs.sweep import sweep_all
from games.notices import bundles
from games.outbox.models import Mail
from games.players.models import Player
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh
from tests.tournaments.running import advanced, field_of, opened, points, running_games
from tournaments import actions
from tournaments.actions.entries import enter_member
from tournaments.actions.friends import name_friend
from tournaments.clubs.offline import add_offline_member

HOUR = timedelta(hours=1)


def begin(organiser, players, prepare=lambda tournament: None, **plan):
    tournament = opened(organiser, players, system="round_robin", all_at_once=True, **plan)
    prepare(tournament)
    collect()
    actions.start(tournament.pk, organiser)
    return advanced(tournament)


def examples(mail):
    return re.findall(r"\b(?:game|partie|spiel) \d+: .+", mail.text, re.IGNORECASE)


@pytest.mark.parametrize("rules", ["card", "board"])
@pytest.mark.slow
def test_ten_players_get_one_mail_each_which_holds_every_game_that_they_start(ada, rules):
    players = field_of(10)
    begin(ada, players, rules=rules)
    mails = collect()
    assert kinds(mails) == sorted((player.username.lower(), "round") for player in players)
    assert len({line.partition(":")[0] for mail in mails for line in examples(mail)}) == 45


@pytest.mark.slow
def test_every_game_is_begun_by_answering_it(ada):
    players = field_of(4)
    tournament = begin(ada, players)
    for mail in collect():
        answer(mail, "\n".join(examples(mail)))
    assert [game.turn for game in running_games(tournament)] == [2] * 6


@pytest.mark.slow
def test_it_names_every_opponent_and_is_notice_of_its_turns(ada, time_machine):
    players = field_of(4)
    tournament = begin(ada, players)
    deadlines = [game.deadline for game in running_games(tournament)]
    mail = only(collect(), "round", players[0])
    assert all(name in mail.text for name in ("P2", "P3", "P4", "Last day"))
    assert not Mail.objects.filter(state="waiting").exists()

    time_machine.move_to(max(deadlines) + HOUR)
    sweep_all(timezone.now())
    assert (advanced(tournament).status, set(points(tournament).values())) == ("finished", {0})


@pytest.mark.slow
def test_a_move_without_its_game_is_explained_and_can_be_sent_again(ada):
    players = field_of(5)
    tournament = begin(ada, players)
    mail = only(collect(), "round", players[0])
    line = examples(mail)[0]
    (refusal,) = answer(mail, line.partition(": ")[2])
    assert "Name the game before each move" in refusal.text
    answer(refusal, line)
    assert sum(game.turn == 2 for game in running_games(tournament)) == 1


@pytest.mark.slow
def test_a_turn_that_finds_no_room_comes_in_its_own_mail(ada, monkeypatch):
    monkeypatch.setattr(bundles, "ROOM_FOR_GAMES", 1)
    players = field_of(5)
    begin(ada, players)
    mails = collect()
    opening, turn = only(mails, "round", players[0]), only(mails, "turn", players[0])
    (line,) = examples(opening)
    assert "mails of their own" in opening.text
    assert not line.startswith(f"game {turn.header('game')}:")


def test_if_it_is_never_sent_the_turn_mails_are(ada):
    players = field_of(3)
    begin(ada, players)
    Mail.objects.filter(notice="games_begin").delete()
    assert collect() == []
    assert len(collect(timezone.now() + 37 * HOUR)) == 3


def test_a_clock_waits_while_it_cannot_be_sent(ada, time_machine):
    tournament = begin(ada, field_of(2))
    (game,) = running_games(tournament)
    time_machine.move_to(timezone.now() + 10 * HOUR)
    collect()
    assert abs(fresh(game).deadline - game.deadline - 10 * HOUR) < timedelta(minutes=1)


@pytest.mark.slow
def test_whoever_starts_no_game_can_say_ready(ada):
    players = field_of(2)
    tournament = begin(ada, players)
    mail = only(collect(), "round", players[1])
    assert "ready" in mail.text
    answer(mail, "ready")
    sweep_all(running_games(tournament)[0].deadline)
    assert points(tournament) == {"P1": 0, "P2": 1}


@pytest.mark.slow
def test_it_is_answered_in_german(ada):
    players = field_of(3)
    Player.objects.update(language="de")
    tournament = begin(ada, players)
    mail = only(collect(), "round", players[0])
    answer(mail, examples(mail)[0] + "\n\nViele Grüße")
    assert sorted(game.turn for game in running_games(tournament)) == [1, 1, 2]


@pytest.mark.slow
def test_a_friend_gets_a_sheet_for_each_game_that_the_entrant_starts(ada):
    def with_willi(tournament):
        add_offline_member(tournament.club, ada, "Willi")
        enter_member(tournament.pk, ada, "Willi")
        name_friend(tournament.pk, ada, "Willi", ada.username)

    tournament = begin(ada, field_of(4), with_willi)
    sheets = [mail for mail in collect() if mail.to == ada.email]
    assert [sheet.header("kind") for sheet in sheets] == ["turn", "turn"]
    for sheet in sheets:
        answer(sheet, sheet.example)
    assert sum(game.turn == 2 for game in running_games(tournament)) == 2


@pytest.mark.slow
def test_cancelling_sends_one_mail_each_also_to_whoever_has_withdrawn(ada):
    players = field_of(4)
    tournament = begin(ada, players)
    actions.withdraw(tournament.pk, players[0])
    collect()

    actions.cancel(tournament.pk, ada, "The wrong game")

    mails = collect()
    assert kinds(mails) == sorted((player.username.lower(), "tournament") for player in players)
    assert all("still running are void" in mail.text for mail in mails)
    assert not running_games(tournament)
