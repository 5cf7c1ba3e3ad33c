import re

import pytest

from games import actions
from games.engine.notation import read_move, write_move
from games.inbox.parsing import read_reply
from games.players.accounts import set_language
from tests.mailing import answer, collect, only
from tests.playing import fresh

OWN_WORDS = {
    "ada@example.org": ("de", "Beispiel", {"rechts", "runter"}),
    "ben@example.org": ("nb", "Eksempel", {"høyre", "ned"}),
}


@pytest.fixture
def players(ada, ben, time_machine):
    time_machine.move_to("2027-05-04T10:00Z", tick=False)
    set_language(ada, "de")
    set_language(ben, "nb")


@pytest.mark.slow
def test_a_german_and_a_norwegian_play_a_game_by_mail_each_in_their_own_words(players, ada, ben):
    with ada.locale():
        game = actions.challenge(ada, ["Ben"], actions.Terms())
        invitation = only(collect(), "invitation")
    assert ": godta\n" in invitation.text
    read = [invitation, *answer(invitation, "Godta")]

    while fresh(game).status == "playing":
        turn = [mail for mail in read if mail.header("kind") == "turn"][-1]
        _, label, directions = OWN_WORDS[turn.to]
        (move,) = re.findall(rf"^{label}: (.+)$", turn.text, re.MULTILINE)
        assert move.split()[-1] in directions
        if turn.header("turn") == "3":
            read += answer(turn, "hilfe") + answer(turn, "0/0 M1 hoch")
            assert "Du hast" in read[-1].text or "hältst" in read[-1].text
        read += answer(turn, move + {"3": "\n\nsag: Viel Glück", "4": "\n\nsi: Lykke til"}.get(turn.header("turn"), ""))

    assert fresh(game).turn > 40
    texts = {address: "\n".join(mail.text for mail in read if mail.to == address) for address in OWN_WORDS}
    assert "Do, 6. Mai 2027, 10:00" in texts[ada.email]
    assert re.search(r"tor\.? 6\. mai 2027, 10:00", texts[ben.email], re.IGNORECASE)
    assert ("Lykke til" in texts[ada.email], "Viel Glück" in texts[ben.email]) == (True, True)
    for mail in read:
        assert f'<html lang="{OWN_WORDS[mail.to][0]}"' in mail.message.get_body(("html",)).get_content()
        assert not re.search(r"\b(your|the|move|game|points)\b", re.sub(r"http\S+", "", mail.text), re.IGNORECASE)
    for line in set("\n".join(texts.values()).splitlines()):
        alone = f"From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n{line}\n"
        assert read_reply(alone.encode()).kind == "nothing", line


@pytest.mark.parametrize("way", ["links", "nach links", "VENSTRE", "til venstre", "left"])
def test_directions_are_read_in_all_three(way):
    assert write_move(read_move(f"3/5 M50 {way}")) == "M50=3 L50=5"


def test_a_reply_changes_the_language(game, ada):
    confirmation = only(answer(only(collect(), "turn"), "Norsk"), "answer")

    assert "norsk" in confirmation.text
    assert "Eksempel: " in only(answer(confirmation, "show"), "answer").text


def test_a_visitor_gets_the_browsers_language_and_a_player_their_own(client, ada):
    assert 'lang="nb"' in client.get("/rules/", headers={"Accept-Language": "nb-NO,nb"}).text.partition("<head>")[0]
    client.force_login(ada)

    page = client.post("/language/", {"language": "de", "next": "/rules/"}, follow=True)

    assert "Hausregel" in page.text
    ada.refresh_from_db()
    assert ada.language == "de"


def test_an_account_mail_is_in_its_readers_language_whoever_asks(client, players, ben):
    client.post("/accounts/password/reset/", {"email": ben.email}, headers={"Accept-Language": "de"})

    assert "passord" in only(collect(), "account").text


def test_a_guest_is_offered_the_other_languages_and_gets_the_invitation_again(ada):
    game = actions.challenge(ada, ["kari@example.org"], actions.Terms())
    invitation = only(collect(), "invitation")
    assert "Lieber auf Deutsch? Antworte mit „deutsch“. Heller på norsk? Svar med «norsk»." in invitation.text

    again = only(answer(invitation, "norsk"), "invitation")
    assert "Du trenger ikke passord." in again.text
    assert "Rather in English? Reply “english”." in again.text

    answer(again, "godta")
    assert fresh(game).status == "playing"
