"""Holds the names and the scores on a paper against its moves."""

from collections.abc import Iterator, Sequence

from games.engine.margins import seats_called
from games.engine.notes import Paper, Standing
from games.engine.position import Rules
from games.engine.refusals import Refusal, RefusedMove, gettext_noop, listed
from games.engine.undealt import follow, is_pass, seat_of_move


class Difference(Refusal):
    """The paper says one thing, and its moves another."""

    def __init__(self, code: str, sentence: str, line: int, **facts: object) -> None:
        super().__init__(code, sentence, line=line, **facts)
        self.line = line


def proofread(paper: Paper, rules: Rules, players: Sequence[str]) -> None:
    """Raises the first `Difference`, unless a move before it cannot be played: a replay will say why."""
    moves = [note.text for note in paper.notes]
    try:
        turns, _position = follow(rules, len(players), moves)
        playable = len(moves)
    except RefusedMove as refused:
        playable = refused.number - 1
        turns, _position = follow(rules, len(players), moves[:playable])
    laid = iter(turns)
    totals = [[0] * len(players)]
    for move in moves[:playable]:
        totals.append(totals[-1] if is_pass(move) else list(next(laid).laid.totals))
    seats = [seat_of_move(rules, len(players), number) for number in range(1, len(moves) + 1)]
    differences = [
        *_wrong_names(paper, seats[: playable + 1], players),
        # A paper keeps to one way of writing bare numbers, and it is the one that fits better.
        *min((list(_wrong_scores(paper, seats, totals, players, is_total)) for is_total in (False, True)), key=len),
        *(
            difference
            for standing in paper.standings
            if (after := standing.after or len(moves)) <= playable
            for difference in _wrong_totals(standing, totals[after], players, paper.notes[after - 1].line)
        ),
    ]
    if differences:
        raise min(differences, key=lambda difference: difference.line)


def _wrong_names(paper: Paper, seats: Sequence[int], players: Sequence[str]) -> Iterator[Difference]:
    for note, seat in zip(paper.notes, seats, strict=False):
        called = seats_called(note.name, players)
        if note.name and not called:
            sentence = gettext_noop("Line {line} names “{name}”, but the players are {players}.")
            yield Difference("wrong_player", sentence, note.line, name=note.name[:80], players=listed(players))
        elif note.name and seat not in called:
            sentence = gettext_noop(
                "Line {line} names {name}, but {mover} is to move. "
                "Is a move or a pass missing, or are the players in another order?"
            )
            yield Difference("wrong_player", sentence, note.line, name=note.name, mover=players[seat])


def _wrong_scores(
    paper: Paper, seats: Sequence[int], totals: Sequence[list[int]], players: Sequence[str], is_total: bool
) -> Iterator[Difference]:
    for note, seat, before, after in zip(paper.notes, seats, totals, totals[1:], strict=False):
        total, points, said = after[seat], after[seat] - before[seat], note.scores
        for noted, right in ((said.points, points), (said.total, total), (said.either, total if is_total else points)):
            if noted not in (None, right):
                sentence = gettext_noop(
                    "Line {line} notes the score {noted}, but the move scores {points} and brings {name} to {total}. "
                    "Correct the move or the score."
                )
                facts = {"noted": noted, "points": points, "name": players[seat], "total": total}
                yield Difference("wrong_score", sentence, note.line, **facts)


def _wrong_totals(
    standing: Standing, totals: list[int], players: Sequence[str], last_line: int
) -> Iterator[Difference]:
    said = standing.totals
    right = [totals[seat] for seat in said.seats] if said.seats else totals
    if said.numbers and list(said.numbers) != right:
        sentence = gettext_noop("Line {line} gives the result {noted}, but the moves give {totals}.")
        each = listed(f"{name} {total}" for name, total in zip(players, totals, strict=True))
        noted = "\N{EN DASH}".join(map(str, said.numbers[:8]))
        difference = Difference("wrong_score", sentence, standing.line, noted=noted, totals=each)
        # A result at the top of the paper says less about where the slip is than any line below it.
        difference.line = max(standing.line, last_line + 1)
        yield difference
