"""One spelling for words that people type in several, so that a list of words names each once."""

import re

_PLAIN = str.maketrans({"ä": "a", "ö": "o", "ü": "u", "ø": "o", "å": "a", "æ": "a", "é": "e", "ß": "ss"})
_APOSTROPHE = re.compile(r"(?<=[a-z])(?:['`\u2019]| \u0301)(?=[a-z])")
_DIGRAPH = re.compile(r"(?<=[aou])e(?!\d)")  # AE50 is a cell.


def folded(text: str) -> str:
    """`Grüße`, `Gruesse` and `grusse` come out the same, and so do `don't` and `dont`."""
    return _DIGRAPH.sub("", _APOSTROPHE.sub("", text.lower().translate(_PLAIN)))


def any_of(*lists: str) -> str:
    """A pattern for folded text. Each list holds patterns in lower case, with commas between them."""
    entries = {folded(entry.strip()) for entries in lists for entry in entries.split(",")}
    return f"(?:{'|'.join(sorted(entries, key=lambda entry: (-len(entry), entry)))})"


def phrases(*lists: str) -> re.Pattern[str]:
    """Finds any of them as whole words."""
    return re.compile(rf"\b{any_of(*lists)}\b")


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def is_one_slip(typed: str, word: str) -> bool:
    """One letter is wrong, missing or too many, or two have changed places."""
    if abs(len(typed) - len(word)) > 1:
        return False
    same = next((index for index, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), len(word))
    typed, word = typed[same:], word[same:]
    return word[1:] in (typed, typed[1:]) or typed[1:] == word or typed == word[1::-1] + word[2:]
