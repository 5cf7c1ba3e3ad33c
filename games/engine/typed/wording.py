"""Whether the words round a move leave it certain. The patterns are for folded text.

In the move's own sentence every word must be known as harmless. Another sentence may say anything, unless it asks about
the move or takes it back.
"""

import re

from games.engine.typed.courtesies import DOUBTING_SIGN, GREETING, HEDGE, NEGATION, casts_doubt, without_courtesies
from games.engine.typed.spelling import any_of, phrases, words_in

_FILLERS = (
    "ok, okay, well, so, then, now, here, this time, today, right, alright, all right, yes, fine, good, great, ah, oh",
    "finally, at last, just, simply, hm+, voila, done, ps, p\\.s, the, a, an, my, it, on, at, to, with, for me",
    "direction, richtung, retning, nach, til",
    "card, cards, tile, tiles, square, cell, field, \\d+ (?:points?|punkte?|poeng)",
    "also, dann, jetzt(?: aber)?, nun, hier, mal, einfach, heute, diesmal, na, gut, ja, tja, (?:alles )?klar, gerne?",
    "eben, noch, schnell, quickly, after (?:much|some|long) thought, nach (?:langem|einigem) (?:überlegen|nachdenken)",
    "endlich, fertig, die, der, das, den, eine, einen, meine?, meinen",
    "karte, karten, stein, steine, feld, auf, mit, von",
    "da, nå, her, vel, greit, altså, i dag, denne gangen, endelig, gjerne, jo, bra, ferdig, sånn, kort, kortet, brikke",
    "brikkene?, rute, mitt, min, en, et, på, med",
)
_MOVE = any_of(
    "move, go, turn, play, answer, reply, choice, opening, solution, zug, spielzug, antwort, lösung",
    "trekk, trekket, svar, løsning",
)
_LEAD_IN = phrases(
    *_FILLERS,
    f"(?:(?:next|first|last one|new|nächster|nächsten|erster|neuer|neste|første) )?{_MOVE}(?: mitt)?"
    r"(?: (?:nr\.? ?|no\.? ?|#)?\d+)?(?: (?:is|will be|ist|lautet|er|blir))?",
    "(?:here|this|it) (?:is|goes|comes), heres, here we go, lets, let me, i, ill, im, i (?:am|will|shall), going to",
    "(?:id|i would) like to, want to, go (?:for|with), going (?:for|with), put, place, lay, choose, pick, take, make",
    "playing, putting, placing, laying, (?:i mean|i meant), correction, use",
    "ich, lege?, spiele?, setze?, nehme?, ziehe?, wähle, mache?, platziere, möchte, ich (?:will|werde), würde gerne?",
    "(?:hier|das) (?:ist|kommt), wie folgt, folgende[ns]?, weiter gehts, los gehts, ich meinte, korrektur",
    "(?:ive |have )?decided on, (?:habe|entscheide) (?:ich )?mich für, har bestemt meg for",
    "jeg, legger?, legg, spiller?, spill, setter?, sett, velger, tar, plasserer, kjører, går for, jeg (?:vil|skal)",
    "ønsker å, her (?:er|kommer), (?:det blir|blir det), følgende, ut, jeg (?:mener|mente)",
    r"^\d+(?=[.)])",
)
_TAIL = phrases(
    *_FILLERS,
    f"(?:(?:is|ist|er) )?(?:my|mein|mitt) {_MOVE}, it is, thats (?:it|all), for you, from me",
    "legen, spielen, setzen, anlegen, ablegen, hinlegen, platzieren, eintragen, an, ab, hin, daneben, davon, das wars",
    "(?:that |das |det )?(?:makes|macht|ergibt|gibt|gir|blir) 1[012](?: points| punkte| poeng)?, entschieden",
    "(?:lege|spiele|setze) ich, (?:legger|spiller) jeg, blir det, for den, fra meg",
)
_ANSWERS_NO = re.compile(r"^\W*(?:no|nein|nei) ?[,.!:-]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b\w\.)(?<!\bdr\.)(?<!\bnr\.)(?<!\bbsp\.)(?<!\beks\.)(?<!\.\.)\s+")

_ABOUT_THE_MOVE = phrases(
    "play, played, move, lay, place, card, legal, allowed, valid",
    "possible, sure, decided?, final, count, score, points",
    "mind, meant?, submit, send, works?(?=\\W*$), that one, this one, (?:do|take) (?:it|this|that)",
    "spielen?, gespielt, legen?, gelegt, setzen, zug, karte, erlaubt, gültig, möglich, sicher, entschieden, punkte",
    "werten, ausführen, abschicken, endgültig, (?:geht|passt|stimmt|ginge) das, das (?:geht|passt|stimmt)",
    "spille?, spilt, legge?, trekk, trekket, kortet, lov, lovlig, gyldig, mulig, sikker, bestemt, poeng, går det an",
)
_TAKES_BACK = phrases(
    "ignore, disregard, scratch that, forget (?:it|that|this), (?:just|only) (?:an? )?(?:idea|test|thought|question)",
    "(?:just|only) (?:asking|testing|checking|kidding), example, second thoughts?, changed my mind, hold (?:on|off)",
    "still thinking, take (?:it|that) back, what if, not yet, thinking (?:of|about), considering",
    "ignorieren?, vergiss, nur (?:eine? |zum |zur )?(?:idee|test|frage|probe|gedanke|überlegung), beispiel",
    "doch nicht, lieber nicht, überlege, was wäre, anders überlegt",
    "ignorer, glem, bare (?:en |et )?(?:ide|test|tanke|forslag|spørsmål), eksempel, ikke ennå, ikke likevel, hva om",
    "ombestemt, vurderer, tenker fortsatt",
    "(?:oh|no|but) wait, scrap (?:it|that|this), cancel (?:it|that|this), never ?mind, oops, my mistake, belay that",
    "(?:ach|oh) (?:nein|nee|ne), moment mal, warte mal, quatsch, streich das, vertippt, verschrieben, irrtum",
    "nehme (?:das|ihn|den zug) zurück, kommando zurück, vent litt, nei vent, stryk det, skrev feil, angrer",
)
_SMALL_TALK = phrases(
    "how (?:are|is|was|have|has|did), hows, are you, have you, did you, will you, see you, weather, shall we",
    "wie (?:geht|gehts|war|ist), kommst du, bist du, hast du, warst du, seid ihr, sehen wir, wetter, bei (?:dir|euch)",
    "hvordan (?:går|har|var|er|står), kommer du, har du, er du, skal du, ses vi, været, med deg",
)
_NO_DOUBT = phrases(
    "not bad, no (?:problem|worries|hurry|rush), never mind, why not, nicht schlecht, kein problem, keine eile",
    "ikke (?:verst|dårlig), ingen (?:hast|fare)",
)
_EXCUSE = phrases("earlier, sooner, delay, früher, eher, verspätung, tidligere")
_REPORTS = phrases(
    "played, plays, was, were, had(?! an?), would, could, should",
    "said, says, suggest(?:ed|s)?, sent, tried, wrote, last",
    "why, what, can, may, try, wanted",
    "gespielt, gelegt, geschickt, geschrieben, spielte, legte, spielt, legt, war, hatte, würde, könnte, sollte, wollte",
    "sagt, sagte, meint, schon, letzter, warum, kann, darf, soll, geht",
    "spilte, la, var, hadde, ville, kunne, burde, sa, sier, foreslo, sendte, prøvde, forrige, hvorfor, hva, kan",
)
_DANGLING = re.compile(
    rf"\b{any_of('to, of, with, for, about, than, like, that, is, the, play, as, mit, für, als, wie, dass, ist')}$"
    rf"|\b{any_of('die, statt, med, om, enn, som, at, er, spille, legge, your, deine?, ditt')}$"
)
_GOES_ON = re.compile(r"(?:is|was|would|looks|seems|ist|war|ware|hat|hatte|geht|er|var|ser|gar|blir)\b")
_WRAPPED_FROM = 55


def sentences_in(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def is_harmless(before: str, after: str, names: set[str]) -> bool:
    """Judges the text on both sides of a move. Up to two of the `names` may sign it."""
    *earlier, lead_in = sentences_in(_ANSWERS_NO.sub("", before))
    tail, *later = sentences_in(after)
    signed = words_in(_TAIL.sub(" ", without_courtesies(tail, _REPORTS)))
    return (
        _is_lead_in(lead_in)
        and len(signed) <= 2
        and all(word in names and not _REPORTS.match(word) for word in signed)
        and not DOUBTING_SIGN.search(tail)
        and not any(map(doubts_a_move, (*earlier, *later)))
    )


def doubts_a_move(sentence: str) -> bool:
    """Whether a sentence beside a move asks about it or takes it back."""
    sentence = _NO_DOUBT.sub("", sentence)
    if _TAKES_BACK.search(sentence):
        return True
    if DOUBTING_SIGN.search(sentence):
        return bool(_ABOUT_THE_MOVE.search(sentence)) or not _SMALL_TALK.search(sentence)
    if not (NEGATION.search(sentence) or HEDGE.search(sentence)) or _EXCUSE.search(sentence):
        return False
    rest = without_courtesies(sentence, _REPORTS)
    return casts_doubt(rest) and (len(words_in(rest)) <= 3 or bool(_ABOUT_THE_MOVE.search(rest)))


def runs_into_a_move(line: str) -> bool:
    """Whether the line above a move is the start of the move's sentence, and not a harmless one."""
    sentence = sentences_in(line)[-1]
    if sentence.endswith((".", "!", "?")) and not sentence.endswith(("..", "z.b.", "e.g.", "eks.")):
        return False
    if _is_lead_in(sentence) or _is_lead_in(sentence.rpartition(",")[2] or sentence):
        return bool(HEDGE.search(_LEAD_IN.sub(" ", without_courtesies(sentence, _REPORTS))))
    is_wrapped = len(line) >= _WRAPPED_FROM and sentence[-1].isalnum()
    return is_wrapped or casts_doubt(sentence) or bool(_REPORTS.search(sentence) or _DANGLING.search(sentence))


def runs_on_from_a_move(line: str) -> bool:
    """Whether a line that starts in lower case, below a move, is the rest of the move's sentence."""
    sentence = without_courtesies(sentences_in(line)[0], _REPORTS)
    return bool(_GOES_ON.match(line) or _REPORTS.search(sentence)) or casts_doubt(sentence)


def _is_lead_in(text: str) -> bool:
    # The words after a greeting are a name, or else the lead-in itself.
    rests = (without_courtesies(text, _LEAD_IN), GREETING.sub(" ", text))
    return not DOUBTING_SIGN.search(text) and any(not words_in(_LEAD_IN.sub(" ", rest.strip())) for rest in rests)
