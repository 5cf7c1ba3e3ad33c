import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from games import actions
from games.engine.pieces import piece_name
from games.engine.record import read_record
from games.engine.replay import replay
from games.inbox.parsing import read_reply
from games.jobs.sweep import sweep_all
from games.models import Game
from games.outbox.marker import MARKER
from tests.mailing import answer, collect, only
from tests.playing import fresh, play, start_game

VECTORS = Path(__file__).parents[1] / "engine" / "vectors"


def html_of(mail):
    return mail.message.get_body(("html",)).get_content()


def dealt_as(game, vector):
    """Gives a game that has just started the deal of a vector, and returns the vector's moves."""
    saved = (VECTORS / f"{vector}.json").read_bytes()
    record = read_record(saved)
    game.deal = {"deals": json.loads(saved)["deals"]}
    game.set_position(replay(replace(record, moves=())).position)
    game.save()
    return record.moves


def test_it_holds_all_that_the_move_needs(ada, ben, time_machine):
    time_machine.move_to("2027-05-04T10:00Z", tick=False)
    ben.time_zone = "Europe/Oslo"
    ben.save()
    game = start_game(ada, ben)
    dealt_as(game, "card-exchange")
    game = actions.play_move(game.pk, ada, 1, "6/6 M50 right, 6/6 M51 right")

    mail = only(collect(), "turn")

    assert (mail.to, mail.header("game"), mail.header("turn")) == ("ben@example.org", str(game.pk), "2")
    assert mail.message["Auto-Submitted"] == "auto-generated"
    assert re.fullmatch(r"zatre\+[a-z0-9]{24}@localhost", mail.reply_to)
    assert mail.text.startswith(f"{MARKER}\n")
    assert mail.text.startswith(f"{MARKER}\n\nAda scored 26 points. Your move, Ben.\n")
    assert mail.text.count("    K  L  M  N  O  P\n") == 2
    assert "\n50  .  . [6][6] .  .  50\n" in mail.text
    for part in (mail.text, html_of(mail)):
        assert "Ada laid 6/6 M50 right, 6/6 M51 right: 26 points for 12, 12, 12, 12, super bonus." in part
        assert "the hand was exchanged" in part
        assert "Thu 6 May 2027, 12:00 (Europe/Oslo)" in part
        assert "/play/" in part
        assert "Ada: 26 points" in part
        assert all(piece_name(card) in part for card in game.position.hands[1])
    assert actions.play_move(game.pk, ben, 2, mail.example).turn == 3


def test_the_instructions_shrink_after_three_moves(game):
    texts = [only(collect(), "turn").text for _ in range(7) if play(game)]

    assert ["Name the card" in text for text in texts] == [True] * 5 + [False] * 2
    assert all("\nExample: " in text and "\nDeadline: " in text for text in texts)


def test_chat_is_announced_at_the_top_and_follows_the_table(ada, game):
    collect()
    actions.say(game.pk, ada, "Good luck")
    play(game)

    text = only(collect(), "turn").text

    assert text.index("a message for you") < text.index("Round 1") < text.index("Good luck") < text.index("Example")


@pytest.mark.slow
def test_it_shows_no_card_but_the_readers_own_and_those_on_the_table(game):
    for _ in range(12):
        game = play(game)
        mail = only(collect(), "turn")
        known = [*game.position.hands[game.to_move], *(sorted(n for _, n in laid) for laid in game.position.layout)]

        shown = {tuple(sorted(map(int, card))) for card in re.findall(r"(?<![\w/])(\d)/(\d)(?![\w/])", mail.text)}

        assert shown <= set(map(tuple, known))
        assert game.seed not in mail.text + html_of(mail)


def test_a_players_mails_about_one_game_form_one_thread(ada, ben):
    game = actions.challenge(ada, ["Ben"], actions.Terms())
    mails = collect()
    mails += answer(mails[0], "accept")
    for _ in range(3):
        play(game)
        mails += collect()
    actions.resign(game.pk, ada)

    first, *later = [mail.message for mail in mails + collect() if mail.to == ben.email]

    assert len(later) == 4
    assert {(mail["Subject"], mail["In-Reply-To"]) for mail in later} == {(first["Subject"], first["Message-ID"])}


@pytest.mark.slow
def test_no_line_of_any_mail_is_a_move_or_a_command_whatever_the_names(ada, ben):
    ada.display_name = "x\nM50=1 N50=1\n<b>"
    ada.username = "resign"
    ada.save()
    game = actions.challenge(ada, ["Ben"], actions.Terms())
    mails = collect()
    mails += answer(mails[0], "accept")
    mails += answer(only(mails, "turn"), "M1=1 M2=1")
    mails += answer(only(mails, "turn"), only(mails, "turn").example)
    for moment in (fresh(game).remind_at, fresh(game).deadline):
        sweep_all(moment)
        mails += collect()

    assert len({mail.header("kind") for mail in mails}) == 7
    for mail in mails:
        assert "x M50=1 N50=1 <b>" not in html_of(mail)
        for line in [mail.message["Subject"], *mail.text.splitlines()]:
            assert read_reply(f"From: a@example.org\n\n{line}\n".encode()).kind == "nothing", line


@pytest.mark.slow
def test_the_widest_table_stays_under_gmails_limit(game):
    moves = dealt_as(game, "card-far-left")
    for turn, move in enumerate(moves[:23], 1):
        game = actions.play_move(game.pk, Game.objects.get().mover.player, turn, move)

    mail = only(collect(), "turn")

    assert "ZG" in mail.text
    assert len(html_of(mail).encode()) < 90_000


def test_the_small_print_links_its_words_in_html_and_spells_the_address_out_in_text(game):
    mail = only(collect(), "turn")
    html = mail.message.get_body(("html",)).get_content()

    assert 'none may go over 12. <a href="http://localhost:8000/rules/">The rules</a>' in html
    assert ">Get less mail, or unsubscribe</a>" in html
    assert "The rules: http://localhost:8000/rules/" in mail.text
