"""The 121 tiles."""

from collections import Counter

from games.engine.position import Stack
from games.engine.refusals import BadRecord, gettext_noop

TILES: Stack = ((1,), *((number,) for number in range(1, 7) for _ in range(20)))
SHORT_BAG = 61


def write_bag(bag: Stack) -> str:
    return "".join(str(number) for (number,) in bag)


def read_bag(written: object, size: int = len(TILES)) -> Stack:
    digits = "".join(written.split()) if isinstance(written, str) else ""
    if len(digits) != size or Counter(digits) - Counter(write_bag(TILES)):
        raise BadRecord(
            gettext_noop("“bag” must be 121 digits: 21 ones, and 20 each of 2 to 6. For 61, “length” must be “short”.")
            if size == len(TILES)
            else gettext_noop("In a short game, “bag” must be 61 digits: at most 21 ones, and 20 each of 2 to 6.")
        )
    return tuple((int(digit),) for digit in digits)
