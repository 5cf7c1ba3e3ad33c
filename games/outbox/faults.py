"""Whose fault it is that a mail did not leave, by the reply codes of RFC 5321 and the statuses of RFC 3463. Pure."""

import re
from enum import Enum, auto

DEAD = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1", "5.6.7"}
UNSPECIFIC = {"", "5.0.0", "5.5.0"}
"""Many mail hosts give these whatever the cause."""
LONGEST_WORDS = 2000


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.IGNORECASE)


_STATUS = re.compile(r"(?<![\d.])[245]\.\d{1,3}\.\d{1,3}(?!\.?\d)")
_FOR_NOW = re.compile(r"4\d\d\b|4\.\d")
_OUR_STATUS = re.compile(r"[45]\.(7\.\d+|1\.[78]|4\.5)|4\.3\.\d+")
_NAME = re.compile(r"[\w.+=-]+@[\w.-]+|https?://\S+|\b[\w-]+(\.[\w-]+)*\.[a-z]{2,}\b")
"""An address, a link or a host, which may be called anything."""

_ABOUT_US = _any_of(r"relay(?!\s+recipient)|sender|\b(helo|ehlo)\b|authenticat|client host|spam|block|policy")
_OUR_ACCOUNT = _any_of(
    r"\b(send|sending|submission|outgoing|outbound|relay|daily|hourly|monthly|rate)\W(\w+\W){0,2}(limit|quota)",
    r"\b(messages?|recipients?) (quota|limit)|\bper (hour|day)|sendelimit|versandlimit",
    r"too many (\w+ )?(messages|e?-?mails|recipients)",
    r"\byour (\w+ ){0,2}(account|quota|limit|plan|subscription|mailbox|login)\b",
    r"(suspended|disabled|barred) (from|for) sending|(sending|outgoing|outbound) (\w+ ){0,6}(suspended|disabled)",
)
_LIMIT = _any_of(r"\blimit|exceed|\brate\b|throttl|too (many|much|large|big)|temporar|try (again|later)")
_FULL = _any_of(
    r"(box|folder|disk|account|\bis) ?full\b|\bfull (mail|in)box|quota|storage",
    r"(insufficient|not enough|out of|no) (\w+ )?space|mailbox (size|exceeds)",
    r"\bvoll\b|speicherplatz|\ber full\b",
)
_BLOCKED = _any_of(
    r"spam|block|(black|deny|white|allow|grey|gray)[ -]?list|(?<!not )\blisted|banned|reputation|\b(dns|r)?bl\b",
    r"polic(y|ies)|virus|malware|unsolicited|\bbulk\b|\babuse|\bjunk|phish|content (rejected|filter)",
    r"\b(spf|dkim|dmarc|ptr|rdns|helo|ehlo)\b|reverse (dns|lookup|host)|authenticat",
    r"client host|\byour (ip|host|domain)",
    r"\bsender(?! (note|action))|\bfrom:? (address|header|domain)|\bmail from\b|return.path",
    r"relaying|relay (access|not|denied)|(to|not|no) relay\b|my name was rejected|client ip|invalid ip|unwanted",
)
_REFUSED = _any_of(r"denied|not (allowed|permitted|authori[sz]ed)|prohibited|forbidden")
_WHO = r"(user|recipient|mailbox|address(ee)?|alias|local.part|domain|host)s?"
_GONE = _any_of(
    rf"(unknown|invalid|no such|non-?existent|no valid|unroute?able|disabled|inactive) ((\w|-)+ )?{_WHO}\b(?! error)",
    rf"\b{_WHO}\W+(\w+\W+){{0,3}}(unknown|not (be )?(found|known|recognized|listed))\b(?! error)",
    rf"\b({_WHO}|account)\W+(\w+\W+){{0,6}}(does ?n.t|not|no longer) exist",
    r"\b(recipient|mailbox|address|to reach)\W+(\w+\W+){0,3}(disabled|deactivated|inactive|suspended|frozen|invalid)",
    r"no (such account|mailbox|mx record|mail host)|not a valid (\w+ )?(mailbox|address|user|recipient)",
    r"(user|recip(ient)?)notfound|n.t be found|user doesn.t have an? |disabled or discontinued|null mx",
    # Microsoft 365 and Cisco's gateways, for a name that is not in the directory.
    r"5\.4\.1\W+recipient address rejected: access denied|#5\.1\.0 address rejected",
    r"^hard bounce$|previously bounced",  # A provider's own verdict.
    r"(benutzer|empfänger|adresse|postfach) (\w+ ){0,2}(unbekannt|existiert nicht|nicht gefunden)",
    r"unbekannter (benutzer|empfänger)|ukjent (bruker|mottaker)",
)
_UNAVAILABLE = _any_of(r"mailbox (is )?(unavailable|not available)")
"""The standard's own words for 550, and all that GMX and Outlook.com say of an unknown user."""


class Fault(Enum):
    SERVER = auto()
    """Of the mail server or our set-up, as far as one reply can tell."""
    FOR_NOW = auto()
    MAIL = auto()
    ADDRESS = auto()


class Trouble(Enum):
    """Why a mail did not reach its reader."""

    DEAD = "dead"
    """The address does not exist, or is disabled."""
    FULL = "full"
    BLOCKED = "blocked"
    """The reader's mail host does not want mail from us."""
    OTHER = "other"


def trouble_in(words: str) -> Trouble:
    """For a bounce's status and diagnostic words, or an SMTP reply.

    Words count for more than a status, which hosts choose carelessly. Any sign of another cause speaks against DEAD.
    """
    words = _without_names(words)
    statuses = set(_STATUS.findall(words))
    if _OUR_ACCOUNT.search(words):
        return Trouble.OTHER
    if _FULL.search(words) or statuses & {"4.2.2", "5.2.2"}:
        return Trouble.FULL
    if _BLOCKED.search(words) or statuses & {"5.1.7", "5.1.8"}:
        return Trouble.BLOCKED
    may_be_dead = not _FOR_NOW.match(words) and not _LIMIT.search(words)
    if may_be_dead and _GONE.search(words):
        return Trouble.DEAD
    if _REFUSED.search(words) or any(status[1:4] == ".7." for status in statuses):
        return Trouble.BLOCKED
    if may_be_dead and (statuses & DEAD or (statuses <= UNSPECIFIC and _UNAVAILABLE.search(words))):
        return Trouble.DEAD
    return Trouble.OTHER


def means_dead_address(status: str) -> bool:
    """For a failure that is permanent."""
    return trouble_in(status) == Trouble.DEAD


def of_sender(code: int, text: str) -> Fault:
    """The size is announced together with the sender."""
    return Fault.MAIL if code == 552 or _status_in(text) == "5.3.4" else Fault.SERVER


def of_recipient(code: int, text: str) -> Fault:
    """Postfix keeps its objections to the client and the sender back until this step."""
    words = _without_names(text)
    if _is_ours(code, words):
        return Fault.SERVER
    if code < 500 or code == 552 or trouble_in(words) == Trouble.FULL:
        return Fault.FOR_NOW
    is_about_address = code in (550, 551, 553, 556) or _status_in(words) in DEAD
    return Fault.ADDRESS if is_about_address and means_dead_address(words) else Fault.MAIL


def of_content(code: int, text: str) -> Fault:
    if _is_ours(code, text):
        return Fault.SERVER
    return Fault.FOR_NOW if code < 500 else Fault.MAIL


def _is_ours(code: int, text: str) -> bool:
    is_said = _OUR_STATUS.fullmatch(_status_in(text)) or _ABOUT_US.search(text) or _OUR_ACCOUNT.search(text)
    return code in (421, 454, 530, 535) or bool(is_said)


def _without_names(text: str) -> str:
    return " ".join(_NAME.sub(" ", text[:LONGEST_WORDS]).split())


def _status_in(text: str) -> str:
    found = _STATUS.search(text)
    return found[0] if found else ""
