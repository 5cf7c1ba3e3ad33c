"""What can be chosen about a rule set. Forms, the API, pages, mails and records follow from these declarations."""

import reprlib
from dataclasses import dataclass
from typing import Any, ClassVar

from games.engine.refusals import Refusal, gettext_noop, listed


@dataclass(frozen=True)
class Choice:
    value: str
    """Games, tournaments and records store it, so it never changes."""
    answer: str
    """In a form, under the option's question."""
    term: str
    """Standing alone, among the terms on a page or in a mail."""


@dataclass(frozen=True)
class Option:
    """Its words are marked with `gettext_noop`, and translated where they are shown."""

    name: str
    question: str
    choices: tuple[Choice, ...]
    default: str
    """Also for all that was stored before the option existed."""
    for_tournaments: str | None = None
    """What the form for a tournament proposes, if not the default."""
    is_always_recorded: bool = False
    """Otherwise a record leaves the default out, so that a new option changes no record of an older game."""

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(choice.value for choice in self.choices)

    def choice(self, value: object) -> Choice:
        """Raises `Refusal`."""
        for choice in self.choices:
            if choice.value == value:
                return choice
        sentence = gettext_noop("“{option}” must be one of: {choices}. It cannot be “{value}”.")
        raise Refusal("unknown_rules", sentence, option=self.name, choices=listed(self.values), value=quotable(value))


class WithOptions:
    """For a rule set: a dataclass with one field for each option that it offers."""

    offers: ClassVar[tuple[Option, ...]] = ()

    def __post_init__(self) -> None:
        for option in self.offers:
            option.choice(getattr(self, option.name))

    def options(self) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in self.offers}


def quotable(typed: object) -> str:
    """Short and printable, whatever a file or a request held."""
    return reprlib.repr(typed).strip("'")
