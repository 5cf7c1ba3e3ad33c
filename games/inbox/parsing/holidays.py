"""A vacation with dates, such as `Urlaub vom 3.1. bis 17.1.` or `away until 15 January`.

Its command's argument is `FIRST..LAST`. A day is `[YYYY-]MM-DD`. FIRST may be `today` or `tomorrow`, and LAST a number
of days. The reader does not know today's date, so `days_meant` supplies the years.
"""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from games.engine.typed.courtesies import NEGATION, casts_doubt, without_courtesies
from games.engine.typed.spelling import any_of, folded, phrases, words_in
from games.inbox.parsing.commands import Command, any_word_for

LONGEST_TEXT = 600
HALF_A_YEAR = timedelta(days=183)

_MONTHS = (
    "january, januar, jänner, jan",
    "february, februar, feb",
    "march, märz, mars, mrz, mar",
    "april, apr",
    "may, mai",
    "june, juni, jun",
    "july, juli, jul",
    "august, aug",
    "september, sept, sep",
    "october, oktober, oct, okt",
    "november, nov",
    "december, dezember, desember, dec, dez, des",
)
_MONTH = any_of(*_MONTHS)
_WEEKDAY = any_of(
    "(?:mon|tues|wednes|thurs|fri|satur|sun)day, (?:mon|diens|donners|frei|sams|sonn)tag, mittwoch, sonnabend",
    "(?:man|tirs|ons|tors|fre|lør|søn)dag",
)
_ORDINAL = r"(?:st|nd|rd|th|\.)?"
# Each way to write a day, and the same as `<day month year>`.
_DAYS = (
    (r"\b(20\d\d)-(\d\d)-(\d\d)\b", r"<\3 \2 \1>"),
    (r"(?<![\d<])(\d\d?)\. ?(\d\d?)(?:\.(20\d\d|\d\d)\b|\. (20\d\d)\b|\.|\b)", r"<\1 \2 \3\4>"),
    (r"(?<![\d<])(\d\d?)/(\d\d?)(?:/(20\d\d|\d\d))?\b", r"<\1 \2 \3>"),
    (rf"(?<![\d<])(\d\d?){_ORDINAL} ?(?:of )?({_MONTH})\b\.?(?:,? (20\d\d)\b)?", r"<\1 \2 \3>"),
    (rf"(?<!<\d )(?<!<\d\d )\b({_MONTH})\.? (\d\d?)(?!\d){_ORDINAL}(?:,? (20\d\d)\b)?", r"<\2 \1 \3>"),
)
_FILLER = re.compile(rf"\b(?:{_WEEKDAY}\b,?|the|dem|den|zum|einschl(?:iesslich|\.)|inkl\.|and including|og med) ?")
_DAY = r"<\d+ \w+ \d*>"
_FROM = r"(?:from|starting|vom|von|ab|fra)"
_UNTIL = r"(?:until|till|through|to|bis|til|[-\u2013\u2014])"
_COUNT = rf"(?:(?:for|fur|i) )?(?P<count>\d{{1,3}}) ?(?:{any_word_for('days')}n?|(?P<weeks>weeks?|wochen?|uker?))\b"
_FIRST = rf"(?P<first>{_DAY}|(?:today|heute|i dag|now|jetzt|sofort|na|tomorrow|i morgen|morgen)\b)"
_SPANS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:\b{_FROM} )?{_FIRST} ?{_UNTIL} ?(?P<last>{_DAY})",
        rf"(?:\b{_FROM} )?(?<![\d<])(?P<day>\d\d?){_ORDINAL} ?{_UNTIL} ?(?P<last>{_DAY})",
        rf"(?:\b{_FROM} )?(?P<first>{_DAY}) ?{_UNTIL} ?(?P<last_day>\d\d?)\b{_ORDINAL}",
        rf"\b{_FROM} {_FIRST},? {_COUNT}",
        rf"\b{_COUNT},? (?:\w+ )?{_FROM} {_FIRST}",
        rf"\b(?:until|till|through|bis|til) (?P<last>{_DAY})",
    )
]
_VACATION = phrases("vacation, holidays?, urlaub, ferien?")
_AWAY = phrases("away, travell?ing, verreist, verreise, weg, abwesend, bortreist, borte, reiser bort")
_BYGONE = phrases("was, were, had, have been, war, waren, hatte, hatten, var, hadde, har vært")
_HARMLESS = phrases(
    "i, im, am, be, will, ill, on, take, a, ich, bin, habe?, mache?, nehme?, in, jeg, er, har, tar, på, inclusive"
)


@dataclass(frozen=True)
class DatedVacation:
    command: Command
    is_certain: bool


@dataclass(frozen=True)
class Days:
    first: date
    last: date
    is_certain: bool

    @property
    def argument(self) -> str:
        """With its years, so that it means the same on any later day."""
        return f"{self.first}..{self.last}"


def dated_vacation(prose: str) -> DatedVacation | None:
    """Certain only if the words say nothing else. An out-of-office note says `away` too, so that never is."""
    text = " ".join(folded(prose[:LONGEST_TEXT]).split())
    if not (_VACATION.search(text) or _AWAY.search(text)):
        return None
    marked = _FILLER.sub("", text)
    for written, plain in _DAYS:
        marked = re.sub(written, plain, marked)
    span = next((found for pattern in _SPANS if (found := pattern.search(marked))), None)
    if span is None:
        return None
    before, after = marked[: span.start()], marked[span.end() :]
    sentence = f"{re.split('[.!?]', before)[-1]} {re.split('[.!?]', after)[0]}"
    if _BYGONE.search(sentence) or NEGATION.search(sentence.split(",")[0]):
        return None
    rest = without_courtesies(" ".join([before, *_VACATION.findall(span[0]), after]), _VACATION)
    is_bare = _VACATION.search(rest) and not words_in(_HARMLESS.sub("", _VACATION.sub("", rest)))
    # Americans put the month before the slash.
    is_certain = bool(is_bare) and not casts_doubt(rest) and "/" not in text and len(prose) <= LONGEST_TEXT
    return DatedVacation(Command("vacation", _argument(span.groupdict())), is_certain)


def is_dated(argument: str) -> bool:
    return ".." in argument


def days_meant(argument: str, today: date) -> Days:
    """Both days count. A day without a year is the next of its name. Raises ValueError if there are no such days."""
    start, end = argument.split("..")
    first = {"today": today, "tomorrow": today + timedelta(days=1)}.get(start)
    if end.isdigit():
        first = first or _nearest(start, today)
        last = first + timedelta(days=int(end) - 1)
    else:
        last = _nearest(end, first or (date.fromisoformat(start) if _has_year(start) else today))
        first = first or _nearest(start, last, step=-1)
    if last < max(first, today) or last - first > HALF_A_YEAR:
        raise ValueError(argument)
    return Days(max(first, today), last, _has_year(start) or today <= first <= today + HALF_A_YEAR)


def _has_year(day: str) -> bool:
    return day.count("-") == 2


def _nearest(day: str, since: date, step: int = 1) -> date:
    if _has_year(day):
        return date.fromisoformat(day)
    is_passed = day < f"{since:%m-%d}" if step > 0 else day > f"{since:%m-%d}"
    return date.fromisoformat(f"{since.year + step * is_passed}-{day}")


def _argument(found: dict[str, str | None]) -> str:
    first, last = _day(found.get("first") or "today"), _day(found.get("last") or "")
    if count := found.get("count"):
        last = str(int(count) * (7 if found["weeks"] else 1))
    elif day := found.get("day"):
        first = f"{last[:-2]}{int(day):02}"
    elif day := found.get("last_day"):
        last = f"{first[:-2]}{int(day):02}"
    return f"{first}..{last}"


def _day(marked: str) -> str:
    if not marked.startswith("<"):
        return "tomorrow" if "mor" in marked else "today"
    day, month, year = marked.strip("<>").split(" ")
    named = (number for number, names in enumerate(_MONTHS, 1) if re.fullmatch(any_of(names), month))
    return f"{f'20{year[-2:]}-' if year else ''}{next(named, 0) or int(month):02}-{int(day):02}"
