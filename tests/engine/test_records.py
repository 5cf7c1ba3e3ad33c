import json
from dataclasses import replace

import pytest

from games.engine.card.rules import CardRules
from games.engine.notation import write_move
from games.engine.outcome import Event, EventKind
from games.engine.record import LARGEST_RECORD, Record, read_record, write_record
from games.engine.refusals import BadRecord, RefusedMove
from games.engine.replay import deal_matches_seed, replay
from games.engine.shuffle import seed_hash

RULES = CardRules("twelves_or_run")
DEAL = RULES.deal("seed", 2)
OPENING = write_move(RULES.start(DEAL, 2).legal_moves()[0])
RESIGNED = Event(EventKind.RESIGNED, seat=1, before_move=2)
RECORD = Record(RULES, ("Åse", "Jürgen"), DEAL, (OPENING,), (RESIGNED,), "seed", seed_hash("seed"))
DEALS = write_record(RECORD)["deals"]


def saved(**changes):
    return json.dumps(write_record(RECORD) | changes).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_record_is_read_back_from_any_encoding(encoding):
    assert read_record(json.dumps(write_record(RECORD), ensure_ascii=False).encode(encoding)) == RECORD


def test_unknown_keys_are_ignored_and_optional_ones_have_defaults():
    data = {"format": "zatre-record/1", "rules": "card", "players": ["A", "B"], "deals": DEALS, "moves": [], "club": 1}
    assert read_record(json.dumps(data).encode()) == Record(CardRules("twelves"), ("A", "B"), DEAL, ())


def test_a_title_a_fence_and_another_letter_case_change_nothing():
    assert read_record(b"Club night\n```json\n" + saved(rules=" Card ", format="Zatre-Record/1") + b"\n```") == RECORD


BAD_RECORDS = [
    (b"", "no JSON object"),
    (b'{\n"format": ', "line 2"),
    (b'{"a":' + b"[" * 100_000, "nests too deep"),
    (b'{"a":' + b"9" * 5000, "endless numbers"),
    (b" " * (LARGEST_RECORD + 1), "at most 1 MB"),
    (b"{}", "“format” must be"),
    (saved() + saved(), "more than one record"),
    (saved(format="zatre-record/2"), "“format” must be"),
    (saved(rules=["card"]), "“rules” must be one of: card"),
    (saved(rules_version=99), "version of the rules"),
    (saved(super_bonus={}), "“super_bonus” must be one of"),
    (saved(players=[]), "1 to 4 players, and the record names 0"),
    (saved(players="Ada"), "“players” must be a list"),
    (saved(moves=[1]), "“moves” must be a list"),
    (saved(deals=DEALS[:1]), "must list 2 rounds"),
    (saved(deals=[DEALS[0], []]), "Round 2 of “deals”"),
    (saved(deals=[DEALS[0], ["7/7 " * 12, DEALS[1][1]]]), "Stack 1 of round 2 must be 12 cards"),
    (saved(deals=[DEALS[0], ["0/1 " * 12, DEALS[1][1]]]), "deals 0/1 more often"),
    (saved(events="none"), "Each of “events”"),
    (saved(events=[{"kind": "left", "seat": 0, "before_move": 1}]), "resigned, timed_out, taken_over"),
    (saved(events=[{"kind": "resigned", "seat": 2, "before_move": 1}]), "Each of “events”"),
    (saved(events=[{"kind": "resigned", "seat": 0, "before_move": 0}]), "Each of “events”"),
]


@pytest.mark.parametrize(("content", "cause"), BAD_RECORDS, ids=[cause for _, cause in BAD_RECORDS])
def test_a_bad_record_is_refused_with_its_cause(content, cause):
    with pytest.raises(BadRecord, match=cause):
        read_record(content)


def test_a_resignation_ends_a_game_for_two():
    assert replay(RECORD).places == [1, 2]
    assert replay(replace(RECORD, events=())).places is None


@pytest.mark.parametrize(("move", "events", "code"), [("A1=1 A2=1", (RESIGNED,), "game_over"), ("?", (), "unreadable")])
def test_a_refused_move_is_numbered_from_one(move, events, code):
    with pytest.raises(RefusedMove) as refused:
        replay(replace(RECORD, moves=(OPENING, move), events=events))
    assert (refused.value.number, refused.value.refusal.code) == (2, code)


def test_a_changed_deal_or_hash_does_not_match_the_seed():
    assert deal_matches_seed(RECORD) is True
    assert deal_matches_seed(replace(RECORD, deal=RULES.deal("other", 2))) is False
    assert deal_matches_seed(replace(RECORD, seed_hash=seed_hash("other"))) is False
    assert deal_matches_seed(replace(RECORD, seed=None)) is None
