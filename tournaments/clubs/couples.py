"""Splits a typed name that holds several people, such as `Hans und Grete Berg`."""

import re

from django.utils.translation import gettext as _

from games.lib.errors import Refused
from tournaments.clubs.matching import split_name

# An uppercase `U.` is a middle initial.
_CONJUNCTION = re.compile(r" (?i:und|and|og) | u\. ?| u | ?[&+] ?")
_REMARK = re.compile(r" ?\([^()]*\)")
# With its particles, as in `van der Berg`.
_SURNAME = re.compile(r"(?: (?:von|vom|van|zu|zur|ten|ter|de|der|den|di|da|del|la|le|af))* \S+$")


def split_couple(name: str, address: str) -> list[str]:
    """Return one name per person. A first name without a surname gets the last person's.

    Raise `Refused` if the parts of `name` are not distinct names, as in `Herr und Frau Berg`.
    """
    bare_name = _REMARK.sub("", name)
    if "/" not in bare_name and not _CONJUNCTION.search(bare_name):
        return [name]
    *others, last = (part.strip() for part in _CONJUNCTION.split(bare_name))
    surname = found[0] if (found := _SURNAME.search(last)) else ""
    names = [*(part + surname if len(split_name(part)) == 1 else part for part in others), last]
    if "/" in bare_name or not all(map(split_name, names)) or len(set(map(split_name, names))) < len(names):
        sentence = _("“{name}” looks like several people. Give each a line: First name Surname <{address}>")
        raise Refused("bad_name", sentence.format(name=name, address=address))
    return names
