"""The commands that a line can give, and the words for them."""

import re
from dataclasses import dataclass

from games.engine.length import SHORT
from games.engine.notation import read_move
from games.engine.pieces import Move
from games.engine.refusals import Unreadable
from games.inbox.parsing.line_ups import LINE_UP_WORDS, line_up_in
from games.players.typed import QUOTED, normalize_name

# To add a language, add its words, in lower case. A word that people also write as a greeting must not be one.
COMMAND_WORDS: dict[str, tuple[str, ...]] = {
    "accept": ("accept", "annehmen", "godta"),
    "bye": ("bye", "freilos", "frirunde"),
    "challenge": ("challenge", "herausfordern", "fordere", "utfordre", "utfordr"),
    "confirm": ("confirm", "bestätigen", "bestaetigen", "bekreft"),
    "decline": ("decline", "ablehnen", "avslå", "avsla"),
    "deutsch": ("deutsch",),
    "digest": ("digest", "tagesübersicht", "tagesuebersicht", "dagsoversikt"),
    "english": ("english",),
    "enter": ("enter", "anmelden", "teilnehmen", "delta"),
    "forgive": ("forgive", "verzeihen", "tilgi"),
    "games": ("games", "partien", "spiele", "partier"),
    "give": ("give", "schenke", "schenken", "gi"),
    "help": ("help", "hilfe", "hjelp"),
    "hint": ("hint", "tipp", "tips"),
    "lineup": LINE_UP_WORDS,
    "link": ("link", "lenke"),
    "login": ("login", "einloggen", "innlogging"),
    "new game": ("new", "neue", "neues", "nytt"),
    "norsk": ("norsk",),
    "plan": ("plan", "plane", "planen", "planlegg"),
    # Not `aufgabe`, which also means giving up.
    "puzzle": ("puzzle", "puzzles", "rätsel", "raetsel", "oppgave", "oppgaver"),
    "rating": ("rating", "wertung", "wertungszahl"),
    "ready": ("ready", "bereit", "klar"),
    "receipts": ("receipts", "bestätigungen", "bestaetigungen", "quittungen", "kvitteringer", "kvittering"),
    "rematch": ("rematch", "revanche", "omkamp"),
    "resign": ("resign", "aufgeben", "resigner"),
    "review": ("review", "analyse"),
    "say": ("say", "sag", "sage", "si"),
    "share": ("share", "teilen", "del", "dele"),
    "show": ("show", "zeigen", "zeige", "vis"),
    "solo": ("solo",),
    "solution": ("solution", "answer", "lösung", "loesung", "auflösung", "fasit", "løsning", "losning"),
    "standings": ("standings", "tabelle", "tabell"),
    "tournaments": ("tournaments", "turniere", "turneringer"),
    "try": ("try", "teste", "probiere", "prøv", "prov"),
    "vacation": ("vacation", "urlaub", "ferie"),
    "void": ("void", "annullieren", "annulieren", "annuller", "annullere"),
    "withdraw": ("withdraw", "abmelden", "avmeld"),
}
OTHER_WORDS: dict[str, tuple[str, ...]] = {
    "board": ("board", "brett", "brettspiel", "brettspill"),
    "card": ("cards", "card", "karten", "kartenspiel", "kortspill"),
    "days": ("days", "day", "tage", "tag", "dager", "dag"),
    "game": ("game", "partie", "spiel", "parti", "spill"),
    "hours": ("hours", "hour", "h", "stunden", "stunde", "timer", "time"),
    "off": ("off", "end", "ende", "beenden", "aus", "ausschalten", "slutt", "av"),
    "on": ("on", "an", "ein", "einschalten", "på", "pa"),
    "short": ("short", "kurz", "kurze", "kurzen", "kurzes", "kort"),
}

_NAME_BY_WORD = {word: name for name, words in COMMAND_WORDS.items() for word in words}
_FIRST_WORD = re.compile(r"([^\W\d]+)\b ?(.*)")


def any_word_for(name: str) -> str:
    return f"(?:{'|'.join(map(re.escape, OTHER_WORDS[name]))})"


_ARGUMENTS = {
    "bye": re.compile(r"([0-9]{1,4})"),
    "enter": re.compile(r"(?:(?:(?:n[or]\.?|number|nummer|#) ?)?([0-9]{1,4}))?"),
    "give": re.compile(rf"([0-9]{{1,4}})(?: ?{any_word_for('hours')})?"),
    "vacation": re.compile(rf"(?:([0-9]{{1,4}})(?: ?{any_word_for('days')})?)?"),
    "void": re.compile(rf"(?:(?:{any_word_for('game')} ?)?#?([0-9]{{1,9}}))?"),
}
_ARGUMENTS["puzzle"] = _ARGUMENTS["review"] = _ARGUMENTS["void"]
_A_SHORT_GAME = rf"{any_word_for('short')} ?{any_word_for('game')}"
_NEW_SHORT_GAME = re.compile(rf"{_A_SHORT_GAME}|{any_word_for('game')},? \(?{any_word_for('short')}\)?")
# Alone, the word counts only in lower case and with no comma before it: Short and Kurz are names too.
_TO_A_SHORT_GAME = re.compile(
    rf"(?:(?i:,? (?:(?:to a|zu einer|zu einem|zur|til et) )?{_A_SHORT_GAME}| \({any_word_for('short')}\))"
    rf"|(?<!,)(?<! and)(?<! und)(?<! og) {any_word_for('short')})(?=(?: heraus)?[.!]?$)"
)
_SWITCHES = ("digest", "link", "receipts")
# A mail program turns a typed address into a link, and may then write it twice.
_OPPONENT = r"([\w.+'@-]{1,254})(?: ?<(?:mailto:)?[^<> ]{1,254}>)?"
_OPPONENTS = re.compile(rf"(?:: ?)?({_OPPONENT}(?:(?: ?, ?| (?:and|und|og) ){_OPPONENT}){{0,9}})(?: heraus)?")
_NAME_WORD = r"(?!(?:and|und|og) )[\w.'-]{1,80}+"
_NAMED_ADDRESS = re.compile(
    rf"(?<![^ ,:])({QUOTED}|(?:(?![a-z])(?:{_NAME_WORD} ){{1,3}})?{_NAME_WORD}) ?<(?:mailto:)?([^<> @]+@[^<> ]+)>"
)
_NO_OPPONENTS = {"accepted", "declined", "me", "mich", "meg", "you", "dich", "deg"}


@dataclass(frozen=True)
class Command:
    """The argument is a number in digits, `on`, `off`, a game's terms, opponents, a move, the text to say, or empty."""

    name: str
    argument: str = ""


def read_command(line: str) -> Command | None:
    """The command that a whole, tidied line gives."""
    if (players := line_up_in(line)) is not None:
        return Command("lineup", players)
    match = _FIRST_WORD.fullmatch(line)
    name = _NAME_BY_WORD.get(match[1].lower()) if match else None
    if match is None or name is None:
        return None
    if name == "challenge" and (opponents := _TO_A_SHORT_GAME.sub("", match[2])) != match[2]:
        names = _argument(name, opponents)
        return None if names is None else Command("short challenge", names)
    argument = _argument(name, match[2])
    return None if argument is None else Command(name, argument)


def move_in(line: str) -> Move | None:
    try:
        return read_move(line)
    except Unreadable:
        return None


def _argument(name: str, rest: str) -> str | None:
    if name == "say":
        return rest[1:].strip() or None if rest.startswith(":") else None
    rest = (rest[:-1] if rest.endswith((".", "!")) else rest).strip()
    if name in ("plan", "vacation") and rest.lower() in OTHER_WORDS["off"]:
        return "off"
    if name in ("plan", "try") and rest:
        typed = rest.removeprefix(":").strip()
        return typed if move_in(typed) else None
    if name == "try":
        return None
    if name in _SWITCHES:
        return next((state for state in ("on", "off") if rest.lower() in OTHER_WORDS[state]), None)
    if name == "challenge":
        return _opponents(rest)
    if name == "new game":
        return "" if rest.lower() in OTHER_WORDS["game"] else SHORT if _NEW_SHORT_GAME.fullmatch(rest.lower()) else None
    if name == "solo":
        return _solo_terms(rest.lower())
    if name not in _ARGUMENTS:
        return None if rest else ""
    match = _ARGUMENTS[name].fullmatch(rest.lower())
    return match[1] or "" if match else None


def _solo_terms(typed: str) -> str | None:
    """The rule set, `short`, both or neither, in that order. Alone, the Norwegian `kort` means cards."""
    words = ["cards"] if typed == "kort" else re.findall(r"[^ ,:()]+", typed)
    named = [name for name in ("card", "board", SHORT) for word in words if word in OTHER_WORDS[name]]
    fillers = [word for word in words if word in OTHER_WORDS["game"]] if named else []
    is_clear = len(named) + len(fillers) == len(words) and named[1:] in ([], [SHORT])
    return " ".join(named) if is_clear else None


def _opponents(typed: str) -> str | None:
    """Player names and addresses, with a space between them. A named address becomes `"Name" <address>`."""
    mailboxes = {
        address: '"{}" <{}>'.format(re.sub(r'["\\<>]', "", normalize_name(name)), address)
        for name, address in _NAMED_ADDRESS.findall(typed)
    }
    typed = _NAMED_ADDRESS.sub(r"\2", typed)
    match = _OPPONENTS.fullmatch(re.sub(r"^<([^<> ]+)>$", r"\1", typed))
    if match is None or match[1].lower() in _NO_OPPONENTS:
        return None
    names = []
    for opponent in re.split(r" ?, ?| (?:and|und|og) ", match[1]):
        name, _, address = opponent.partition("<")
        names.append((name if "@" in name or not address else address.removeprefix("mailto:")).strip(" >"))
    return " ".join(mailboxes.get(name, name) for name in names)
