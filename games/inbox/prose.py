"""A player's own words, made fit for another person to read."""

import re

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.lib.text import paragraphs

CUT = "[…]"
# A link or a reply address of ours is a key to the writer's account, and a mail program may have rewritten it.
_LINK = re.compile(r"://|\bwww\.|\bmailto:|\+\w+@|\w\.[a-z]{2,}/|/play/", re.IGNORECASE)
_CARDS = re.compile(r"\b[0-6]/[0-6](?:[ ,;]+[0-6]/[0-6])+\b")
_LONGEST_READ = 20_000


def fit_to_pass_on(prose: str) -> str:
    """Without links, reply addresses and the writer's hand, in case they were pasted or quoted with no mark."""
    hand = re.compile(rf"(?:{'|'.join(map(re.escape, _labels_of_the_hand()))}):.*")
    lines = (_CARDS.sub(CUT, hand.sub(CUT, line)) for line in paragraphs(prose[:_LONGEST_READ]))
    kept = (" ".join(CUT if _LINK.search(word) else word for word in line.split()) for line in lines)
    return "\n".join(line for line in kept if line != CUT)


def shortened(words: str, limit: int) -> str:
    return words if len(words) <= limit else f"{words[: limit - len(CUT) - 1]} {CUT}"


def _labels_of_the_hand() -> list[str]:
    labels = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            labels.append(_("Your hand"))
    return labels
