"""Holds what the players saw against what the site kept. Each check yields a sentence for each breach."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from games.bots import BOTS
from games.engine.record import record_from
from games.engine.refusals import BadRecord, RefusedMove
from games.engine.replay import replay
from tests.faults.players import plays_by_mail

SENT_ONCE = ("turn", "round", "finished")
RECOVERY_SECONDS = 60


class Arrived(NamedTuple):
    kind: str
    to: str
    game: int | None
    turn: int | None
    message_id: str
    was_answered_late: bool = False
    is_after_restore: bool = False
    set_back_to: int | None = None
    """The move at which it says that a restore has left its game."""


class Owed(NamedTuple):
    """A row of the outbox."""

    notice: str
    player: str | None
    game: int | None
    turn: int | None
    message_id: str
    state: str


@dataclass(frozen=True)
class Restored:
    lost: range
    """Places in `Evidence.acknowledged`, of the moves between the backup and the restore."""
    running: dict[int, int]
    """The turn of each game that ran in the backup."""
    lost_games: set[int]
    """Begun after the backup."""
    stray: str
    """The address from which a mail that the restore had lost was answered."""
    first_mail: int
    """How many mails had come before."""


@dataclass(frozen=True)
class Evidence:
    acknowledged: list[tuple[int, int, str]]
    bots_turns: set[tuple[int, int]]
    """Game and turn."""
    arrived: list[Arrived]
    outbox: list[Owed]
    games: dict[int, Any]
    """The API's state of every game in the database."""
    records: dict[int, Any]
    """Of those that are over."""
    friendlies: list[int]
    tournament: Any
    entrants: list[str]
    rounds: int
    outages: list[float]
    """How many seconds each lasted, of those that the site noticed."""
    longest_fault: float
    outages_while_slow: list[str]
    """The causes of those that began while the relay was slow and nothing was down."""
    paused: list[str]
    """Addresses that the site takes for dead."""
    restored: Restored | None


def moves_are_there_once(seen: Evidence) -> Iterator[str]:
    """A restore loses the moves since its backup, all of them and no others."""
    kept = Counter(
        (game, turn, move)
        for game, record in seen.records.items()
        for turn, move in enumerate(record["moves"], 1)
        if (game, turn) not in seen.bots_turns
    )
    lost = seen.restored.lost if seen.restored else ()
    acknowledged = Counter(
        each for place, each in enumerate(seen.acknowledged) if each[0] in seen.records and place not in lost
    )
    for game, turn, move in acknowledged - kept:
        yield f"Game {game} lacks the acknowledged move {turn}, {move}."
    for game, turn, move in kept - acknowledged:
        yield f"Game {game} has a move {turn}, {move}, that nobody made."


def turns_got_their_mail(seen: Evidence) -> Iterator[str]:
    """Only a player who moves by the API can be quicker than the mail, which is then dropped."""
    set_back = seen.restored.running if seen.restored else {}
    asked = {
        (mail.game, mail.turn)
        for mail in seen.arrived
        if mail.kind in ("turn", "reminder")
        and (mail.is_after_restore or (mail.turn or 0) < set_back.get(mail.game or 0, inf))
    }
    dropped = (row for row in seen.outbox if row.notice == "turn" and row.state == "dropped")
    overtaken = {(row.game, row.turn) for row in dropped if not plays_by_mail(row.player or "")}
    accounted_for = asked | overtaken | seen.bots_turns
    for game, record in seen.records.items():
        for turn in range(1, len(record["moves"]) + bool(record["events"]) + 1):
            if (game, turn) not in accounted_for:
                yield f"Turn {turn} of game {game} got no mail."


def mail_left(seen: Evidence) -> Iterator[str]:
    arrived = {mail.message_id for mail in seen.arrived}
    for row in seen.outbox:
        if row.state != "dropped" and row.message_id not in arrived:
            yield f"The {row.notice} mail to {row.player} is {row.state} and never arrived."


def repeats_keep_their_id(seen: Evidence) -> Iterator[str]:
    ids = defaultdict(set)
    for mail in seen.arrived:
        if mail.kind in SENT_ONCE:
            ids[mail.kind, mail.to, mail.game, mail.turn, mail.is_after_restore].add(mail.message_id)
    for (kind, to, game, turn, _), found in ids.items():
        if len(found) > 1:
            yield f"The {kind} mail to {to} (game {game}, turn {turn}) came under {len(found)} Message-IDs."


def slow_relay_did_no_harm(seen: Evidence) -> Iterator[str]:
    taken = set()
    for mail in seen.arrived:
        if (mail.message_id, mail.is_after_restore) in taken:
            yield f"The {mail.kind} mail to {mail.to} came again after the relay had been slow to take it."
        if mail.was_answered_late:
            taken.add((mail.message_id, mail.is_after_restore))
    for cause in seen.outages_while_slow:
        yield f"The slow relay counted as an outage ({cause})."


def no_address_was_paused(seen: Evidence) -> Iterator[str]:
    """Every refusal in a run is the relay's own."""
    for address in seen.paused:
        yield f"{address} is taken for dead."


def restore_was_explained(seen: Evidence) -> Iterator[str]:
    if not (restored := seen.restored):
        return
    since = [mail for mail in seen.arrived if mail.is_after_restore]
    told = {(mail.game, mail.to, mail.set_back_to) for mail in since}
    for game, turn in restored.running.items():
        for name in seen.games[game]["players"]:
            if name not in BOTS and (game, f"{name.lower()}@example.org", turn) not in told:
                yield f"{name} was not told that game {game} is back at move {turn}."
    if not any((mail.kind, mail.to, mail.game) == ("refused", restored.stray, None) for mail in since):
        yield f"{restored.stray} answered a mail that the restore had lost, and heard nothing."
    for game in restored.lost_games & seen.games.keys():
        yield f"The id of the lost game {game} was given out again."


def nobody_lost_on_time(seen: Evidence) -> Iterator[str]:
    for game, record in seen.records.items():
        if any(event.kind in ("timed_out", "no_show") for event in record_from(record).events):
            yield f"Game {game} was lost on time."


def clocks_ran(seen: Evidence) -> Iterator[str]:
    """Nobody can lose on time while the clocks stand still, so an outage must end with its fault."""
    for seconds in seen.outages:
        if seconds > seen.longest_fault + RECOVERY_SECONDS:
            yield f"The clocks stood still for {seconds:.0f} s, and no fault lasted over {seen.longest_fault:g} s."


def records_replay(seen: Evidence) -> Iterator[str]:
    for game, state in seen.games.items():
        if game not in seen.records:
            yield f"Game {game} is still {state['status']}, at turn {state['turn']}."
            continue
        try:
            replayed = replay(record_from(seen.records[game]))
        except (BadRecord, RefusedMove) as error:
            yield f"Game {game} does not replay: {error}"
        else:
            if (list(replayed.position.totals), replayed.places) != (state["totals"], state["places"]):
                yield f"Game {game} replays to other totals or places."


def rounds_were_paired_once(seen: Evidence) -> Iterator[str]:
    rounds = seen.tournament["rounds"]
    if (seen.tournament["status"], len(rounds)) != ("finished", seen.rounds):
        yield f"The tournament is {seen.tournament['status']} after {len(rounds)} of {seen.rounds} rounds."
    for number, round_ in enumerate(rounds, 1):
        seated = [name for table in round_["tables"] for name in table["players"]]
        if sorted(seated + round_["byes"]) != sorted(seen.entrants):
            yield f"Round {number} does not seat each entrant once."
    tables = {table["game"] for round_ in rounds for table in round_["tables"]}
    for game in seen.games.keys() - tables - set(seen.friendlies):
        yield f"Game {game} belongs to no round."


CHECKS = {
    "Moves lost or played twice": moves_are_there_once,
    "Turns without their mail": turns_got_their_mail,
    "Mails that never arrived": mail_left,
    "Repeats under another Message-ID": repeats_keep_their_id,
    "Copies and outages through a slow relay": slow_relay_did_no_harm,
    "Good addresses paused": no_address_was_paused,
    "Players misled by the restore": restore_was_explained,
    "Games lost on time": nobody_lost_on_time,
    "Outages that outlasted their fault": clocks_ran,
    "Games that do not replay to their result": records_replay,
    "Rounds not paired exactly once": rounds_were_paired_once,
}


def audit(seen: Evidence) -> dict[str, list[str]]:
    return {name: list(check(seen)) for name, check in CHECKS.items()}
