"""Whole sentences, as one writes them to a friend."""

import textwrap

import pytest

from games.engine.notation import read_move, write_move
from games.inbox.parsing import Command, read_reply
from tests.inbox.parsing.mails import played, raw_mail

CARD, OPENING = "M50=3 M51=5", "M50=3 M51=5 N50=2 N51=3"
ANSWERS = {
    "yes": [
        "Liebe Helga,\n\nja, sehr gerne spiele ich mit!\n\nHerzliche Grüße\nDein Otto",
        "Da mache ich doch gerne mit!",
        "Natürlich bin ich dabei",
        "Ja, genau so meinte ich das. Danke!",
        "Ja, den Zug bitte spielen.",
        "Yes, that's what I meant.",
        "Yes, I'd love to play!",
        "Ja, det var det jeg mente",
    ],
    "new game": [
        "Ich möchte gerne eine neue Partie.",
        "Bitte eine neue Partie",
        "Ich hätte gern ein neues Spiel.",
        "I would like a new game, please.",
        "A new game, please",
        "Et nytt parti, takk",
    ],
    "rating": ["Wie ist meine Wertung?", "What's my rating?", "Hva er ratingen min?"],
    "standings": ["Wie ist der Turnierstand?", "Schick mir bitte die Tabelle.", "What are the standings?"],
    "no": [
        "Leider kann ich nicht mitspielen.",
        "Ich muss leider absagen.",
        "Nein, das meinte ich nicht.",
        "Sorry, I can't make it this time.",
        "Jeg kan dessverre ikke være med.",
    ],
}


@pytest.mark.parametrize(("name", "typed"), [(name, typed) for name in ANSWERS for typed in ANSWERS[name]])
def test_a_command_in_a_whole_sentence(name, typed):
    assert read_reply(raw_mail(typed)).command == Command(name)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ich gebe auf, Du bist zu gut.", "resign"),
        ("Glückwunsch zum Sieg! Ich möchte eine Revanche.", "rematch"),
        ("Revanche?", "rematch"),
        ("Mein Knie macht Ärger. Bitte melde mich ab.", "withdraw"),
        ("Ja gerne! Wie geht es Deinem Knie? Otto", "yes"),
        ("Hallo Helga,\nnein danke, diese Woche leider nicht. Ich bin bei den Enkeln.", "no"),
        ("Ich gebe nicht auf, Du wirst schon sehen.", None),
        ("Aufgeben? Niemals!", None),
        ("Urlaub, Enkel und Garten lassen mir keine Zeit.", None),
        ("I certainly do not want to\nwithdraw.", None),
        ("Ich bin nicht im Büro. Ich melde mich ab.", None),
    ],
)
def test_a_command_that_opens_a_sentence_is_only_asked_about(typed, name):
    reading = read_reply(raw_mail(typed))
    assert (reading.kind, reading.doubtful_command) == ("nothing", name and Command(name))


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("ich lege die 3/5 auf M50 nach unten und daneben die 2/3 auf N50 auch nach unten.", OPENING),
        ("3/5 M50 und 2/3 N50, beide nach unten", OPENING),
        ("Nach langem Überlegen lege ich heute meine Karte 3/5 auf das Feld M50 nach unten.", CARD),
        ("Wir waren gestern lange im Wald spazieren. Ich lege die 3/5 auf M50 nach unten. Bis bald im Verein!", CARD),
        ("Ich habe mich für 3/5 M50 runter entschieden.", CARD),
        ("3/5 M50 runter, macht 11", CARD),
    ],
)
def test_a_move_in_a_sentence_is_played_wherever_it_is_wrapped(typed, move):
    for width in range(56, 81):
        assert played(raw_mail(f"Liebe Erna,\n\n{textwrap.fill(typed, width)}\n\nViele Grüße\nHelga")) == move, width


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("3/5 M50 und 2/3 N50 nach unten", OPENING),
        ("3/5 M50 beide runter", CARD),
        ("3/5 M50 runter geht auch", CARD),
        ("Ich lege noch nicht 3/5 M50 runter", CARD),
        ("Mein Enkel hat mir am Sonntag geraten: 3 auf H8 und\n4 auf H9", "H8=3 H9=4"),
        ("Weil mir heute wirklich nichts Besseres einfällt, lege ich 3 auf H8 und\n4 auf H9.", "H8=3 H9=4"),
    ],
)
def test_a_likely_move_is_guessed_whole(typed, guess):
    reading = read_reply(raw_mail(typed))
    assert (reading.kind, write_move(reading.guess)) == ("nothing", write_move(read_move(guess)))
