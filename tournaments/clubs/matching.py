"""Finds out whether a person who is being added to a club is known to it already.

Every way of adding someone calls `identify_person`. It searches only the club's own memberships, under the names that
the organiser can see there, so a match reveals no other player and no owner of an address.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import chain, islice

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.lib.errors import Conflict
from games.players.models import Player
from tournaments.clubs import roll
from tournaments.models import MEMBERS, Club, Membership, MergeRequest

NAMESAKE = "new"
"""The answer that the person is none of the candidates. Any other answer is a membership's id."""
QUESTION_NOTICE = gettext_lazy("The club may know this person already. Choose who it is, and send the form again.")
MAX_MATCHES = 5
MAX_COMPARISONS = 100
"""Bounds the search for similar names in a large club. Equal names are always found."""
MIN_SIMILARITY = 0.88
"""Allows one wrong letter in a name of nine."""

_LETTERS = str.maketrans({"ø": "o", "æ": "a", "đ": "d", "ł": "l", "'": "", "’": ""})
_COLUMNS = (
    "club",
    "role",
    "invited_name",
    "invited_address",
    "player__username",
    "player__display_name",
    "player__kind",
)
_TITLES = frozenset({"dr", "prof", "frau", "herr", "mr", "mrs", "ms"})

type Words = tuple[str, ...]


@dataclass(frozen=True)
class MatchPolicy:
    answers: Mapping[str, object] | None = None
    """The submitted form, by `Question.key`. None if nobody can be asked: then only equal names match."""
    before: datetime | None = None
    """The start of a batch. Later memberships are ignored, because two people in one list are different people."""
    allows_namesakes: bool = False
    _index_by_club_id: dict[int, CandidateIndex] = field(default_factory=dict, init=False, repr=False, compare=False)

    def load_index(self, club: Club, organiser: Player) -> CandidateIndex:
        """A batch ignores its own additions, so it loads the index once."""
        if self.before is None:
            return CandidateIndex(club, organiser)
        if club.pk not in self._index_by_club_id:
            self._index_by_club_id[club.pk] = CandidateIndex(club, organiser, self.before)
        return self._index_by_club_id[club.pk]


UNATTENDED = MatchPolicy()


@dataclass(frozen=True)
class Candidate:
    membership: Membership
    has_merge_request: bool = False
    """True for a non-member whom a member without an address stands in for."""

    @cached_property
    def names(self) -> list[Words]:
        player, names = self.membership.player, [self.membership.invited_name]
        if self.membership.role in MEMBERS or not self.membership.invited_address:
            names += [player.display_name, player.username]
        return [words for name in names if (words := split_name(name))]

    @property
    def label(self) -> str:
        membership = self.membership
        if membership.role in MEMBERS:
            template = (
                _("{name}, a member without an address") if membership.player.is_offline else _("{name}, a member")
            )
            return template.format(name=membership.player.introduction)
        name = f"{membership.invited_name} <{membership.invited_address}>".strip()
        templates: dict[str, str] = {
            Membership.Role.INVITED: _("{name}, who is invited and has not answered"),
            Membership.Role.DECLINED: _("{name}, who has declined or left"),
            Membership.Role.BANNED: _("{name}, who is banned"),
        }
        return templates[membership.role].format(
            name=name if membership.invited_address else membership.player.introduction
        )


@dataclass(frozen=True)
class Question:
    person: str
    """As typed."""
    options: list[tuple[Membership, str]]
    """Each with its label."""

    @property
    def key(self) -> str:
        """The name of the form field. It depends on `person`, so an answer does not apply to an edited name."""
        return f"same_as_{sha256(self.person.encode()).hexdigest()[:12]}"

    def get_answer(self, policy: MatchPolicy) -> Membership | None:
        """Return the chosen membership, or None for another person. Raise `PossibleDuplicateError` if unanswered."""
        answer = (policy.answers or {}).get(self.key)
        if not self.options or policy.allows_namesakes or answer == NAMESAKE:
            return None
        for membership, _label in self.options:
            if answer == str(membership.pk):
                return membership
        raise PossibleDuplicateError(self)


class PossibleDuplicateError(Conflict):
    def __init__(self, question: Question) -> None:
        sentence = _("{name} was not added, because the club may know them already: {matches}.")
        labels = "; ".join(label for _membership, label in question.options)
        super().__init__("already_member", sentence.format(name=question.person, matches=labels))
        self.question = question


class CandidateIndex:
    """The people whom a club knows, members first."""

    def __init__(self, club: Club, organiser: Player, before: datetime | None = None) -> None:
        rows = club.memberships.filter(player__is_active=True).select_related("player").only(*_COLUMNS).order_by("pk")
        memberships = list(rows.filter(since__lt=before) if before else rows)
        hidden_ids = roll.find_hidden_non_member_ids(memberships, organiser)
        target_ids = set(MergeRequest.objects.filter_pending().filter(club=club).values_list("target", flat=True))
        self.by_player_id = {
            each.player_id: Candidate(each, each.player_id in target_ids and each.role not in MEMBERS)
            for each in sorted(memberships, key=lambda each: each.role not in MEMBERS)
            if each.player_id not in hidden_ids
        }
        self._ids_by_key: dict[str, dict[int, None]] = defaultdict(dict)
        self._candidates_by_word: dict[str, list[Candidate]] = defaultdict(list)
        for player_id, candidate in self.by_player_id.items():
            for word in set(chain.from_iterable(candidate.names)):
                self._candidates_by_word[word].append(candidate)
            for key in (key for words in candidate.names for key in _get_keys(words)):
                self._ids_by_key[key][player_id] = None

    def find_equal(self, words: Words) -> list[Candidate]:
        """Return the candidates who have these words as a name, in any order."""
        player_ids = dict.fromkeys(pk for key in _get_keys(words) for pk in self._ids_by_key.get(key, ()))
        return [self.by_player_id[pk] for pk in player_ids]

    def find_similar(self, words: Words) -> list[Candidate]:
        """Return the equal candidates, then those who share a word and have a longer, shorter or misspelled name."""
        rarest_first = sorted((self._candidates_by_word.get(word, []) for word in words), key=len)
        similar = (
            each
            for each in islice(chain.from_iterable(rarest_first), MAX_COMPARISONS)
            if any(_is_subset(words, name) or _is_subset(name, words) or _is_typo(words, name) for name in each.names)
        )
        return list(dict.fromkeys([*self.find_equal(words), *similar]))


def identify_person(
    index: CandidateIndex,
    name: str,
    address: str = "",
    policy: MatchPolicy = UNATTENDED,
    holder: Candidate | None = None,
) -> Membership | None:
    """Return the membership that the organiser has confirmed for this person, or None if the person is new.

    `holder` is the candidate who already has `address`, under another name.
    Raise `PossibleDuplicateError` if there are likely matches and `policy` has no answer to them.
    """
    words = split_name(name)
    if policy.answers is None:
        matches = index.find_equal(words)
        # With an address of its own, a first name alone is no reason to leave a row out.
        is_offline_only = bool(address) and len(words) < 2
    else:
        matches = index.find_similar(words or split_name(re.sub(r"\d", " ", address.rpartition("@")[0])))
        is_offline_only = not words
    options = [
        (each.membership, each.label)
        for each in matches
        if each != holder and not each.has_merge_request and (each.membership.player.is_offline or not is_offline_only)
    ][:MAX_MATCHES]
    if holder:
        is_known_by_address = holder.membership.invited_address == address
        label = holder.label if is_known_by_address else _("The person who has this address in the club already")
        options.insert(0, (holder.membership, label))
    return Question(format_person(name, address), options).get_answer(policy)


def format_person(name: str, address: str) -> str:
    return f"{name} <{address}>" if name and address else name or address


@lru_cache(maxsize=8192)
def split_name(name: str) -> Words:
    """Return the words of a name or handle, folded so that `Schäfer`, `SCHAEFER` and `Schafer` are equal."""
    name = unicodedata.normalize("NFC", name)
    spaced = "".join(
        f" {c}" if c.isupper() and name[index - 1 : index].islower() else c for index, c in enumerate(name)
    )
    letters = "".join(c for c in unicodedata.normalize("NFKD", spaced.casefold()) if not unicodedata.combining(c))
    folded = re.sub(r"(?<=[aou])e|(?<=a)a", "", letters.translate(_LETTERS))
    return tuple(word for word in re.findall(r"[^\W_]+", folded) if word not in _TITLES)


def is_same_name(one: str, other: str) -> bool:
    return sorted(split_name(one)) == sorted(split_name(other))


def _get_keys(words: Words) -> list[str]:
    """The second key matches a handle in one case, such as `gerdaschaefer`."""
    return ["".join(sorted(words)), "".join(words)] if words else []


def _is_subset(part: Words, whole: Words) -> bool:
    """True if each word of `part` is a word of `whole` or the initial of one, and not all are initials."""
    initials = {word[0] for word in whole if word.isalpha()}
    return any(len(word) > 1 for word in part) and set(part) <= set(whole) | initials


def _is_typo(one: Words, other: Words) -> bool:
    pairs = zip(_get_keys(one), _get_keys(other), strict=False)
    matchers = (SequenceMatcher(None, *pair) for pair in pairs)
    return any(each.quick_ratio() >= MIN_SIMILARITY and each.ratio() >= MIN_SIMILARITY for each in matchers)
