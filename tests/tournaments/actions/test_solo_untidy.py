"""Solo duplicate when things go wrong, for members with special ways, and in a large field."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import actions as game_actions
from games.clocks.outages.models import Cause, Outage
from games.lib.errors import Refused
from games.notices import command_list
from games.players.accounts import add_player
from games.players.models import Player
from tests.mailing import answer, collect, kinds, only, sent
from tests.playing import fresh, play
from tests.tournaments.crowd import crowd_of
from tests.tournaments.running import acts, advanced
from tests.tournaments.solos import DAY, games_of, past_its_last_day, solo, swept
from tournaments import actions, pace
from tournaments.actions.friends import name_friend
from tournaments.clubs.actions import join
from tournaments.clubs.offline import add_offline_member

HOUR = timedelta(hours=1)


def test_a_move_after_the_last_day_is_refused_before_any_sweep(ada, time_machine):
    tournament = solo(ada, [ada])
    time_machine.move_to(tournament.last_moment + HOUR)
    with pytest.raises(Refused, match="ran out"):
        play(games_of(tournament, ada)[0])


@pytest.mark.slow
def test_nobody_wins_if_nobody_has_moved(client, ada, ben):
    tournament = past_its_last_day(solo(ada, [ada, ben]))
    assert [entry.rank for entry in tournament.entries.all()] == [None, None]
    assert "there is no winner" in client.get(tournament.get_absolute_url()).text


@pytest.mark.slow
def test_an_outage_across_the_last_day_closes_nothing_and_moves_it(ada, time_machine, settings):
    settings.GRACE_HOURS = 0
    tournament = solo(ada, [ada])
    was, (game,) = tournament.last_moment, games_of(tournament, ada)
    time_machine.move_to(was + DAY)
    Outage.objects.create(cause=Cause.SERVER, start=was - 2 * DAY, end=was + DAY)
    tournament = swept(tournament, timezone.now())
    assert (tournament.status, "outage" in acts(tournament)) == ("playing", True)
    assert play(game).deadline == tournament.last_moment >= was + 2 * DAY
    assert past_its_last_day(tournament).status == "finished"


def test_a_reader_of_the_digest_still_gets_the_next_hand_at_once(ada):
    solo(ada, [ada])
    turn = only(collect(), "turn")
    Player.objects.update(turn_mail=Player.TurnMail.DIGEST)
    assert only(answer(turn, turn.example), "turn").header("turn") == "2"


def test_withdrawing_and_coming_back_by_reply(ada):
    tournament = solo(ada, [ada])
    mails = collect()
    (confirmed,) = answer(only(mails, "round"), "withdraw")
    assert "keep your score" in " ".join(confirmed.text.split())
    swept(tournament, timezone.now() + 20 * DAY)
    assert kinds(sent()) == []
    assert only(answer(confirmed, "enter"), "turn").header("turn") == "1"


@pytest.mark.slow
def test_a_latecomer_is_sent_to_the_mail_with_the_hand_whose_link_offers_no_chat(ada, ben, client):
    solo(ada, [ada])
    collect()
    command_list.send(ben)
    listed = only(answer(only(collect(), "answer"), "tournaments"), "answer")

    mails = answer(listed, "enter")

    assert "You can play now" in only(mails, "answer").text
    page = client.get(re.search(r"/play/\S+", only(mails, "turn").text)[0]).text
    assert ("Log in to play on" in page, "for the chat" in page) == (True, False)


@pytest.mark.slow
def test_a_friend_types_for_a_late_entrant_and_can_then_never_enter(ada, ben):
    tournament = solo(ada, [ada])
    join(tournament.club, ben, quietly=True)
    willi = add_offline_member(tournament.club, ada, "Willi")
    actions.enter_member(tournament.pk, ada, "Willi")
    with pytest.raises(Refused, match="has entered"):
        name_friend(tournament.pk, ada, "Willi", "Ada")
    name_friend(tournament.pk, ada, "Willi", "Ben")
    sheet = only(collect(), "turn", ben)
    assert only(answer(sheet, sheet.example), "turn", ben).header("turn") == "2"
    assert fresh(games_of(tournament, willi)[0]).turn == 2
    with pytest.raises(Refused, match="go to their mailbox"):
        actions.enter(tournament.pk, ben)
    swept(tournament, timezone.now() + 10 * DAY)
    assert [mail.to for mail in sent() if mail.header("kind") == "reminder"] == [ada.email, ben.email]


def test_the_organiser_hears_of_a_late_entrant_who_shares_a_mailbox(ada, ben):
    tournament = solo(ada, [ben])
    collect()
    actions.enter(tournament.pk, add_player("Berta", ben.email, may_share=True))
    assert "share a mailbox" in only(collect(), "tournament", ada).text


@pytest.mark.slow
def test_a_move_and_a_finished_game_take_as_many_queries_in_a_larger_field(ada):
    def queries(tournament):
        first, second, *_rest = (games_of(tournament, player)[0] for player in crowd[:2])
        play(first)
        with CaptureQueriesContext(connection) as captured:
            game_actions.resign(play(second).pk, second.mover.player)
            actions.advance(tournament.pk, timezone.now())
        assert advanced(tournament).status == "playing"
        assert not [each for each in captured if "tournaments_entry" in each["sql"] and "UPDATE" in each["sql"]]
        return len(captured)

    crowd = crowd_of(12)
    assert queries(solo(ada, crowd[:2])) == queries(solo(ada, crowd))


@pytest.mark.parametrize(
    ("moment", "repeats", "following"),
    [
        ("2027-03-22T17:00", "week", "2027-03-29T16:00"),
        ("2027-01-31T17:00", "month", "2027-02-28T17:00"),
        ("2027-12-31T23:30", "month", "2028-01-31T23:30"),
        ("2027-12-15T17:00", "month", "2028-01-15T17:00"),
    ],
)
def test_a_series_keeps_the_clubs_hour(moment, repeats, following):
    def utc(text):
        return datetime.fromisoformat(text).replace(tzinfo=UTC)

    assert pace.next_time(utc(moment), repeats, "Europe/Berlin") == utc(following)
