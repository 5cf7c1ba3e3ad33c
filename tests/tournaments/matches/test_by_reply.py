import pytest

from games.inbox.parsing import read_reply
from games.inbox.parsing.commands import Command
from games.players.models import Player
from tests.mailing import answer, collect, kinds, only
from tests.tournaments.matches.sides import again, challenged, resign

LONG = "Aufstellung: Wilhelmine Oberhuber-Meier, Karl-Heinz Brandenburg, Willi"


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("lineup: Ada, Ben", "Ada, Ben"),
        ("Line-up Ada and Ben.", "Ada, Ben"),
        ("Hallo,\n\nUnsere Aufstellung: Willi Alt und Ben\n\nViele Grüße\nAda", "Willi Alt, Ben"),
        ("Aufstellung:\nWilli Alt\nBen\nViele Grüße\nAda", "Willi Alt, Ben"),
        ("Aufstellung\n\n1. Willi Alt\n\n2. Ben\n\nAda", "Willi Alt, Ben"),
        ("Oppstilling: Bord 1: Ada Bord 2: Ben", "Ada, Ben"),
        ("lineup: Ada,\nBen\nCleo", "Ada, Ben"),
        (f"{LONG}\nAlt, Ben", "Wilhelmine Oberhuber-Meier, Karl-Heinz Brandenburg, Willi Alt, Ben"),
        ("annehmen\n\nAufstellung: Ada, Ben", "Ada, Ben"),
        ("Aufstellung:\nAda\n> Ben", "Ada"),
        ("Aufstellung", ""),
        ("Aufstellung folgt morgen.", None),
        ("> lineup: Ada, Ben", None),
    ],
)
def test_a_line_up_is_read_as_people_write_it(typed, names):
    mail = f"From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n{typed}\n"
    assert read_reply(mail.encode()).command == (None if names is None else Command("lineup", names))


@pytest.mark.slow
def test_a_whole_match_by_reply(home, away):
    for handle, name in {"A1": "Willi Alt", "A2": "Willi Jung", "A3": "Erna Groß"}.items():
        Player.objects.filter(username=handle).update(display_name=name)
    match = challenged(home, away)
    mails = collect()
    asked = only(answer(only(mails, "invitation", away.organiser), "Ja, gerne!"), "answer")
    assert "lineup: Willi Alt, Willi Jung" in asked.text
    refused = only(answer(asked, "Aufstellung: Willi, Erna"), "refused")
    assert "Several members are called “Willi”" in refused.text
    question = only(answer(refused, "Das wird ein Spaß für uns alle.\n\nAufstellung: Erna, Willi Jung"), "question")
    named = only(answer(question, "ja"), "answer")
    assert (match.line_up(away.club), "Erna Groß" in named.text) == (away.members[2:0:-1], True)
    answer(named, "nein")

    mails = answer(only(mails, "invitation", home.organiser), "lineup: h1 h2")

    everyone = ["a1", "a2", "a3", "a4", "away", "h1", "h2", "h3", "h4", "home"]
    assert kinds(mails) == sorted([*((name, "round") for name in everyone), ("a2", "turn"), ("h1", "turn")])
    second = only(mails, "round", home.members[1])
    assert "You play for Home Club at board 2, against Willi Jung" in second.text
    assert "marked as present" in only(answer(second, "ready"), "answer").text
    match = again(match)
    resign(match, home.members[0])
    collect()
    assert "Away Club 0 : 1" in only(answer(only(mails, "round", away.members[3]), "Tabelle"), "answer").text
    resign(match, home.members[1])
    results = [mail.to.partition("@")[0] for mail in collect() if "Away Club has won the match" in mail.text]
    assert sorted(results) == everyone


@pytest.mark.parametrize(
    ("who", "typed", "refusal"), [("away", "Nein, danke", "declined"), ("home", "withdraw", "withdrawn")]
)
def test_a_challenge_ends_by_reply(home, away, who, typed, refusal):
    match = challenged(home, away)
    mails = answer(only(collect(), "invitation", {"home": home, "away": away}[who].organiser), typed)
    assert (again(match).refusal, kinds(mails)) == (refusal, [("away", "tournament"), ("home", "tournament")])


def test_a_former_organiser_names_nobody(home, away):
    match = challenged(home, away)
    asked = only(collect(), "invitation", away.organiser)
    away.club.memberships.update(role="member")
    assert "Only the organisers" in only(answer(asked, "lineup: A1, A2"), "refused").text
    assert match.line_up(away.club) == []
