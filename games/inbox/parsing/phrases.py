"""A command in the words that people use, such as `Ja, gerne!` or `I accept, thanks`."""

import re

from games.engine.typed.courtesies import DOUBTING_SIGN, PHONE_SIGNATURE, casts_doubt, names_in, without_courtesies
from games.engine.typed.spelling import any_of, folded, phrases, words_in
from games.inbox.parsing.answers import ANSWERS, NO, YES
from games.inbox.parsing.commands import COMMAND_WORDS, OTHER_WORDS, Command, read_command

LONGEST_PHRASE = 160

ONLY_ASKING = frozenset(
    {"games", "help", "hint", "puzzle", "rating", "review", "say", "show", "standings", "tournaments", "try"}
)
"""These change nothing, so to obey one by mistake costs a mail and no more."""

_AS_TYPED = ("challenge", "short challenge", "lineup", "plan", "try")
_SOFTENERS = any_of(
    "i, we, hereby, gladly, happily, now, must, have to, will, ill, (?:id|i would) like(?: to)?, want to, me, my",
    "unfortunately, im afraid, ich, hiermit, gerne?, leider, jetzt, möchte, muss, will, mich, mir, meine, mal",
    "jeg, herved, gjerne, dessverre, nå, må, vil, ønsker(?: å)?, meg, mine, veldig",
)
_INVITATION = any_of(
    "(?:the|your) (?:invitation|invite|challenge), (?:die|deine|ihre) (?:einladung|herausforderung), einladung",
    "(?:invitasjonen|utfordringen)(?: din)?, invitation, challenge",
)
_THE_GAME = any_of("(?:the|this) game, (?:die|diese) partie, das spiel, partiet, spillet")
# What is left of a sentence without its softeners and its object.
_VERBS = {
    "accept": "accepted, nehme an, angenommen, akzeptiere, akzeptiert, akzeptieren, godtar, godtatt, aksepterer, "
    "aksepter, takker ja",
    "confirm": "confirmed, bestätige, bestätigt, bekrefter, bekreftet",
    "decline": "declined, lehne ab, abgelehnt, avslår, takker nei",
    "enter": "melde an, nehme teil, deltar, melder på",
    "help": "brauche hilfe, need help, trenger hjelp",
    "hint": "(?:give |need |can have )?(?:a|another|one more) hint, "
    "(?:gib |brauche |hätte )?(?:noch )?(?:ein|einen) (?:tipp|hinweis), "
    "(?:gi |trenger |kan få )?et (?:hint|tips)(?: til)?",
    "new game": "(?:id like |i would like |i want |start |play )?a new game, "
    "(?:(?:ich )?möchte (?:gerne? )?|hätte )?(?:eine neue partie|ein neues spiel)(?: spielen)?, "
    "(?:ha |spille )?et nytt parti",
    "puzzle": "(?:send |give )?(?:a|another|one more|a new|new|next|the next) puzzle, "
    "(?:schicke? |gib )?(?:(?:noch )?ein|(?:ein )?neues|nächstes|naechstes|das nächste) (?:rätsel|raetsel), "
    "(?:send |gi )?(?:en|(?:en )?ny|neste) oppgave(?: til)?",
    "rating": "(?:what is|whats|how is|show) rating, (?:wie (?:hoch )?ist|wie steht|zeige?) (?:wertung|wertungszahl), "
    "(?:hva er|vis) rating(?:en)?(?: min)?",
    "rematch": "eine revanche, a rematch, ha (?:en )?omkamp",
    "resign": "gebe auf, geb auf, gir opp, gi opp, resignerer, (?<=i )give up",
    "solo": "(?:play |start )?(?:a|another|a new|new) solo, play solo, "
    "(?:noch )?(?:ein|ein neues|neues) solo(?: spielen)?, "
    "solo spielen, (?:en|en ny|ny|nytt|et nytt) solo, spille? solo",
    "solution": "(?:show |tell |give )?(?:the )?(?:solution|answer), "
    "(?:zeige? |verrate? )?(?:die )?(?:lösung|loesung), (?:vis )?(?:fasit|fasiten|løsningen), vis svaret",
    "standings": "(?:what are|how are|show|send) the standings, (?:wie ist|wie steht|zeige?|schicke?) die tabelle, "
    "wie ist der (?:turnierstand|tabellenstand), (?:hvordan er|vis|send) tabellen",
    "withdraw": "melde ab, melder av",
}
_VERB = {name: re.compile(rf"(?:i )?{any_of(verbs)}") for name, verbs in _VERBS.items()}
_PADDING = re.compile(rf"\b(?:{_INVITATION}|{_THE_GAME}|{_SOFTENERS}|for|fur)\b")
_OPENING_ANSWER = re.compile(rf"^(?:(?P<yes>(?:{YES} )+)|{NO} )")
_COUNTS = {"a": 1, "one": 1, "eine": 1, "en": 1, "ei": 1, "two": 2, "zwei": 2, "to": 2, "three": 3, "drei": 3, "tre": 3}
_WEEKS = re.compile(rf"\b(\d\d?|{'|'.join(_COUNTS)}) ?(?:weeks?|wochen?|uker?)\b")
_LENGTH_FIRST = re.compile(r"^(\d+ \w+) (\w+)$")
_EVENT_FIRST = re.compile(rf"^((?:nr |nummer )?\d+) ({'|'.join(COMMAND_WORDS['enter'])})$")
_SPELLINGS = {folded(word): word for words in (*COMMAND_WORDS.values(), *OTHER_WORDS.values()) for word in words}
# After `Thanks` comes a name, unless it is one of these.
_NO_NAME = re.compile(
    phrases(*(", ".join(words) for words in COMMAND_WORDS.values()), *_VERBS.values()).pattern + rf"|\b{YES}\b|\b{NO}\b"
)
_SEE_YOU = re.compile(r"(?:see you|wir sehen uns|vi ses|vi sees) [^.,!]{1,40}[.!]")
_NOUNS = ("hint", "puzzle", "solution")
"""These words also head a paragraph, as in `Answer:`, and are thanked for."""
_THUMBS_UP = re.compile("[👍👌✅✔]")
_GLUED = re.compile(r"(?<=[a-z])(?=(?:Von|Sent|Sendt|Gesendet) )")


def command_in(line: str) -> Command | None:
    """The command that a whole, tidied line gives, with only harmless words round it."""
    command = read_command(line) or read_command(line.strip("\"'„“”«»*_ "))
    if command or not line or len(line) > LONGEST_PHRASE:
        return command
    text = folded(_GLUED.sub(" ", line))
    words = _bare_words(text)
    command = _spoken(words)
    if command is None and len(words) > 1 and words[-1] in names_in(line) and _is_set_apart(words[-1], text):
        command = _spoken(words[:-1])
    if not words and _THUMBS_UP.search(text) and not words_in(PHONE_SIGNATURE.sub("", text)):
        command = Command("yes")
    if command and command.name in _NOUNS and (line.endswith(":") or words[0] in ("for", "fur")):
        return None
    if command and command.name not in ONLY_ASKING and DOUBTING_SIGN.search(text):
        return None
    return command


def is_courtesy(line: str) -> bool:
    """A greeting, thanks, a farewell, or no word at all."""
    if len(line) > LONGEST_PHRASE:
        return False
    text = folded(line)
    return not _bare_words(text) or (bool(_SEE_YOU.fullmatch(text)) and not casts_doubt(text))


def _bare_words(text: str) -> list[str]:
    return words_in(without_courtesies(text, _NO_NAME))


def _is_set_apart(name: str, text: str) -> bool:
    return not _NO_NAME.match(name) and bool(re.search(rf"(?:[.!,-]|thanks|danke|takk) {name}\W*$", text))


def _spoken(words: list[str]) -> Command | None:
    text = "".join(f"{word} " for word in words)
    for name, answer in ANSWERS.items():
        if answer.fullmatch(text):
            return Command(name)
    opening = _OPENING_ANSWER.match(text)
    command = _requested(text[opening.end() if opening else 0 :].strip())
    # `No, withdraw` may be one answer or two.
    return None if command and opening and not opening["yes"] and command.name != "decline" else command


def _requested(text: str) -> Command | None:
    bare = " ".join(_PADDING.sub(" ", _WEEKS.sub(_in_days, text)).split())
    for name, verb in _VERB.items():
        if verb.fullmatch(bare) or verb.fullmatch(text):
            return Command(name)
    bare = _EVENT_FIRST.sub(r"\2 \1", _LENGTH_FIRST.sub(r"\2 \1", bare))
    command = read_command(" ".join(_SPELLINGS.get(word, word) for word in bare.split()))
    # Folding has spoilt names and moves. And `ich spiele` is no request for games.
    if command is None or command.name in _AS_TYPED or text.startswith(("ich spiele", "i help")):
        return None
    return command


def _in_days(weeks: re.Match[str]) -> str:
    return f"{7 * (_COUNTS.get(weeks[1]) or int(weeks[1]))} days"
