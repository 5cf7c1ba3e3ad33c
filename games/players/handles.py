"""The unique names by which players are challenged and listed."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.engine.outcome import BOT_PREFIX

GUEST_PREFIX = "guest-"
FORMER_PREFIX = "former-"
LONGEST_HANDLE = 30


def handle_key(handle: str) -> str:
    """Handles with the same key are the same name."""
    return unicodedata.normalize("NFKC", handle).casefold()


def validate_handle(handle: str) -> None:
    if len(handle) > LONGEST_HANDLE or not re.fullmatch(r"\w[\w.-]*", handle):
        sentence = _("A player name is one word of up to {limit} letters, digits, dots, hyphens or underscores.")
        raise ValidationError(sentence.format(limit=LONGEST_HANDLE), "bad_name")
    for prefix in (BOT_PREFIX, GUEST_PREFIX, FORMER_PREFIX):
        if handle_key(handle).startswith(prefix):
            raise ValidationError(_("Names that start with “{prefix}” are reserved.").format(prefix=prefix), "bad_name")


def suggested_handle(name: str) -> str:
    """A valid handle that looks like `name`. It may be taken."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", name))
    return "".join(word[:1].upper() + word[1:] for word in words)[: LONGEST_HANDLE - 6] or "Player"
