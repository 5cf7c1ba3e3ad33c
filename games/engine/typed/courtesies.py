"""What people write round any request, and that changes nothing. The patterns are for folded text."""

import re

from games.engine.typed.spelling import any_of, folded, phrases, words_in

_DEVICE = any_of(
    r"my, the, a, an, for, on, app, mail, e-?mail, phone, mobile, device, tablet, smartphone, secure, all new, \w+-\w+",
    "meinem(?:/meiner)?, meiner, der, dem, mit, für, handy, mobiltelefon, gerät, telefon, diese, nachricht, wurde, aus",
    "min, mitt, mobil, mobiltelefon, enhet, nettbrett, smarttelefon, e-post, magenta, telekom, vodafone, freenet",
    r"i ?phone, i ?pad, ios, android, samsung, galaxy(?: tab)?(?: [as]\d\d?)?",
    r"huawei, xiaomi, sony, xperia, pixel, doro",
    r"yahoo, outlook, gmail, gmx, web\.de, aol, proton, windows(?: 1\d)?, blackberry, k-9",
)
_DEVICES = rf"(?: {_DEVICE}\b){{1,8}}"
PHONE_SIGNATURE = re.compile(
    rf"(?:sent (?:from|with|via|using)|gesendet (?:von|mit|uber)|sendt? (?:fra|med)){_DEVICES}"
    rf"|(?:diese nachricht wurde )?(?:von|mit)(?= meine| der| outlook| samsung){_DEVICES} (?:gesendet|versendet)"
    r"|(?:get |fa |last ned |hent )?outlook f[ou]r (?:ios|android)(?: herunterladen| beziehen)?(?: ?<\S{1,60}>)?"
)
"""It may be glued to the word before it."""

GREETING = phrases(
    "hi, hello, hey, hiya, dear, (?:good )?(?:morning|afternoon|evening)",
    "hallo, hallöchen, moin(?: moin)?, servus, liebe, lieber(?! nicht), liebes, guten (?:morgen|tag|abend), tach, huhu",
    "grüß (?:gott|dich|euch), grüezi, sehr geehrte[r]?",
    "hei(?: hei| på deg| igjen)?, heisann, hallois, kjære, god (?:morgen|dag|kveld|formiddag|ettermiddag), morn",
)
FAREWELL = phrases(
    "(?:(?:with )?(?:best|kind|kindest|warm) )?(?:regards|wishes), cheers, yours(?: sincerely)?, all the best",
    "(?<!id )(?<!would )love",
    "(?:many )?thanks, thank you, thx, ta, best, take care, bye for now",
    "(?:mit )?(?:(?:viele|liebe|beste|schöne|herzliche|freundliche|sonnige)[nr]? )*(?:gruß|grüße|grüßen)",
    "lg, vg, mfg, glg, hg, danke, dankeschön, (?:vielen|besten|herzlichen|lieben) dank, tschüss?, ciao, herzlichst",
    "bis (?:bald|dann|später), alles (?:gute|liebe), herzlich",
    "(?:med )?(?:vennlig |beste )?(?:hilsen|hilsener), mvh, vh, klem, (?:tusen |mange )?takk, ha det(?: bra)?",
)
_PLEASANTRY = phrases(
    "please, pls, (?:very|so) much, a lot, again, sorry, apologies, good luck, have fun, well played, well done, x+",
    "for (?:the|your|my) (?:delay|wait|late reply|invitation|invite|game|mail|patience|reminder), for waiting",
    "(?:its )?your (?:turn|move|go)(?: now)?, over to you, (?:nice|good|great) (?:one|move|game), see you(?: soon)?",
    "have an? (?:nice|good|lovely|great) \\w+, (?:i am |im |i )?look(?:ing)? forward(?: to (?:it|playing|the \\w+))?",
    "(?:i )?hope (?:you are|youre|all is) well, good night, merry christmas, happy (?:new year|easter|christmas)",
    "bitte, bitteschön, sehr, schön, entschuldigung, entschuldige, viel (?:glück|spaß|erfolg), gutes spiel, guter zug",
    "(?:für )?die (?:verspätung|späte antwort|einladung|partie|erinnerung|geduld), tut mir leid, gute nacht",
    "(?:jetzt |nun )?(?:du bist|bist du) (?:jetzt |wieder )?(?:dran|am zug|an der reihe), dein zug, jetzt du",
    "(?:einen |ein |noch einen )?schöne[ns]? (?:tag|abend|sonntag|wochenende|woche|feiertage)(?: noch)?, gut gespielt",
    "(?:ich )?freue? mich(?: schon| sehr)*(?: darauf| drauf| auf (?:die|das|unsere?) \\w+)?, guten rutsch",
    "frohe (?:weihnachten|ostern), frohes (?:fest|neues jahr)",
    "vær så (?:snill|god), værsågod, beklager, unnskyld, lykke til, (?:nå er det )?din tur(?: nå)?, godt spilt",
    "(?:for )?(?:sent svar|forsinkelsen|ventetiden|invitasjonen|partiet|sist), skal du ha, bra trekk, godt nytt år",
    "(?:ha en )?(?:fortsatt )?(?:fin|god) (?:dag|kveld|helg|jul|påske|natt)(?: videre)?, (?:jeg )?gleder meg",
    "and, und, og",
)
_NAME = r"(?: (?:dr|mr|mrs|herr|frau|fra|from|von|deine?|din|dear|lieber?|kjare)\b\.?)*"
_ADDRESSED = re.compile(rf"{GREETING.pattern},?{_NAME}(?: [^\W\d]+(?:[ -][^\W\d]+){{0,2}}(?= ?[,.!:;-]|$)| [^\W\d]+)?")
_SIGNED = re.compile(rf"{FAREWELL.pattern}[,.! -]*{_NAME}(?:[ -]*\b[^\W\d]+\b\.?){{0,3}}(?=\W*$)")
_SMILEY = re.compile(r"<3|(?<!\w)[:;]-?[dpo]\b")

DOUBTING_SIGN = re.compile("[?¿❓❔🤔🤷❌❎✖🚫⛔👎🙅]")
NEGATION = phrases(
    "no, not, never, nope, cannot, (?:do|does|did|ca|wo|is|was|would|should|could|have)nt, neither, nor, without",
    "nein, nee, nicht, nich, nie, niemals, kein, keine[nmrs]?, keinesfalls, nichts",
    "nei, ikke, ikkje, aldri, ingen, neppe",
)
HEDGE = phrases(
    "maybe, perhaps, possibly, probably, might, if, unless, whether",
    "or, either, almost, nearly, unsure, wonder(?:ing)?",
    "wait, later, tomorrow, example, e\\.g, eg, test, testing, wrong, mistake, oops, illegal, invalid, refused, cancel",
    "ignore, stop, undo, considering, thinking, draft, joke, kidding, but, instead",
    "vielleicht, evtl, eventuell, wahrscheinlich, wenn, falls, ob, oder, fast, beinahe, eigentlich, unsicher, warte",
    "warten, später, beispiel, bsp, z\\. ?b, falsch, fehler, irrtum, quatsch, unsinn, ungültig, abgelehnt, stopp, halt",
    "überlege, probe, versuch, vorschlag, frage, scherz, aber, statt, anstatt, storno, zurück, verboten, moment",
    "kanskje, muligens, hvis, dersom, eller, nesten, egentlig, usikker, vent, senere, i morgen, eksempel, f\\. ?eks",
    "feil, ugyldig, ulovlig, avvist, lurer, vurderer, forslag, men, angrer",
)


def without_courtesies(text: str, keep: re.Pattern[str]) -> str:
    """A name goes with its greeting or farewell. What casts doubt, or what `keep` finds, is no name."""

    def dropped(formula: re.Pattern[str], match: re.Match[str]) -> str:
        name = formula.sub("", match[0], count=1)
        return f" {name} " if casts_doubt(name) or keep.search(name) else " , "

    text = _PLEASANTRY.sub(" ", _SMILEY.sub(" ", PHONE_SIGNATURE.sub(" ", text)))
    text = _SIGNED.sub(lambda match: dropped(FAREWELL, match), " ".join(text.split()))
    text = _ADDRESSED.sub(lambda match: dropped(GREETING, match), text)
    return GREETING.sub(" ", FAREWELL.sub(" ", text))


def casts_doubt(text: str) -> bool:
    return bool(DOUBTING_SIGN.search(text) or NEGATION.search(text) or HEDGE.search(text))


def names_in(typed: str) -> set[str]:
    """The words that are written as a name is, folded."""
    return {word for word in (folded(word) for word in words_in(typed) if word.istitle()) if not casts_doubt(word)}
