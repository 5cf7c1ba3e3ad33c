"""The pieces that mails about a game are made of."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.engine.drawing import draw_sheet, picture
from games.engine.notation import read_move
from games.engine.pieces import Hand, piece_name
from games.engine.position import SeatView
from games.notices import solos, story
from games.notices.pictures import layout_block
from games.notices.scene import SCORES, Scene
from games.notices.story import you_laid
from games.notices.vocabulary import is_short, words_for
from games.outbox.letters import Block, bullets, button, labelled, link, paragraph, to_type
from games.players.zones import how_long, when
from games.turn_links import turn_link
from games.visibility import SeatSight


def help_hint() -> Block:
    return to_type(_("For all that you can do by mail, reply with"), _("help"))


def news(scene: Scene) -> Block | None:
    title = _("Since your last move") if scene.last_own_turn else _("So far")
    return bullets(title, [entry.sentence for entry in scene.news])


def title(scene: Scene) -> str:
    """For a mail about several games."""
    if scene.game.is_solo:
        return _("Game {id}, a solo").format(id=scene.game.pk)
    others = ", ".join(seat.label for seat in scene.seen.seats if seat != scene.seen.own_seat)
    return _("Game {id} with {names}").format(id=scene.game.pk, names=others)


def receipt(scene: Scene) -> Block | None:
    """The reader's last move, unless each of their moves gets a mail of its own."""
    if scene.comparison:
        return paragraph(*filter(None, [scene.comparison.own, scene.comparison.top]))
    seat, move = scene.seen.own_seat, scene.last_own_move
    if move is None or seat is None or seat.has_left or scene.reader.wants_receipts:
        return None
    return paragraph(you_laid(scene.seen.rules, move))


def latest_score(scene: Scene) -> str:
    """For a mail's first line, which an inbox shows beside the subject. It names no move, since replies quote it."""
    if scene.game.is_solo:
        return scene.comparison.verdict if scene.comparison else _("Your solo has begun.")
    moves = [entry.move for entry in scene.news if entry.move]
    if not moves:
        return ""
    name, points = scene.seen.seats[moves[-1].seat].label, moves[-1].points
    if not points:
        return _("{name} did not score.").format(name=name)
    return _("{name} scored {points}.").format(name=name, points=story.points(points))


def scores(scene: Scene) -> Block:
    """Each total, and what the moves that this mail tells of have added to it."""
    gains: Counter[int] = Counter()
    for move in filter(None, [scene.last_own_move, *(entry.move for entry in scene.news)]):
        gains[move.seat] += move.points
    seats = [
        (seat.label, seat.sheet.total, gains[seat.number], seat == scene.seen.own_seat) for seat in scene.seen.seats
    ]
    if top := scene.seen.top_sheet:
        seats.append((_("Top moves"), top.total, scene.last_own_move.top_points if scene.last_own_move else 0, False))
    totals = ", ".join(f"{name} ({total})" for name, total, _gain, _is_own in seats)
    return Block(f"{_('Points')}: {totals}", SCORES, {"seats": seats})


def layout(scene: Scene) -> Block:
    seen = scene.seen
    moves = [scene.last_own_move] if seen.is_solo else [entry.move for entry in scene.news]
    told = {frozenset(laid) for move in moves if move for laid in seen.rules.split(read_move(move.placed))}
    recent = seen.layout[-len(told) :] if told else ()
    drawn = picture(seen.rules, seen.layout, {cell for laid in recent if frozenset(laid) in told for cell, _n in laid})
    title = _("Round {round} of {rounds}").format(round=seen.round, rounds=seen.rounds) if seen.rounds > 1 else ""
    if seen.is_solo and told:
        title = _("The top move is marked")
    words = words_for(seen.rules)
    legend = _(words.legend) if words.legend and not scene.is_practised else ""
    return layout_block(drawn, title or _(words.short_title if is_short(seen.rules) else words.surface), legend)


def bag(scene: Scene) -> Block | None:
    return None if scene.seen.bag is None else labelled(_("Tiles left in the bag"), str(scene.seen.bag))


def hand(pieces: Hand) -> Block:
    title = _("Your hand")
    text = f"{title}: {'  '.join(map(piece_name, pieces))}"
    return Block(text, "games/mail/hand.html", {"title": title, "pieces": pieces})


def sheets(seats: Sequence[SeatSight]) -> Block:
    titled = [(f"{seat.name}: {story.points(seat.sheet.total)}", seat.sheet) for seat in seats]
    words = _("Bonus"), _("Sum"), _("Super bonus")
    text = "\n\n".join(f"{title}\n{draw_sheet(sheet, *words)}" if sheet.rows else title for title, sheet in titled)
    has_crosses = any(seat.sheet.crosses for seat in seats)
    if has_crosses:
        text += "\n\n" + _("(x2) marks a row with a cross. Its sum is doubled already.")
    return Block(text, "games/mail/sheets.html", {"sheets": titled, "has_crosses": has_crosses})


def deadline(scene: Scene) -> Block | None:
    seen = scene.seen
    if seen.deadline is None or seen.own_seat is None:
        return None
    words = when(seen.deadline)
    if scene.game.ordered_seats[seen.own_seat.number].first_move_within:
        words = _("{deadline}. Without a first move by then, you forfeit the game.").format(deadline=words)
    elif seen.allowance and seen.own_seat.bank:
        words = _("{deadline}, counting your bank of {bank}").format(deadline=words, bank=how_long(seen.own_seat.bank))
    return replace(labelled(_("Deadline"), words), template="games/mail/deadline.html")


def how_to_answer(view: SeatView, *, is_brief: bool = False) -> list[Block]:
    """The example is the first legal move and so no hint at a good one."""
    words = words_for(view.rules)
    opening = [] if view.grid else [_(words.opening_task).format(centre=view.rules.centre)]
    if is_brief:
        sentences = [_("Reply with your move."), *opening]
    else:
        task = opening or ([_(words.turn_task)] if words.turn_task else [])
        sentences = [_("Reply to this mail with your move on a line of its own."), *task, _(words.how_to_write)]
    return [paragraph(*sentences), to_type(_("Example"), story.spoken(view.rules, next(view.legal_moves())))]


def position(scene: Scene, turn: int | None = None, *, told: Sequence[Block | None] = ()) -> list[Block | None]:
    """All that the reader needs for their move, or to follow the game when it is not their turn.

    Score, deadline, hand and layout come first, to fit a phone's first screen. What is `told` follows the request.
    A mail that goes out even if the game has moved on gives its `turn`, and asks for no move that it cannot take.
    """
    seen = scene.seen
    view = seen.view if seen.is_own_turn and turn in (None, seen.turn) else None
    return [
        scores(scene),
        deadline(scene) if view else None,
        hand(seen.hand) if seen.hand else None,
        layout(scene),
        paragraph(solos.how_it_goes()) if view and seen.is_solo and seen.turn <= 2 else None,
        *(how_to_answer(view, is_brief=scene.is_practised) if view else []),
        game_link(scene),
        *told,
        bag(scene),
        labelled(_("Tournament"), seen.occasion["name"]) if seen.occasion else None,
        rests(scene),
        sheets(seen.seats),
    ]


def rests(scene: Scene) -> Block | None:
    sentences = [sentence for seat in scene.game.ordered_seats for sentence in story.rests(seat)]
    return paragraph(*sentences) if sentences and scene.seen.to_move and not scene.game.is_solo else None


def game_link(scene: Scene) -> Block:
    """On the reader's turn it opens the table without a login."""
    return button(_("Open the game"), turn_link(scene.game, scene.reader) or link("game", scene.game.pk))


def whose_turn(scene: Scene) -> str:
    if scene.seen.to_move is None:
        return ""
    return (
        _("It is your turn.")
        if scene.seen.is_own_turn
        else _("It is {name}'s turn.").format(name=scene.seen.to_move.name)
    )
