"""The text of a part, however badly it is labelled or encoded."""

import binascii
import codecs
import re

from games.inbox.parsing.mime import Part

# Python knows these as encodings, but no mail is written in them, and punycode takes quadratic time.
_NO_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}
# Mail programs give these labels to whatever they send.
_VAGUE_CHARSETS = {"ascii", "iso8859-1", "utf-8"}
_BASE64_ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_NOT_BASE64 = bytes(set(range(256)) - set(_BASE64_ALPHABET))
_LINE_END = re.compile(r"\r\n?|[\u2028\u2029]")


def text_of(part: Part) -> str:
    text = _characters(_octets(part), part.parameter("charset"))
    # Neither a NUL nor half a surrogate pair can be stored in a database.
    text = text.encode(errors="replace").decode().replace("\0", "\N{REPLACEMENT CHARACTER}")
    return _LINE_END.sub("\n", text)


def _octets(part: Part) -> bytes:
    body = bytes(part.body)
    match part.header("content-transfer-encoding").lower():
        case "quoted-printable":
            return binascii.a2b_qp(body)
        case "base64":
            return _from_base64(body)
    return body


def _from_base64(body: bytes) -> bytes:
    digits, padding, _ = body.partition(b"=")
    digits = digits.translate(None, _NOT_BASE64)
    spare = len(digits) % 4
    if spare == 1:
        digits = digits[:-1]
    octets = binascii.a2b_base64(digits + b"==")
    was_cut = spare == 1 or (spare and not padding)
    # What is left of a cut line could read as another move.
    return octets[: octets.rfind(b"\n") + 1] if was_cut else octets


def _characters(octets: bytes, charset: str) -> str:
    try:
        name = codecs.lookup(charset).name
        if name not in _NO_CHARSETS | _VAGUE_CHARSETS:
            return octets.decode(name, errors="replace")
    except LookupError, ValueError:
        name = ""
    try:
        return octets.decode()
    except UnicodeDecodeError:
        return octets.decode("utf-8" if name == "utf-8" else "cp1252", errors="replace")
