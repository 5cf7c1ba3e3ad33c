"""Decodes the text files that users hand in. None of their formats declares an encoding."""

lazy import chardet

# Unicode, and what spreadsheets write on Windows, on a Mac and as "CSV (MS-DOS)". A short list of names is too little
# evidence to choose among all the encodings that chardet knows.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
    "cp1250",
    "mac_roman",
    "cp850",
)


def decode_text(data: bytes) -> str | None:
    """Return the text in `data`, or None if `data` is binary."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    return data.decode(encoding, "replace") if encoding else None
