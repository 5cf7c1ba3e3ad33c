"""An entry that names its event, as in `anmelden Liga`. Any words can be a name, so only a whole letter is read so."""

import re

from games.engine.typed.courtesies import casts_doubt
from games.engine.typed.spelling import any_of, folded, phrases, words_in
from games.inbox.parsing.commands import COMMAND_WORDS, Command
from games.inbox.parsing.letter import OwnLine, Zone
from games.inbox.parsing.phrases import LONGEST_PHRASE

MOST_WORDS = 6

_ENTER = any_of(", ".join(COMMAND_WORDS["enter"]))
_PLEASE = phrases("please, bitte, gerne?, gjerne, danke, thanks, takk")
_NAME = (
    rf"(?:{any_of('for, in, für, zu, zur, zum, an, am, bei, beim, i, på')} )?"
    rf"(?:{any_of('the, der, die, das, den, dem')} )?(.+)"
)
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_ENTER} {_NAME}",
        rf"(?:ich (?:mochte|will) (?:mich )?)?{_NAME} {any_of('anmelden, teilnehmen')}",
        rf"ich melde mich {_NAME} an",
    )
]
_BEHIND_A_LABEL = re.compile(rf": ?{_ENTER}\b")
"""That is how our own mails show the command."""
_OF_A_SENTENCE = phrases(
    "i, me, you, your, we, it, is, can, will, how, ich, mich, mir, du, dich, sie, wir, uns, man, sich, es, ist, kann",
    "geht, klappt, wie, wo, wann, noch, schon, neu, jeg, meg, vi, er, kan, hvordan",
)


def named_entry(letter: list[OwnLine]) -> Command | None:
    """Its argument is the name, folded."""
    said = [line.text for line in letter if line.zone is Zone.BODY and not line.is_courtesy]
    if len(said) != 1 or len(said[0]) > LONGEST_PHRASE:
        return None
    text = folded(said[0])
    if casts_doubt(text) or _BEHIND_A_LABEL.search(text):
        return None
    bare = " ".join(words_in(_PLEASE.sub(" ", text)))
    name = next((match[1] for form in _FORMS if (match := form.fullmatch(bare))), "")
    is_name = any(map(str.isalpha, name)) and len(name.split()) <= MOST_WORDS and not _OF_A_SENTENCE.search(name)
    return Command("enter", name) if is_name else None
