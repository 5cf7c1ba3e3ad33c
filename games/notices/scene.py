"""A game as the reader of a mail may see it, and the letter about it, with its subject and its chat."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, takewhile

from django.utils import timezone
from django.utils.translation import gettext as _

from games import deadlines
from games.models import Game, Move
from games.notices import solos, story
from games.notices.outline import Outline, game_and_outline
from games.notices.pictures import LAYOUT
from games.outbox.letters import Block, Letter, quotation
from games.outbox.models import Mail
from games.players.models import FIRST_MOVES, Player
from games.social.chat.reading import carried_by
from games.visibility import Sight, sight

# Short enough that no mail program wraps a line of chat when it quotes it.
CHAT_WIDTH = 60

SCORES = "games/mail/scores.html"


@dataclass(frozen=True)
class Scene:
    """A game as the reader of one mail may see it now."""

    game: Game
    reader: Player
    mail: Mail | None = None
    """The mail that is about this game alone. Whatever its kind, its letter carries the chat."""
    outline: Outline | None = None

    @cached_property
    def seen(self) -> Sight:
        return sight(self.game, self.reader)

    @cached_property
    def last_own_turn(self) -> int:
        if self.outline:
            return self.outline.last_own_turn
        return story.last_turn_of(self.game, self.seen.own_seat.number) if self.seen.own_seat else 0

    @cached_property
    def news(self) -> list[story.Entry]:
        """What has happened since the reader's last move."""
        return self._from_last_move[1:] if self.last_own_move else self._from_last_move

    @property
    def last_own_move(self) -> Move | None:
        return self._from_last_move[0].move if self.last_own_turn and self._from_last_move else None

    @cached_property
    def _from_last_move(self) -> list[story.Entry]:
        may_have_events = self.outline is None or self.outline.has_events
        after_turn = max(self.last_own_turn - 1, 0)
        entries = story.story(self.game, self.seen.turn, after_turn, may_have_events=may_have_events)
        return list(dropwhile(lambda entry: not entry.move, entries)) if self.last_own_turn else entries

    @cached_property
    def comparison(self) -> solos.Comparison | None:
        """In a solo, from its first move on."""
        move = self.last_own_move
        return solos.compare(self.seen, move) if move and move.top else None

    @property
    def is_practised(self) -> bool:
        """Whether the reader has moved often enough to do without the instructions."""
        has_played_here = self.seen.turn > FIRST_MOVES * len(self.seen.seats)
        return has_played_here or self.reader.first_moves_by_mail >= FIRST_MOVES

    def is_at_own_turn(self, turn: int | None) -> bool:
        return self.seen.is_own_turn and self.seen.turn == turn

    def letter(self, kind: str, blocks: Sequence[Block | None]) -> Letter:
        """All of a game's mails have one subject, because Gmail starts a new thread at any other."""
        others = [seat for seat in self.game.ordered_seats if seat.player != self.reader]
        if self.game.host_id and self.game.host_id != self.reader.pk:
            # The other names may not be known yet when the invitation goes out.
            others = [seat for seat in others if seat.player_id == self.game.host_id]
        names = ", ".join(self.seen.seats[seat.number].label for seat in others)
        if self.mail and (said := unread_chat(self, self.mail)):
            lead = _length_of_lead(blocks)
            blocks = [*blocks[:lead], said, *blocks[lead:]]
        subject = _("Zatre game {id}, a solo") if self.game.is_solo else _("Zatre game {id} with {names}")
        return Letter(kind, subject.format(id=self.game.pk, names=names), blocks)


def scene_of(mail: Mail) -> Scene:
    assert mail.player is not None and mail.game_id is not None
    game, outline = game_and_outline(mail)
    if game.deadline and game.is_turn_of(mail.player):
        # A mail that was held back names the deadline with that time credited, and from then on the pages do too.
        deadlines.refresh(game, max(timezone.now(), mail.not_before))
    return Scene(game, mail.player, mail, outline)


def letter_about(mail: Mail, kind: str, subject: str, blocks: Sequence[Block | None]) -> Letter:
    """In the thread of the mail's game, or under this subject if it has none."""
    return scene_of(mail).letter(kind, blocks) if mail.game_id else Letter(kind, subject, blocks)


def unread_chat(scene: Scene, mail: Mail) -> Block | None:
    """What the others have said and no other mail has carried. `Scene.letter` adds it by itself."""
    if scene.outline and not scene.outline.has_chat:
        return None
    lines, quoted = [], []
    for remark in carried_by(mail, scene.game):
        speaker = _("{name} says").format(name=scene.seen.seats[remark.seat].label)
        wrapped = (line for said in remark.text.splitlines() for line in textwrap.wrap(said, CHAT_WIDTH))
        lines += [f"{speaker}:", *(f"“{line}”" for line in wrapped)]
        quoted.append(quotation(speaker, remark.text).context)
    return Block("\n".join(lines), "games/mail/chat.html", {"remarks": quoted}) if lines else None


def _length_of_lead(blocks: Sequence[Block | None]) -> int:
    """Chat follows the sentences with which a mail says what it is about, and pushes no table off the first screen."""
    opening = len(list(takewhile(lambda block: block is None or "words" in block.context, blocks)))
    templates = [block and block.template for block in blocks]
    return templates.index(LAYOUT) + 1 if LAYOUT in templates and SCORES in templates else opening
