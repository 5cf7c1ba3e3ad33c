"""The link in a turn mail plays that turn, and does nothing else."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import actions
from games.lib.redaction import redact
from games.models import Game
from games.outbox.models import Mail
from games.players.models import Player
from games.turn_links import turn_link
from tests.mailing import answer, collect, only
from tests.playing import a_legal_move, fresh, play, start_game
from zatre_site.backup.rewinding import rewind_site

PATH = re.compile(r"/play/[\w-]+/")


@pytest.fixture
def visitor():
    return Client(enforce_csrf_checks=True)


def path_for(game):
    game = fresh(game)
    return urlsplit(turn_link(game, game.mover.player)).path


def paths_in(mail):
    plain, html = (set(PATH.findall(mail.message.get_body((part,)).get_content())) for part in ("plain", "html"))
    assert plain == html
    return plain


def has_ended(visitor, path, game):
    turn, move = fresh(game).turn, {"move": a_legal_move(game)}
    answers = [visitor.get(path), visitor.post(path, move), visitor.get(f"{path}preview/", move)]
    is_shut = all(each.status_code in (404, 410) and "data-piece" not in each.text for each in answers)
    return is_shut and "This link has ended" in answers[0].text and fresh(game).turn == turn


def test_each_mail_that_asks_for_a_move_holds_it(game):
    turn = only(collect(), "turn")
    mails = [turn, *(mail for typed in ("show", "games", "A1=1 A2=1") for mail in answer(turn, typed))]
    actions.remind(game.pk, fresh(game).remind_at)
    mails.append(only(collect(), "reminder"))

    assert [paths_in(mail) for mail in mails] == [{path_for(game)}] * 5
    assert not any(token in path_for(game) for token in Mail.objects.values_list("token", flat=True))


def test_a_digest_holds_one_for_each_game(ada, ben):
    Player.objects.update(turn_mail="digest")
    ada.refresh_from_db()
    games = [start_game(ada, ben, hours_per_move=100) for _ in range(2)]

    assert paths_in(only(collect(timezone.now() + timedelta(hours=25)), "digest")) == set(map(path_for, games))


@pytest.mark.parametrize("rules", ["card", "board"])
def test_it_plays_a_private_game_with_no_login_script_or_cookie(visitor, ada, ben, rules):
    game = play(start_game(ada, ben, rules=rules, is_public=False), 2)
    path, move = path_for(game), a_legal_move(game)

    assert f'action="{path}"' in visitor.get(path).text
    assert "data-keys" in visitor.post(path, {"move": move, "try": ""}).text
    assert visitor.post(path, {"move": "nonsense"}).status_code == 422
    assert fresh(game).turn == 3
    page = visitor.post(path, {"move": move}, follow=True, headers={"Origin": "null"})

    assert (page.status_code, game.moves.last().text, fresh(game).turn) == (200, move, 4)
    assert "Your move is played" in page.text
    assert "data-piece" not in page.text
    assert not visitor.cookies


def test_a_get_writes_nothing_and_sends_no_referrer(visitor, game, ada):
    path, move = path_for(game), {"move": a_legal_move(game)}
    for is_logged_in in (False, True):
        if is_logged_in:
            visitor.force_login(ada)
        with CaptureQueriesContext(connection) as statements:
            pages = [visitor.get(path + end, move) for end in ("", "preview/", "done/")] + [visitor.head(path)]

        assert {each["sql"].split()[0] for each in statements} == {"SELECT"}
        assert {page["Referrer-Policy"] for page in pages} == {"no-referrer"}
        assert all("no-store" in page["Cache-Control"] for page in pages)
        assert pages[0].text.count("<form") == 1


def test_it_shows_no_chat_note_or_later_hand(visitor, game, ada, ben):
    actions.say(game.pk, ben, "table-talk")
    actions.save_note(game.pk, ada, "my-note")
    path = path_for(game)

    assert not re.search("table-talk|my-note|resign|ada@", visitor.get(path).text)
    play(game, 2)
    assert has_ended(visitor, path, game)
    assert "data-piece" not in visitor.get(f"{path}done/").text


def test_a_second_tap_plays_once_and_another_move_is_told_that_it_was_not_played(visitor, game):
    path, move = path_for(game), {"move": a_legal_move(game)}

    assert [visitor.post(path, move).url for _ in range(2)] == [f"{path}done/"] * 2
    assert "was not played" in visitor.post(path, {"move": "M50=1 M51=1"}).text
    assert fresh(game).turn == 2


def test_the_next_turn_is_offered_to_its_player_alone(visitor, game, ada, ben):
    start_game(ada, ben)
    done = visitor.post(path_for(game), {"move": a_legal_move(game)}).url
    offered = ["/games/next/" in visitor.get(done).text]
    for player in (ben, ada):
        visitor.force_login(player)
        offered.append("/games/next/" in visitor.get(done).text)

    assert offered == [False, False, True]


def test_a_move_by_link_holds_back_no_turn_mail(visitor, game, ada):
    visitor.post(path_for(game), {"move": a_legal_move(game)})
    play(game)

    assert only(collect(), "turn", ada).header("turn") == "3"


@pytest.mark.slow
def test_it_ends_when_the_turn_is_taken_up_again(visitor, game, ben, time_machine):
    before_restore = path_for(game)
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    rewind_site(timezone.now())
    assert has_ended(visitor, before_restore, game)
    before_timeout = path_for(game)
    assert paths_in(only(collect(), "turn")) == {before_timeout}

    time_machine.move_to(timezone.now() + timedelta(days=5))
    actions.time_out(game.pk, timezone.now())
    assert visitor.get(before_timeout).status_code == 410
    actions.forgive(game.pk, ben)

    assert has_ended(visitor, before_timeout, game)
    assert visitor.get(path_for(game)).status_code == 200


@pytest.mark.parametrize("change", [{"is_active": False}, {"email": "new@example.org"}])
def test_it_ends_with_the_account_or_its_address(visitor, game, ada, change):
    path = path_for(game)
    Player.objects.filter(pk=ada.pk).update(**change)

    assert has_ended(visitor, path, game)


@pytest.mark.slow
def test_switching_it_off_ends_it_for_good(visitor, client, game, ada):
    turn, path = only(collect(), "turn"), path_for(game)
    client.force_login(ada)
    client.post("/settings/mail/links/", {"act": "off"})
    assert has_ended(visitor, path, game)
    assert paths_in(only(answer(turn, "show"), "answer")) == set()

    answer(turn, "link on")
    assert has_ended(visitor, path, game)
    path = path_for(game)
    assert visitor.get(path).status_code == 200
    answer(turn, "Link aus")
    assert has_ended(visitor, path, game)


def test_no_part_of_a_key_can_be_changed(visitor, game, ada, ben):
    other = start_game(ada, ben)
    Game.objects.update(turn_started_at=game.turn_started_at)
    player, game_id, turn, rest = path_for(game).split("/")[2].split("-")
    keys = [f"{ben.pk}-{game_id}-{turn}-{rest}", f"{player}-{other.pk}-{turn}-{rest}", f"{player}-{game_id}-2-{rest}"]
    keys += [f"{player}-{game_id}-{turn}-{rest[:-1]}", f"{'9' * 30}-1-1-{rest}", "ä"]

    assert {visitor.get(f"/play/{key}/").status_code for key in keys} == {404}


def test_logs_hide_the_key(game):
    assert (
        redact(f"Internal Server Error: {path_for(game)}preview/") == "Internal Server Error: /play/[hidden]/preview/"
    )
