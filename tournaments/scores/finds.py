"""What everyone played in each position of a deal, once it is revealed."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import Count, QuerySet

from games.engine.notation import read_move
from games.engine.pieces import Move
from games.engine.position import Position, Turn
from games.engine.replay import replay
from games.engine.sheet import Sheet
from games.models import Game
from games.models import Move as MoveRow
from games.players.models import Player
from games.visibility import revealed_record
from tournaments.entrants import Outcome
from tournaments.models import Round


@dataclass(frozen=True)
class Choice:
    move: Move
    worth: int
    """On an empty sheet, as the top move is chosen."""
    players: list[Player]


@dataclass(frozen=True)
class Tally:
    turn: Turn
    worth: int
    finders: int
    players: int


def furthest_game(round_: Round) -> Game | None:
    """Its positions and top moves are everyone's."""
    return Game.objects.filter(tournament_table__round=round_).order_by("-turn").first()


def turns_of(round_: Round) -> tuple[Turn, ...]:
    """As far as anyone got. None while the deal is secret, or where the tables had positions of their own."""
    game = furthest_game(round_) if round_.top_total is not None else None
    return replay(revealed_record(game)).turns if game else ()


def tallies(round_: Round) -> list[Tally]:
    """A move that is worth as much as the top move counts as found."""
    counts: defaultdict[int, dict[str, int]] = defaultdict(dict)
    turns = turns_of(round_)
    for number, text, count in _moves(round_).values_list("turn", "text").annotate(Count("pk")) if turns else ():
        counts[number][text] = count
    found = []
    for turn in turns:
        most, played = worth(turn.before, turn.placed), counts[turn.before.turn]
        finders = sum(count for text, count in played.items() if worth(turn.before, read_move(text)) >= most)
        found.append(Tally(turn, most, finders, sum(played.values())))
    return found


def choices(round_: Round, turn: Turn) -> list[Choice]:
    """The best first, and among equals the most played."""
    played = list(_moves(round_).filter(turn=turn.before.turn).values_list("text", "game__seats__player"))
    players = Player.objects.in_bulk(pk for _text, pk in played)
    by_move: defaultdict[str, list[Player]] = defaultdict(list)
    for text, pk in sorted(played, key=lambda row: players[row[1]].handle_key):
        by_move[text].append(players[pk])
    found = (Choice(read_move(text), worth(turn.before, read_move(text)), who) for text, who in by_move.items())
    return sorted(found, key=lambda choice: (-choice.worth, -len(choice.players)))


def worth(position: Position, move: Move) -> int:
    return replace(position, sheets=(Sheet(),)).score(move).points


def _moves(round_: Round) -> QuerySet[MoveRow]:
    """Without those of games that a ruling has made void."""
    counted = round_.sittings.filter(outcome=Outcome.PLAYED).values("table__game")
    return MoveRow.objects.filter(game__in=counted).order_by()
