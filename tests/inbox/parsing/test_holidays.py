from datetime import date

import pytest

from games.inbox.parsing.holidays import dated_vacation, days_meant

TODAY = date(2026, 12, 29)


def meant(typed):
    dated = dated_vacation(typed)
    days = days_meant(dated.command.argument, TODAY)
    return days.argument, dated.is_certain and days.is_certain


@pytest.mark.parametrize(
    "typed",
    [
        "Urlaub vom 3.1. bis 17.1.",
        "urlaub 03.01.2027 - 17.01.27",
        "Urlaub 3.-17.1.",
        "Urlaub vom 3.1 bis 17.1",
        "Bitte Urlaub vom 3. bis zum 17. Januar, danke!",
        "Ich bin von Sonntag, 3. Jänner bis einschließlich 17. Jänner im Urlaub.",
        "Urlaub ab 3.1. für 15 Tage",
        "15 Tage Urlaub ab dem 3. Januar",
        "vacation from 3 January to 17 January",
        "I'm on holiday from January 3rd until January 17th, 2027",
        "vacation Jan 3-17",
        "vacation 3-17 Jan",
        "vacation 2027-01-03 to 2027-01-17",
        "Ferie fra 3. januar til og med 17. januar",
        "Jeg har ferie 3.1.\u201317.1.",
    ],
)
def test_plain_dates_are_certain(typed):
    assert meant(typed) == ("2027-01-03..2027-01-17", True)


@pytest.mark.parametrize(
    ("typed", "days", "is_certain"),
    [
        ("Urlaub bis 15.1.", "2026-12-29..2027-01-15", True),
        ("Urlaub vom 30.12. bis 2.1.", "2026-12-30..2027-01-02", True),
        ("Ich bin ab morgen 10 Tage im Urlaub.", "2026-12-30..2027-01-08", True),
        ("Ferie fra i morgen i 2 uker", "2026-12-30..2027-01-12", True),
        ("away until 15 January", "2026-12-29..2027-01-15", False),
        ("Jeg er bortreist til 15. januar", "2026-12-29..2027-01-15", False),
        ("vacation 3/1 to 4/1", "2027-01-03..2027-01-04", False),
        ("Urlaub vom 3.1. bis 17.1.?", "2027-01-03..2027-01-17", False),
        ("Vielleicht Urlaub vom 3.1. bis 17.1.", "2027-01-03..2027-01-17", False),
        ("Wir fahren vom 3.1. bis 17.1. nach Tirol in Urlaub", "2027-01-03..2027-01-17", False),
        ("Urlaub vom 27.12. bis 5.1.", "2026-12-29..2027-01-05", False),
        ("Urlaub vom 1.12. bis 5.12.", "2027-12-01..2027-12-05", False),
    ],
)
def test_years_are_supplied_and_doubts_are_kept(typed, days, is_certain):
    assert meant(typed) == (days, is_certain)


@pytest.mark.parametrize(
    "typed",
    [
        "Ich war vom 3.12. bis 17.12. im Urlaub.",
        "I am not away until 15 January",
        "Urlaub 21",
        "Das Turnier geht vom 3.1. bis 17.1.",
        "Urlaub ist schön. Tel. 030 12-34",
    ],
)
def test_other_words_ask_for_no_vacation(typed):
    assert dated_vacation(typed) is None


@pytest.mark.parametrize(
    "typed", ["Urlaub bis 31.2.", "Urlaub vom 17.1. bis 3.1.", "Urlaub bis 3.1.2020", "Urlaub bis 3.13."]
)
def test_days_that_cannot_be_are_refused(typed):
    with pytest.raises(ValueError, match=r"\.\.|must be|range"):
        meant(typed)
