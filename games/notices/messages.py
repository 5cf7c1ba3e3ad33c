"""The answer to words that were meant for a person."""

import textwrap
from dataclasses import replace

from django.utils.translation import gettext as _

from games.notices.scene import CHAT_WIDTH, letter_about
from games.outbox.letters import Block, Letter, heading, paragraph, quotation
from games.outbox.models import Mail
from games.outbox.notices import Role, notice


@notice("passed_on", role=Role.ANSWER)
def passed_on(mail: Mail) -> Letter:
    """Quotes the words, so that their writer sees whether all of them arrived."""
    facts = mail.facts
    blocks = [heading(facts["title"]), paragraph(facts["words"]), quoted(_("You wrote"), facts["said"])]
    return letter_about(mail, facts.get("kind", "answer"), f"Zatre: {facts['title']}", blocks)


def quoted(author: str, words: str) -> Block:
    """In lines so short that no mail program wraps one, and so leaves a word of it alone on a line."""
    lines = (line for said in words.splitlines() for line in textwrap.wrap(said, CHAT_WIDTH))
    return replace(quotation(author, words), text="\n".join([f"{author}:", *(f"“{line}”" for line in lines)]))
