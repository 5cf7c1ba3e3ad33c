"""Keeps the translation catalogues in step with the source. For contributors: it needs GNU gettext and polib."""

import contextlib
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polib
from django.conf import settings
from django.core.management import call_command

SOURCES = ("games", "tournaments", "zatre_site", "templates")
# The admin is for operators, like the commands, and stays in English.
IGNORED = ("admin", "migrations", "management")

_PLACEHOLDER = re.compile(r"\{\w+\}|%\(\w+\)[sd]|</?\w+")


def languages() -> list[str]:
    return [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def path_of(checkout: Path, language: str) -> Path:
    return checkout / "locale" / language / "LC_MESSAGES" / "django.po"


def texts_in(checkout: Path) -> polib.POFile:
    """Every text that the source marks, untranslated."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in SOURCES:
            shutil.copytree(checkout / name, name, ignore=shutil.ignore_patterns("__pycache__", "static", *IGNORED))
        Path("locale").mkdir()
        call_command("makemessages", locale=["xx"], add_location="file", verbosity=0)
        return polib.pofile(str(path_of(Path(), "xx")), wrapwidth=0)


def update(path: Path, texts: polib.POFile) -> polib.POFile:
    """Adds the new texts, drops those that are gone, and writes the compiled catalogue beside it."""
    catalogue = polib.pofile(str(path), wrapwidth=0)
    catalogue.merge(texts)
    catalogue[:] = sorted((entry for entry in catalogue if not entry.obsolete), key=lambda entry: entry.msgid)
    catalogue.save()
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))
    return catalogue


def faults(catalogue: polib.POFile) -> Iterator[str]:
    for entry in catalogue:
        pairs = [(entry.msgid, entry.msgstr)]
        if entry.msgid_plural:
            pairs = [
                (entry.msgid, entry.msgstr_plural.get(0, "")),
                (entry.msgid_plural, entry.msgstr_plural.get(1, "")),
            ]
        for text, translation in pairs:
            if not translation or entry.fuzzy:
                yield f"Not translated: {text}"
            elif set(_PLACEHOLDER.findall(text)) != set(_PLACEHOLDER.findall(translation)):
                yield f"Other placeholders or tags than the original: {translation}"
