"""Each check of the fault run passes on a sound run, and fails on the harm that it looks for."""

from dataclasses import replace

import pytest

from games.engine.notation import write_move
from games.engine.outcome import Event, EventKind
from games.engine.record import Record, write_record
from games.engine.replay import replay
from games.engine.rule_sets import rules_named
from tests.faults import audit
from tests.faults.audit import Arrived, Evidence, Owed, Restored

NAMES = ("Mail0", "Api0")
TURNS = (1, 2, 3, 4)


def sound(ending=EventKind.RESIGNED):
    """A tournament of one game, which ends after three moves."""
    rules = rules_named("card", {})
    deal = rules.deal("seed", 2)
    position, moves = rules.start(deal, 2), []
    for _ in TURNS[:-1]:
        move = next(iter(position.legal_moves()))
        moves.append(write_move(move))
        position = position.play(move).after
    record = Record(rules, NAMES, deal, tuple(moves), (Event(ending, 1, 4, ()),), None, None)
    state = {"status": "finished", "turn": 4, "totals": list(position.totals), "places": replay(record).places}
    state["players"] = NAMES
    return Evidence(
        acknowledged=[(1, turn, move) for turn, move in enumerate(moves, 1)],
        bots_turns=set(),
        arrived=[Arrived("turn", NAMES[(turn - 1) % 2], 1, turn, f"<{turn}>") for turn in TURNS],
        outbox=[Owed("turn", NAMES[(turn - 1) % 2], 1, turn, f"<{turn}>", "sent") for turn in TURNS],
        games={1: state},
        records={1: write_record(record)},
        friendlies=[],
        tournament={"status": "finished", "rounds": [{"tables": [{"game": 1, "players": NAMES}], "byes": []}]},
        entrants=list(NAMES),
        rounds=1,
        outages=[85],
        longest_fault=80,
        outages_while_slow=[],
        paused=[],
        restored=None,
    )


SOUND = sound()
STATE, RECORD, ROUND = SOUND.games[1], SOUND.records[1], SOUND.tournament["rounds"][0]


def unmailed(turn, state):
    outbox = [row._replace(state=state) if row.turn == turn else row for row in SOUND.outbox]
    return {"outbox": outbox, "arrived": [mail for mail in SOUND.arrived if mail.turn != turn]}


SLOW = SOUND.arrived[0]._replace(was_answered_late=True)
BOTS_MOVE = unmailed(3, "dropped") | {"acknowledged": SOUND.acknowledged[:2], "bots_turns": {(1, 3)}}

# The backup is taken after move 1. Another move 2 is played and lost, and the game is then played again from there.
TOLD = [Arrived("restored", f"{name.lower()}@example.org", 1, None, f"<{name}>", False, True, 2) for name in NAMES]
AGAIN = [mail._replace(message_id=f"<again {mail.turn}>", is_after_restore=True) for mail in SOUND.arrived[1:]]
EXPLAINED = Arrived("refused", "mail0@example.org", None, None, "<stray>", is_after_restore=True)
RESTORED = Restored(lost=range(1, 2), running={1: 2}, lost_games={2}, stray=EXPLAINED.to, first_mail=4)


def restored(mails=(*TOLD, *AGAIN, EXPLAINED), **changes):
    return {
        "acknowledged": [SOUND.acknowledged[0], (1, 2, "3/5 M50 down"), *SOUND.acknowledged[1:]],
        "arrived": [*SOUND.arrived, *mails],
        "restored": replace(RESTORED, **changes),
    }


@pytest.mark.parametrize(
    "change",
    [
        pytest.param({}, id="nothing"),
        pytest.param({"arrived": SOUND.arrived * 2}, id="a repeat"),
        pytest.param({"arrived": [*SOUND.arrived, SLOW]}, id="a repeat that the relay is slow to take"),
        pytest.param(unmailed(2, "dropped"), id="a mail that the API overtook"),
        pytest.param(BOTS_MOVE, id="a bot's move"),
        pytest.param(restored(), id="a restore"),
    ],
)
def test_what_is_no_breach(change):
    assert not any(audit.audit(replace(SOUND, **change)).values())


@pytest.mark.parametrize(
    ("check", "change"),
    [
        (audit.moves_are_there_once, {"acknowledged": [*SOUND.acknowledged, (1, 4, "3/5 M50 down")]}),
        (audit.moves_are_there_once, {"acknowledged": SOUND.acknowledged[:-1]}),
        (audit.moves_are_there_once, {"records": {1: RECORD | {"moves": RECORD["moves"][::-1]}}}),
        (audit.turns_got_their_mail, unmailed(3, "dropped")),
        (audit.turns_got_their_mail, unmailed(4, "sent")),
        (audit.mail_left, unmailed(2, "waiting")),
        (audit.mail_left, unmailed(2, "sent")),
        (audit.repeats_keep_their_id, {"arrived": [*SOUND.arrived, SOUND.arrived[0]._replace(message_id="<new>")]}),
        (audit.moves_are_there_once, BOTS_MOVE | {"bots_turns": {(1, 2)}}),
        (audit.moves_are_there_once, restored(lost=range(0))),
        (audit.moves_are_there_once, restored(lost=range(2))),
        (audit.turns_got_their_mail, BOTS_MOVE | {"bots_turns": {(1, 2)}}),
        (audit.turns_got_their_mail, restored([*TOLD, *AGAIN[1:], EXPLAINED])),
        (audit.repeats_keep_their_id, restored([*TOLD, *AGAIN, AGAIN[0]._replace(message_id="<new>"), EXPLAINED])),
        (audit.slow_relay_did_no_harm, {"arrived": [SLOW, *SOUND.arrived]}),
        (audit.slow_relay_did_no_harm, {"outages_while_slow": ["server"]}),
        (audit.no_address_was_paused, {"paused": ["mail0@example.org"]}),
        (audit.restore_was_explained, restored([TOLD[0], *AGAIN, EXPLAINED])),
        (audit.restore_was_explained, restored([TOLD[0], TOLD[1]._replace(set_back_to=3), *AGAIN, EXPLAINED])),
        (audit.restore_was_explained, restored([*TOLD, *AGAIN])),
        (audit.restore_was_explained, restored(lost_games={1})),
        (audit.nobody_lost_on_time, {"records": sound(EventKind.TIMED_OUT).records}),
        (audit.nobody_lost_on_time, {"records": sound(EventKind.NO_SHOW).records}),
        (audit.clocks_ran, {"outages": [85, 227]}),
        (audit.records_replay, {"games": {1: STATE | {"totals": [999, 0]}}}),
        (audit.records_replay, {"games": {1: STATE | {"places": [2, 1]}}}),
        (audit.records_replay, {"records": {1: RECORD | {"moves": RECORD["moves"][:1] * 3}}}),
        (audit.records_replay, {"records": {}}),
        (audit.rounds_were_paired_once, {"rounds": 2}),
        (audit.rounds_were_paired_once, {"games": {1: STATE, 2: STATE}}),
        (
            audit.rounds_were_paired_once,
            {"tournament": SOUND.tournament | {"rounds": [ROUND | {"tables": ROUND["tables"] * 2}]}},
        ),
    ],
)
def test_harm_is_found(check, change):
    harmed = replace(SOUND, **change)

    assert list(check(harmed))
    assert set(check(harmed)) <= {breach for found in audit.audit(harmed).values() for breach in found}
