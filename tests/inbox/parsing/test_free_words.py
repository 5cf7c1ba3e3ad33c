"""What people type. The cases in typed.jsonl are model-written and model-labelled."""

import json
import textwrap
from pathlib import Path

import pytest

from games.engine.notation import read_move
from games.inbox.parsing import Command, read_reply
from tests.inbox.parsing.mails import TURN_TEXT, multipart, played, raw_mail

CASES = [json.loads(line) for line in Path(__file__).with_name("typed.jsonl").read_text("utf-8").splitlines()]
CARD = read_move("3/5 M50 down")
PROSE = [
    "I am a bit slow at the moment, but I certainly do not want to withdraw.",
    "Help is on its way, so please do not think that I resign or give up the games.",
    "No one told me that I could accept, decline or confirm by mail, yes really.",
    "Entschuldige die späte Antwort, ich war die ganze letzte Woche im Urlaub.",
    "Urlaub ist schön, ja, aber deshalb werde ich mich nicht abmelden oder aufgeben.",
    "Ja Herr Meier sagte gestern, ich solle die Tabelle lesen und dann annehmen!",
    "Jeg er ikke klar ennå, for vi har hatt ferie og jeg rakk ikke å delta.",
    "Takk for sist, men nei takk til kaffe sier jeg aldri når jeg har ferie",
    "My neighbour says that I should have played 3/5 M50 down last week.",
    "3/5 M50 runter wäre schön gewesen, aber die Karte fehlt mir.",
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["typed"])
def test_what_people_type(case):
    reading = read_reply(raw_mail(f"{case['typed']}\n\nOn 4 May 2026 at 09:12, Zatre\nwrote:\n> [Zatre]\n"))
    if case["expect"] == "command":
        assert (reading.kind, reading.command.name) == ("command", case["command"])
    elif case["expect"] == "nothing":
        assert reading.kind == "nothing"
    else:
        assert {"move": "play", "nothing": "ask"}[reading.kind] in case["expect"]
        assert set(reading.guess or reading.moves[0]) == set(read_move(case["move"]))


@pytest.mark.parametrize("prose", PROSE)
def test_prose_gives_no_command_and_no_move_at_any_width(prose):
    for width in range(1, len(prose) + 1):
        wrapped = textwrap.fill(prose, width, break_long_words=False)
        assert played(raw_mail(f"Hello Ada,\n\n{wrapped}\n\nBen")) == "nothing", wrapped


def test_a_remark_is_whole_at_any_width():
    remark = "Well played, I thought that I would have to resign before my vacation."
    for width in range(10, 80):
        reading = read_reply(raw_mail(textwrap.fill(f"say: {remark}", width) + "\n\nRegards\nBen"))
        assert reading.command == Command("say", remark)


def test_among_prose_only_a_command_that_changes_nothing_is_obeyed():
    prose = "My knee is to be mended next month.\n\n"
    reading = read_reply(raw_mail(f"{prose}withdraw"))
    assert (reading.kind, reading.command, reading.doubtful_command) == ("nothing", None, Command("withdraw"))
    assert read_reply(raw_mail(f"{prose}show")).command == Command("show")


def test_prose_is_the_senders_own_text():
    text = "Hallo Ada,\n\nich kann am Montag nicht.\n\nViele Grüße\nBen\nTel. 123\n\nPS: Dienstag geht\n\n"
    prose = read_reply(raw_mail(text + TURN_TEXT)).prose
    assert prose == "Hallo Ada,\n\nich kann am Montag nicht.\n\nPS: Dienstag geht"


@pytest.mark.parametrize(("typed", "guess"), [("3/5 M50 down", CARD), ("", None), ("Example:\n3/5 M50 down", None)])
def test_a_move_below_an_unmarked_quote_is_a_guess(typed, guess):
    reading = read_reply(raw_mail(f"-----Original Message-----\n\n{TURN_TEXT}\n{typed}"))
    assert (reading.kind, reading.guess) == ("nothing", guess)


def test_the_html_version_shows_where_an_unmarked_quote_ends():
    plain, rich = f"{TURN_TEXT}\n3/5 M50 down", f"<blockquote>{TURN_TEXT}</blockquote><div>3/5 M50 down</div>"
    assert played(multipart("alternative", ("text/plain", plain), ("text/html", rich))) == "M50=3 M51=5"


def test_a_move_in_the_subject_is_a_guess():
    reading = read_reply(raw_mail("", headers="From: ada@player.example\nSubject: =?utf-8?q?3/5_M50_abw=C3=A4rts?="))
    assert (reading.kind, reading.guess) == ("nothing", CARD)
