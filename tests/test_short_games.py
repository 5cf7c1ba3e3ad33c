"""Short games, wherever a game can be set up, played or looked up."""

import json
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from games import actions
from games.bots import strong
from games.engine.board.rules import BoardRules
from games.engine.card.rules import CardRules
from games.engine.record import NO_DEAL, Record, read_record, record_from, write_record
from games.engine.refusals import BadRecord, RefusedMove
from games.engine.replay import deal_matches_seed, replay
from games.history.archive.imports import import_record
from games.history.reviews.analysis import account, analyse
from games.inbox.parsing import Command, read_reply
from games.models import Game
from tests.engine.test_vectors import VECTORS
from tests.history.archive.finding import finished, found
from tests.inbox.parsing.mails import raw_mail
from tests.mailing import answer, collect, only
from tests.playing import start_game

SHORT = {"length": "short"}
DAY = date(2026, 3, 1)


def vector(name):
    return json.loads((VECTORS / f"{name}.json").read_bytes())


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_short_deal_is_the_first_part_of_the_full_one(seats):
    assert CardRules(**SHORT).deal("s", seats) == CardRules().deal("s", seats)[:1]
    assert BoardRules(**SHORT).deal("s", seats) == ((BoardRules().deal("s", seats)[0][0][:61],),)
    assert [rules(**SHORT).usual_moves(seats) for rules in (CardRules, BoardRules)] == [24, 30]


@pytest.mark.parametrize("rules", [CardRules, BoardRules])
def test_only_a_short_games_record_names_its_length(rules):
    full, short = (Record(each, ("A", "B"), each.deal("s", 2), (), seed="s") for each in (rules(), rules(**SHORT)))
    assert "length" not in write_record(full)
    assert record_from(write_record(full) | {"length": "full"}) == full
    assert record_from(write_record(short)) == short
    assert deal_matches_seed(short)


@pytest.mark.parametrize(
    ("name", "change", "said"),
    [
        ("short-card-2p-0", {"length": "full"}, "unless “length” is “short”"),
        ("short-board-2p-0", {"length": "full"}, "For 61, “length” must be “short”"),
        ("card-2p-0", SHORT, "just that round"),
        ("board-2p-0", SHORT, "must be 61 digits"),
        ("short-board-2p-0", {"bag": "2" * 21 + "1" * 20 + "3" * 20}, "20 each of 2 to 6"),
        ("short-board-2p-0", {"length": "half"}, "one of: full, short"),
    ],
)
def test_a_deal_must_be_of_the_records_length(name, change, said):
    with pytest.raises(BadRecord, match=said):
        record_from(vector(name) | change)


@pytest.mark.parametrize("name", ["short-card-2p-0", "short-card-4p-2", "short-board-2p-0", "short-board-3p-1"])
def test_notes_without_a_deal_end_where_the_game_did(name):
    dealt = record_from(vector(name))
    noted = replace(dealt, deal=NO_DEAL)
    assert replay(noted).places == replay(dealt).places is not None
    assert replay(replace(noted, moves=noted.moves[:-4])).places is None
    assert replay(replace(noted, rules=replace(noted.rules, length="full"))).places is None


@pytest.mark.parametrize(("name", "moves"), [("card-2p-0", 24), ("board-2p-0", 30)])
def test_notes_of_a_full_game_are_too_long_for_a_short_one(name, moves):
    full = record_from(vector(name))
    with pytest.raises(RefusedMove) as refused:
        replay(replace(full, rules=replace(full.rules, **SHORT), deal=NO_DEAL))
    assert (refused.value.number, refused.value.refusal.code) == (moves + 1, "game_over")


@pytest.mark.parametrize("name", ["short-card-2p-0", "short-card-3p-1", "short-board-2p-0"])
def test_the_strong_bot_plays_its_last_turn_for_points(name, monkeypatch):
    turns_left, search = [], getattr(strong, name.split("-")[1])
    worth_on = search.worth_on
    monkeypatch.setattr(search, "worth_on", lambda *facts: turns_left.append(facts[-1]) or worth_on(*facts))
    last = replay(record_from(vector(name))).turns[-1]
    view = last.before.view(last.seat)

    move = strong.choose(view, Random(1))

    assert set(turns_left) == {0}
    assert view.score(move).points == max(view.score(each).points for each in view.legal_moves())


@pytest.mark.parametrize("name", ["short-card-3p-1", "short-board-2p-0"])
def test_a_review_accounts_for_a_short_game(name):
    record = record_from(vector(name))
    verdicts = analyse(record)
    assert [account(verdicts, seat).total for seat in range(len(record.players))] == replay(record).position.totals


@pytest.mark.parametrize(
    ("lines", "command"),
    [
        (
            "challenge Ben short|Challenge Ben to a short game.|challenge Ben (short)|challenge Ben, short game"
            "|fordere Ben kurz heraus|Fordere Ben zu einer kurzen Partie heraus!|herausfordern: Ben Kurzpartie"
            "|utfordre Ben til et kort parti",
            Command("short challenge", "Ben"),
        ),
        ("challenge Ben and Cleo short", Command("short challenge", "Ben Cleo")),
        ("challenge kurz", Command("challenge", "kurz")),
        ("challenge Ben, kurz|fordere Ben und kurz heraus", Command("challenge", "Ben kurz")),
        ("new short game|Neue kurze Partie bitte|neue Partie kurz|nytt kort parti", Command("new game", "short")),
        ("challenge Ben Kurz|challenge me to a short game|new short", None),
    ],
)
def test_the_words_for_a_short_game(lines, command):
    assert {read_reply(raw_mail(line)).command for line in lines.split("|")} == {command}


def test_a_challenge_by_mail_is_short_only_if_it_says_so(ada, ben, cleo):
    start_game(ada, ben, options=SHORT)
    turn = only(collect(), "turn")
    assert "You open the game" in turn.text and "Short card game" in turn.text and "Round" not in turn.text

    assert "Short game" in only(answer(turn, "challenge Cleo to a short game"), "invitation", cleo).text
    answer(turn, "challenge bot-easy")

    assert [game.rules.length for game in Game.objects.order_by("pk")] == ["short", "short", "full"]


def test_whoever_asks_for_a_short_game_is_seated_in_no_full_one(game, ada, cleo):
    turn = only(collect(), "turn")
    actions.challenge(cleo, [], actions.Terms(), open_seats=1)
    for _ in range(2):
        answer(turn, "new short game")
    assert [each.rules.length for each in Game.objects.filter(status="waiting", host=ada)] == ["short"]

    offered = actions.challenge(cleo, [], actions.Terms(options=SHORT), open_seats=1)
    answer(turn, "new short game")
    assert Game.objects.get(pk=offered.pk).people == [cleo, ada]


def test_a_rematch_is_as_long_as_the_game(ada, ben):
    assert actions.rematch(finished(ada, ben, rules="board", options=SHORT), ben).rules == BoardRules(**SHORT)


def test_the_archive_marks_and_finds_games_by_length(client, ada, ben):
    full, short = finished(ada, ben), finished(ada, ben, options=SHORT)
    for search in ("", "player=Ben&"):
        assert [found(client, f"{search}length={each}") for each in ("full", "short")] == [[full], [short]]
    assert client.get("/archive/").text.count("Short card game") == 1
    assert read_record(client.get("/archive/download/?length=short").getvalue()).rules.length == "short"


def test_imports_are_marked_and_found_by_length(client, ada):
    full, short = (
        import_record(ada, json.dumps(vector(name)).encode(), DAY, DAY) for name in ("board-2p-0", "short-board-2p-0")
    )
    assert [found(client, f"source=imported&length={each}") for each in ("full", "short")] == [[full.pk], [short.pk]]
    assert short.ending == "played_out"
    assert "Short board game" in client.get(short.get_absolute_url()).text


def test_the_rules_mark_the_short_game_as_a_house_rule(client, db):
    section = client.get("/rules/").text.partition('id="short"')[2].partition("</section>")[0]
    assert "House rule" in section and "61 tiles" in section
