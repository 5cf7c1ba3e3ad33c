"""Why the engine says no."""

from collections.abc import Callable, Iterable


def gettext_noop(sentence: str) -> str:
    """Marks a sentence for the translation catalogues. Translating it is up to the caller."""
    return sentence


class Refusal(Exception):
    """A code for programs, and for people a sentence with the cells and numbers at fault."""

    def __init__(self, code: str, sentence: str, **facts: object) -> None:
        super().__init__(sentence.format(**facts))
        self.code = code
        self.sentence = sentence
        self.facts = facts

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(self.sentence).format(**self.facts)


class Unreadable(Refusal):
    """Text that is no move at all."""

    def __init__(self, sentence: str, **facts: object) -> None:
        super().__init__("unreadable", sentence, **facts)


class IllegalMove(Refusal):
    """A move that the rules do not allow."""


class BadRecord(Refusal):
    """A file that is no game record."""

    def __init__(self, sentence: str, **facts: object) -> None:
        super().__init__("bad_record", sentence, **facts)


class RefusedMove(Exception):
    """A record holds a move that cannot be played. Moves count from 1."""

    def __init__(self, number: int, refusal: Refusal) -> None:
        super().__init__(f"Move {number}: {refusal}")
        self.number = number
        self.refusal = refusal


def listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))
