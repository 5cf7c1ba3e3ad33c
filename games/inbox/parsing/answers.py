"""The ways to say yes and no. The patterns are for folded words, with one space after each."""

import re

from games.engine.typed.spelling import any_of

# German lets these stand almost anywhere in a sentence.
_GLADLY = "(?: (?:doch|auch|wieder|natürlich|gerne?))*"
_SADLY = "(?: (?:leider|diesmal|dieses mal|diese woche|zurzeit|im moment|momentan))*"

YES = any_of(
    "yes, yeah, yep, yup, ok, okay, o k, okey, sure, of course, certainly, gladly, with pleasure, agreed, i agree",
    "(?:that is |thats )?(?:correct|right|fine|it), exactly, absolutely, all right, alright, count me in, im in",
    "(?:(?:id|i would) (?:love|be glad|be happy)|happy) to(?: play| join| take part)?, go ahead, sounds good",
    "play (?:it|that), do (?:it|that), (?:that is|thats) (?:exactly )?(?:what|the move|the one) i (?:meant|want)",
    "ja+, jawohl, jo, jep, gerne?, einverstanden, natürlich, (?:na|aber|alles) klar, selbstverständlich, genau(?: so)?",
    "(?:das )?(?:stimmt|passt)(?: so)?, (?:das ist )?(?:richtig|korrekt), in ordnung, mit vergnügen, freilich",
    f"(?:(?:ich )?bin|(?:da )?bin ich){_GLADLY} dabei",
    f"(?:ich (?:spiele?|mache?)|(?:da )?(?:spiele?|mache?) ich){_GLADLY} mit",
    f"ich (?:möchte|will){_GLADLY} (?:mitspielen|mitmachen)",
    "(?:so|das|den) (?:meinte|meine|wollte) ich(?: das| es)?, (?:so|das) (?:war|ist)(?: es| das)? gemeint",
    "(?:so|das) habe? ich(?: es| das)? gemeint, (?:so|den zug(?: so)?) (?:spielen|legen)",
    "jepp, japp, jada, javisst, ja da, gjerne, (?:det er )?(?:greit|riktig), selvfølgelig, (?:det )?stemmer",
    "jeg (?:er|blir)(?: gjerne)? med, det vil jeg(?: gjerne)?, det var (?:akkurat )?det jeg mente, akkurat, nettopp",
)
NO = any_of(
    "no, nope, (?:id |i would )?rather not, not (?:this time|this week|now|that one)",
    "i (?:cant|cannot) (?:make it|play|take part)(?: this time| this week)?, (?:that is|thats) not what i meant",
    "nein, nee, nö, (?:lieber|leider|diesmal|so) nicht, kein interesse",
    f"(?:diesmal|dieses mal|diese woche|leider){_SADLY} nicht, (?:ich muss|muss ich){_SADLY} absagen",
    f"(?:ich kann|kann ich){_SADLY} nicht (?:mitspielen|mitmachen|teilnehmen)",
    "(?:so|das|den) meinte ich(?: das)? nicht",
    "nei, neida, nei da, (?:helst|dessverre) ikke, ikke denne gangen, det var ikke det jeg mente",
    "jeg kan (?:dessverre )?ikke (?:være|bli) med",
)
_WARMLY = any_of("klar, sicher, so, ich will, veldig, good, great, gut, super, prima, fint, flott")
_REGRET = any_of("leider, dessverre, unfortunately, im afraid")

ANSWERS = {
    "yes": re.compile(rf"{YES} (?:(?:{YES}|{_WARMLY}) )*"),
    "no": re.compile(rf"(?:{_REGRET} )*{NO} (?:(?:{NO}|{_REGRET}) )*"),
}
