"""The rule sets by name. A correction to the rules is a new version here, so that old games keep theirs."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from games.engine.board.rules import BoardRules
from games.engine.card.rules import CardRules
from games.engine.options import Option, quotable
from games.engine.position import Rules
from games.engine.refusals import Refusal, gettext_noop, listed

_RULE_SETS = (CardRules, BoardRules)

RULE_SETS: dict[str, Rules] = {rule_set.name: rule_set() for rule_set in _RULE_SETS}
"""The newest version of each, with its default options."""
NAMES = tuple(RULE_SETS)
OPTIONS = {option.name: option for rules in RULE_SETS.values() for option in rules.offers}
"""Those that a new game can have. Rule sets that offer the same name share one `Option`."""
OPTION_NAMES = frozenset(option.name for rule_set in _RULE_SETS for option in rule_set.offers)
"""Of every version."""


def rules_named(name: object, options: Mapping[str, Any], version: object = None) -> Rules:
    """The newest version, unless one is named. Options that the rule set does not have are passed over."""
    if name not in NAMES:
        raise Refusal("unknown_rules", gettext_noop("“rules” must be one of: {choices}."), choices=listed(NAMES))
    for rule_set in reversed(_RULE_SETS):
        if rule_set.name == name and version in (None, rule_set.version):
            return rule_set(**{each.name: options[each.name] for each in rule_set.offers if each.name in options})
    raise Refusal("unknown_rules", gettext_noop("This version of the rules is not known here."))


def offered_by(option: Option) -> list[str]:
    return [name for name, rules in RULE_SETS.items() if option in rules.offers]


def check_option_names(names: Iterable[str]) -> None:
    """Another rule set's option is no mistake: a form sends them all, whichever game is chosen."""
    for name in names:
        if name not in OPTION_NAMES:
            sentence = gettext_noop("The rules have no option “{name}”. The options are: {options}.")
            raise Refusal("unknown_rules", sentence, name=quotable(name), options=listed(OPTIONS))


def looks_like_an_option(key: str) -> bool:
    return bool(get_close_matches(key.lower(), OPTIONS, cutoff=0.75))
