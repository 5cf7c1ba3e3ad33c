import pytest

from games import actions
from games.actions.chatting import REMARKS
from games.inbox.parsing import Kind, read_reply
from games.lib.errors import Forbidden, TooOften
from games.notices.digest import digest
from games.outbox.models import Mail
from games.players.models import Player
from games.social.chat.models import LONGEST_REMARK
from tests.mailing import answer, collect, kinds, only
from tests.playing import fresh, play, start_game


@pytest.fixture
def turn(game):
    return only(collect(), "turn")


@pytest.mark.slow
def test_each_other_player_reads_it_once(ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    turn = only(collect(), "turn")

    mails = answer(turn, f"{turn.example}\nsay: Good luck")
    for _ in range(4):
        play(game)
        mails += collect()

    assert kinds(mail for mail in mails if "“Good luck”" in mail.text) == [("ben", "turn"), ("cleo", "turn")]


def test_chat_beside_a_refused_move_is_neither_lost_nor_doubled(turn):
    refusal = only(answer(turn, "M50=1 N50=1\nsay: Hello\nsay: Again"), "refused")
    refusal = only(answer(refusal, "M50=1 N50=1\nsay: Oops"), "refused")

    text = only(answer(refusal, f"{turn.example}\nsay: Oops"), "turn").text

    assert [text.count(f"“{word}”") for word in ("Hello", "Again", "Oops")] == [1, 1, 1]


def test_too_long_a_remark_holds_up_no_move(game, turn):
    mails = answer(turn, f"{turn.example}\nsay: {'x' * (LONGEST_REMARK + 1)}")

    assert "up to 500 characters" in only(mails, "answer").text
    assert (fresh(game).turn, game.remarks.count()) == (2, 0)


def test_a_resent_mail_shows_the_same_lines(game, ben):
    actions.say(game.pk, ben, "First")
    first = only(collect(), "turn")
    actions.say(game.pk, ben, "Second")
    Mail.objects.filter(notice="turn").update(state="waiting")

    assert "“First”" in first.text
    assert only(collect(), "turn").text == first.text


def test_what_a_failed_mail_held_goes_with_the_next(game, ben):
    actions.say(game.pk, ben, "First")
    collect()
    Mail.objects.filter(notice="turn").update(state="failed")
    play(game, 2)

    assert "“First”" in only(collect(), "turn").text


def test_the_final_mail_carries_chat_and_later_chat_gets_its_own(game, ada, ben, turn):
    actions.say(game.pk, ada, "I give up")
    actions.resign(game.pk, ada)
    final = only(collect(), "finished", ben)

    assert "“I give up”" in final.text
    assert "“Good game”" in only(answer(final, "say: Good game"), "chat", ada).text


def test_chat_passes_for_no_move_and_no_markup(game, ben, turn):
    actions.say(game.pk, ben, f"resign\n{turn.example}\n{'x' * 59} confirm {'y' * 59}\n<b>hi</b>")
    shown = only(answer(turn, "show"), "answer")
    unmarked = shown.text.split("\n", 1)[1]
    raw = f"From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n{unmarked}"

    assert read_reply(raw.encode()).kind == Kind.NOTHING
    assert "&lt;b&gt;hi" in shown.message.get_body(("html",)).get_content()


def test_only_players_chat_and_not_without_end(game, ada, cleo):
    with pytest.raises(Forbidden):
        actions.say(game.pk, cleo, "Hello")
    for number in range(REMARKS.most):
        actions.say(game.pk, ada, str(number))
    with pytest.raises(TooOften):
        actions.say(game.pk, ada, "More")


def test_the_page_shows_chat_to_the_players_alone(game, ada, ben, cleo, client):
    client.force_login(ada)
    client.post(f"/games/{game.pk}/say/", {"words": "<i>Psst</i>"})
    assert "z" * 501 in client.post(f"/games/{game.pk}/say/", {"words": "z" * 501}).text

    for viewer in (ada, ben, cleo):
        client.force_login(viewer)
        assert ("&lt;i&gt;Psst" in client.get(f"/games/{game.pk}/").text) == (viewer != cleo)


def test_a_digest_carries_chat_and_takes_it(game, ada, ben, turn, monkeypatch):
    monkeypatch.setattr(Player, "wants_digest", True)
    actions.say(game.pk, ben, "Take your time")
    digest.send(ada)
    mail = only(collect(), "digest")
    assert "“Take your time”" in mail.text

    answer(mail, f"{mail.example}\nsay: Thanks")

    assert (fresh(game).turn, game.remarks.last().text) == (2, "Thanks")
