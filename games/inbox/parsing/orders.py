"""The chat and the commands that a letter gives. A command word that only happens to fill a line gives none."""

import re

from games.engine.typed.spelling import folded, phrases
from games.engine.typed.wording import sentences_in
from games.inbox.parsing.commands import Command
from games.inbox.parsing.doubts import belongs_to_a_sentence
from games.inbox.parsing.letter import OwnLine, Zone, paragraphs_of
from games.inbox.parsing.phrases import LONGEST_PHRASE, ONLY_ASKING, command_in

MOST_SENTENCES = 8
"""A letter comes to its point before that."""

ABSENCE = phrases(
    "out of (?:the )?office, automatic reply, auto-? ?reply, automated (?:reply|response), away (?:until|from|till)",
    "(?:limited|no) access to, (?:back|returning|return) on, on (?:my return|annual leave|leave), currently away",
    "abwesenheit\\w*, abwesend, automatische antwort, nicht (?:\\w+ )?(?:erreichbar|zu erreichen), außer haus",
    "nicht im (?:büro|haus|hause), nicht weitergeleitet, nach meiner rückkehr, wieder (?:erreichbar|im büro)",
    "automatisk svar, autosvar, fravær\\w*, ikke (?:til ?stede|på kontoret|tilgjengelig), ute av kontoret, bortreist",
    "er tilbake",
)
"""The words of an out-of-office note, in folded text."""

_MOST_CLAUSES = 3
_ANSWERS = (Command("yes"), Command("no"))
_SAYS_YES = (Command("yes"), Command("ready"))
_SALUTATION = re.compile(r"[^\W\d]+(?: [^\W\d]+)?,")


def chat_and_rest(letter: list[OwnLine]) -> tuple[str, list[OwnLine]]:
    """`say:` runs to the end of its paragraph, or to a sign-off, or to a move that is no part of its sentence."""
    remarks: list[list[str]] = []
    rest: list[OwnLine] = []
    is_open = False
    for index, line in enumerate(letter):
        if line.zone is Zone.BODY and line.command and line.command.name == "say":
            remarks.append([line.command.argument])
            is_open = True
        elif is_open and _goes_on(letter[index - 1], line, letter[index + 1 : index + 2]):
            remarks[-1].append(line.text)
        else:
            rest.append(line)
            is_open = False
    return "\n".join(map(" ".join, remarks)), rest


def commands_in(letter: list[OwnLine], has_move: bool) -> tuple[list[Command], bool]:
    """The commands, and whether there is prose beside them."""
    body = [line for line in letter if line.zone is Zone.BODY]
    ordered = [
        line.command
        for index, line in enumerate(body)
        if line.command
        and not _is_within_a_sentence(body[max(index - 1, 0) : index], line, body[index + 1 : index + 2])
    ]
    prose = [line for index, line in enumerate(body) if _is_prose(line, is_first=not index)]
    if ABSENCE.search(folded(" ".join(line.text for line in prose))):
        ordered = [command for command in ordered if command.argument]
    # Beside something more exact, these are only its first word.
    if has_move:
        ordered = [command for command in ordered if command not in (*_SAYS_YES, Command("no"), Command("solution"))]
    if any(command.name not in ("yes", "no", "decline") for command in ordered):
        ordered = [command for command in ordered if command.name != "yes"]
    if any(command.name == "lineup" for command in ordered):
        ordered = [command for command in ordered if command.name != "accept"]
    if Command("decline") in ordered:
        ordered = [command for command in ordered if command.name != "no"]
    return ordered, bool(prose)


def command_in_prose(letter: list[OwnLine]) -> Command | None:
    """The command that a sentence is or opens with, as in `I resign, you are too good.` It is only ever asked about."""
    body = [line for line in letter if line.zone is Zone.BODY]
    texts = [" ".join(line.text for line in lines if not line.is_courtesy) for lines in paragraphs_of(body)]
    if ABSENCE.search(folded(" ".join(texts))):
        return None
    sentences = [sentence for text in texts if text for sentence in sentences_in(text)][:MOST_SENTENCES]
    if len(sentences) == 1 and (asked := command_in(sentences[0].rstrip("? "))) and asked not in _ANSWERS:
        return None if asked.name in ONLY_ASKING else asked
    found = [command for command in map(_opening_command, sentences) if command and command.name not in ONLY_ASKING]
    return min(found, key=lambda command: command in _ANSWERS, default=None)


def _opening_command(sentence: str) -> Command | None:
    clauses = sentence[:LONGEST_PHRASE].split(",")[:_MOST_CLAUSES]
    for count in range(len(clauses), 0, -1):
        opening = ",".join(clauses[:count])
        # One word before a comma is as likely the first of a list.
        if (command := command_in(opening)) and (command in _ANSWERS or " " in opening or opening == sentence):
            return command
    return None


def _goes_on(above: OwnLine, line: OwnLine, below: list[OwnLine]) -> bool:
    # A name below an unfinished line is the sentence's last word.
    if line.follows_gap or (line.zone is not Zone.BODY and (above.is_finished or line.is_courtesy or not line.is_name)):
        return False
    if not line.move:
        return True
    return belongs_to_a_sentence(above, line) or any(belongs_to_a_sentence(line, later) for later in below)


def _is_prose(line: OwnLine, is_first: bool) -> bool:
    is_salutation = is_first and line.text.istitle() and _SALUTATION.fullmatch(line.text)
    return not (line.is_request or line.is_courtesy or is_salutation)


def _is_within_a_sentence(above: list[OwnLine], line: OwnLine, below: list[OwnLine]) -> bool:
    """Wrapping leaves any word alone on a line, and the next paragraph may still finish a sentence."""
    for earlier in above:
        is_open = _is_prose(earlier, is_first=True) and not earlier.is_finished and not earlier.text.endswith(":")
        if is_open and not line.follows_gap:
            return True
        if not line.follows_gap and earlier.is_courtesy and earlier.text[0].islower() and line.text[0].islower():
            return not earlier.is_finished and not earlier.text.endswith(",") and bool(below or line.is_finished)
    return not line.is_finished and any(
        not later.follows_gap and _is_prose(later, is_first=False) and not _starts_anew(line, later) for later in below
    )


def _starts_anew(command: OwnLine, below: OwnLine) -> bool:
    """A capital after a one-word line may be a German noun, but hardly with a whole sentence after it."""
    return below.text[0].isupper() and below.text.count(" ") > 2 and not command.text.endswith(",")
