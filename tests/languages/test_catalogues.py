import gettext
from pathlib import Path

import polib
import pytest

from games.inbox.parsing import read_reply
from games.inbox.parsing.commands import COMMAND_WORDS, read_command
from tests.needs import program
from zatre_site.management import catalogues

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(params=catalogues.languages())
def path(request):
    return catalogues.path_of(CHECKOUT, request.param)


@pytest.mark.slow
def test_every_text_in_the_source_is_in_every_catalogue():
    program("xgettext")
    marked = {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogues.texts_in(CHECKOUT)}

    for language in catalogues.languages():
        catalogue = polib.pofile(catalogues.path_of(CHECKOUT, language))
        listed = {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}
        assert marked == listed, "Run: python3 manage.py translations"


def test_every_text_is_translated_with_its_placeholders(path):
    assert list(catalogues.faults(polib.pofile(path))) == []


def test_a_missing_or_damaged_translation_is_a_fault():
    entries = [polib.POEntry(msgid="Hello"), polib.POEntry(msgid="Hello {name}", msgstr="Hallo {Name}")]

    assert len(list(catalogues.faults(entries))) == 2


def test_the_compiled_catalogue_is_up_to_date(path):
    assert path.with_suffix(".mo").read_bytes() == polib.pofile(path).to_binary()


def test_a_command_that_a_mail_tells_the_reader_to_type_is_understood(path):
    with path.with_suffix(".mo").open("rb") as compiled:
        translate = gettext.GNUTranslations(compiled).gettext
    told = [entry.msgid for entry in polib.pofile(path) if entry.msgid.islower() and read_command(entry.msgid)]

    assert len(told) > 5
    for text in told:
        assert read_command(translate(text)).name == read_command(text).name


def test_each_word_gives_its_own_command_whatever_the_language():
    arguments = {"bye": " 3", "give": " 24", "say": ": Hei", "try": " 3/5 M50 ned"}
    arguments |= {"challenge": " Ben", "new game": " game", **dict.fromkeys(("digest", "link", "receipts"), " on")}
    for name, words in COMMAND_WORDS.items():
        for word in words:
            line = word.title() + arguments.get(name, "")
            mail = f"From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n{line}\n"
            assert read_reply(mail.encode()).command.name == name
