"""What is said differently of each game. Code outside the engine looks it up here, and never asks which game it is."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext, gettext_noop

from games.engine.length import SHORT, length_in
from games.engine.position import Rules


@dataclass(frozen=True)
class Words:
    """Whole sentences, translated where they are shown."""

    title: str
    short_title: str
    surface: str
    opening_task: str
    turn_task: str
    how_to_write: str
    example: str
    legend: str
    """Explains the marks in a mail's drawing."""
    pick_opening: str
    pick: str
    pick_next: str
    pick_key: str
    place: str
    nowhere: str
    not_here: str
    fits: str


WORDS = {
    "card": Words(
        title=gettext_noop("Card game"),
        short_title=gettext_noop("Short card game"),
        surface=gettext_noop("The table"),
        opening_task=gettext_noop("You open the round: lay two cards that touch, one on {centre}."),
        turn_task="",
        how_to_write=gettext_noop("Name the card, the cell for its first number, and the way to its second number."),
        example=gettext_noop("3/5 M50 down"),
        legend="",
        pick_opening=gettext_noop("You open the round, and must cover the star. Pick your first card."),
        pick=gettext_noop("Pick a card to see where it fits."),
        pick_next=gettext_noop("Now pick your next card."),
        pick_key=gettext_noop("Pick a card"),
        place=gettext_noop("Choose a dot. On a ring, the card fits once it is turned."),
        nowhere=gettext_noop("This card fits nowhere. Pick another."),
        not_here=gettext_noop("This card does not fit on {cell}."),
        fits=gettext_noop("{cell}: the card fits as {move}"),
    ),
    "board": Words(
        title=gettext_noop("Board game"),
        short_title=gettext_noop("Short board game"),
        surface=gettext_noop("The board"),
        opening_task=gettext_noop("You open the game: lay your three tiles joined, one on {centre}."),
        turn_task=gettext_noop("Lay two tiles, or one if no two fit. They need not touch each other."),
        how_to_write=gettext_noop("Name each cell and the number that goes on it."),
        example=gettext_noop("H8=3, H9=4"),
        legend=gettext_noop(
            "Light cells (o) take a tile only in a line of 10, 11 or 12. Each earns a cross, which doubles a sheet row."
            " New tiles are in brackets, or underlined."
        ),
        pick_opening=gettext_noop("You open the game with three tiles, and must cover the star. Pick your first tile."),
        pick=gettext_noop("Pick a tile to see where it fits. Lay two if two fit."),
        pick_next=gettext_noop("Now pick your next tile."),
        pick_key=gettext_noop("Pick a tile"),
        place=gettext_noop("Choose a dot. Some need your next tile to join them up or to make them score."),
        nowhere=gettext_noop("This tile fits nowhere. Pick another."),
        not_here=gettext_noop("This tile does not fit on {cell}."),
        fits=gettext_noop("{cell}: the tile fits as {move}"),
    ),
}

# With one round there is none to speak of, and in a tournament the word means something else.
_SHORT_WORDS = WORDS | {
    "card": replace(
        WORDS["card"],
        opening_task=gettext_noop("You open the game: lay two cards that touch, one on {centre}."),
        pick_opening=gettext_noop("You open the game, and must cover the star. Pick your first card."),
    )
}


def words_for(rules: Rules) -> Words:
    return (_SHORT_WORDS if is_short(rules) else WORDS)[rules.name]


def is_short(rules: Rules) -> bool:
    return length_in(rules.options()) == SHORT


def game_title(rules_name: str, length: str) -> str:
    """For a list, which has no room for the terms."""
    words = WORDS[rules_name]
    return gettext(words.short_title if length == SHORT else words.title)


def option_terms(rules: Rules, *, with_defaults: bool = True) -> list[str]:
    """What was chosen, in the reader's language."""
    chosen = rules.options()
    shown = [option for option in rules.offers if with_defaults or chosen[option.name] != option.default]
    return [gettext(option.choice(chosen[option.name]).term) for option in shown]
