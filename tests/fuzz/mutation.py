"""Damages valid input: its bytes, and where it has them the values of its JSON or the parts of its zip."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from random import Random
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

_UNITS = [re.compile(unit) for unit in (rb"(?s).", rb"\b[\w-]+", rb"\d+", rb"(?m)^.*\n")]
_SIGNS = "\0\t\n\r\x0b\x1b\x85\u2028\u202e\ufeff\u0301²٣½ßİﷺ😀\"'\\{}[]()<>@,;:=/-+.*%&# "
_WORDS = (
    *("0", "-1", "99", "9999", "9" * 30, "9" * 4400, "1e999", "0.5", "0000 - U", "0000 - H", " w 1", "{0}", "pass"),
    *("&#0;", "&#xD800;", "&#" + "9" * 4400, "<![", "<!--", "<blockquote>", "=00", "=?utf-7?q?+2AA-?=", "+2AA-"),
    *("utf-7", "utf-16", "idna", "punycode", "unicode_escape", "hex", "undefined", "base64", "\\ud800", "\\u0000"),
    *("\nsep=\\\n", "mailto:%00@a.org", "\ngame 1: ", "\nsay: ", "\nXXR 1\n", "\nXXZ 1 2 3\n", "\n240 F 99 1\n"),
)
TOKENS = [*(text.encode() for text in (*_SIGNS, *_WORDS)), b"\xff\xfe", b"\xed\xa0\x80", b"\x81"]
VALUES: list[object] = [None, True, 0, -1, 1.0, 10**30, float("nan"), "", "\0", "\ud800", "x" * 5000, [], [[]], {}]


def mutants(samples: Sequence[bytes], seed: int, count: int) -> Iterator[bytes]:
    random = Random(seed)
    for _number in range(count):
        sample = random.choice(samples)
        if sample.startswith(b"PK") and random.random() < 0.9:
            parts = unzipped(sample)
            name = random.choice([*parts, *(name for name in parts if "sheet" in name or "Strings" in name)])
            yield zipped(parts | {name: _damaged(parts[name], random)})
        elif sample.startswith(b"{") and random.random() < 0.7:
            yield json.dumps(_with_other_value(json.loads(sample), random)).encode()
        else:
            yield _damaged(sample, random)


def unzipped(data: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts: Mapping[str, bytes]) -> bytes:
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def _damaged(data: bytes, random: Random) -> bytes:
    for _number in range(random.choice((1, 1, 2, 5))):
        found = random.choice(_UNITS).search(data, random.randrange(len(data) + 1))
        start, end = found.span() if found else (0, 0)
        old, token, elsewhere = data[start:end], random.choice(TOKENS), random.randrange(len(data) + 1)
        others = (b"", old * 2, old[:100] * 50, random.randbytes(1), data[elsewhere : elsewhere + len(old)])
        new = random.choice((token, token, old + token, str(random.randrange(10)).encode(), *others))
        data = data[:start] + new + (data[end:] if random.random() < 0.95 else b"")
    return data


def _with_other_value(value: Any, random: Random, depth: int = 0) -> Any:
    if isinstance(value, dict | list) and value and (depth == 0 or random.random() < 0.8):
        key: Any = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = _with_other_value(value[key], random, depth + 1)
        return value
    if isinstance(value, str) and random.random() < 0.5:
        return _damaged(value.encode(), random).decode(errors="replace")
    return random.choice(VALUES)
