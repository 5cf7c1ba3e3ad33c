"""A refusal speaks to the mover. Whoever reads a record did not make the move, and is told about it instead."""

from games.engine.refusals import Refusal, gettext_noop

RETOLD = {
    "You hold no {piece}.": gettext_noop("{name} holds no {piece}."),
    "You lay {piece} more often than you hold it.": gettext_noop(
        "{name} lays {piece} more often than the hand holds it."
    ),
    "The opening must cover {centre}, but yours covers {cells}.": gettext_noop(
        "The opening must cover {centre}, but this one covers {cells}."
    ),
    "Your move names {cell} twice.": gettext_noop("The move names {cell} twice."),
    "A turn is one card, on two cells. Your move covers {cells}.": gettext_noop(
        "A turn is one card, on two cells. This move covers {cells}."
    ),
    "A round opens with two cards, on four cells. Your move covers {cells}.": gettext_noop(
        "A round opens with two cards, on four cells. This move covers {cells}."
    ),
    "You may lay at most {most} tiles now. Your move covers {cells}.": gettext_noop(
        "At most {most} tiles may be laid now. This move covers {cells}."
    ),
    "{most} of your tiles can be laid, so they must be. Your move covers {cells}.": gettext_noop(
        "{most} tiles can be laid, so they must be. This move covers {cells}."
    ),
}


def retold(refusal: Refusal, mover: str) -> Refusal:
    if refusal.sentence not in RETOLD:
        return refusal
    name = "".join(filter(str.isprintable, mover[:80]))
    return type(refusal)(refusal.code, RETOLD[refusal.sentence], **refusal.facts, name=name)
