from games import actions
from games.social.chat.models import Report
from tests.mailing import collect, only
from tests.playing import play, start_game


def page_of(client, game, viewer):
    client.force_login(viewer)
    return client.get(f"/games/{game.pk}/").content.decode()


def test_a_muted_player_is_gone_from_pages_and_mails_in_every_game(client, game, ada, ben):
    other = start_game(ada, ben)
    actions.say(other.pk, ada, "You are slow")
    client.force_login(ben)
    client.post(f"/games/{game.pk}/seats/0/mute/")
    actions.say(other.pk, ada, "So slow")
    collect()

    play(other)

    assert "slow" not in only(collect(), "turn", ben).text + page_of(client, other, ben)
    assert "So slow" in page_of(client, other, ada)
    client.force_login(ben)
    client.post(f"/games/{game.pk}/seats/0/unmute/")
    assert "So slow" in page_of(client, other, ben)


def test_a_report_reaches_the_staff_once_and_mutes(client, game, ada, ben, cleo):
    cleo.is_staff = True
    cleo.save()
    client.force_login(ben)
    assert client.post(f"/games/{game.pk}/seats/0/report/").status_code == 422
    assert not ben.mutes.exists()
    actions.say(game.pk, ada, "Something rude")

    for _ in range(2):
        client.post(f"/games/{game.pk}/seats/0/report/")

    assert "Ada: “Something rude”" in only(collect(), "report", cleo).text
    assert (Report.objects.count(), ben.mutes.count()) == (1, 1)


def test_only_players_mute_and_only_each_other(client, game, ada, cleo):
    client.force_login(cleo)
    assert client.post(f"/games/{game.pk}/seats/0/mute/").status_code == 403
    client.force_login(ada)
    assert [client.post(f"/games/{game.pk}/seats/{seat}/mute/").status_code for seat in (0, 7)] == [422, 422]


def test_a_note_is_its_writers_alone_even_after_the_game(client, game, ada, ben, cleo):
    client.force_login(ada)
    client.post(f"/games/{game.pk}/note/", {"note": "Keep the <zero>"})
    actions.resign(game.pk, ben)

    assert ["Keep the &lt;zero&gt;" in page_of(client, game, who) for who in (ada, ben, cleo)] == [True, False, False]


def test_a_note_that_is_too_long_is_refused_and_not_lost(client, game, ada):
    client.force_login(ada)

    answer = client.post(f"/games/{game.pk}/note/", {"note": "x" * 5001})

    assert (answer.status_code, game.notes.count()) == (422, 0)
    assert b"x" * 5001 in answer.content


def test_next_game_is_the_most_urgent_one(client, game, ada, ben):
    slow, urgent = start_game(ada, ben, hours_per_move=100), start_game(ada, ben, hours_per_move=1)
    play(game)
    assert "Next game: 2 wait for you" in page_of(client, game, ada)
    assert client.get("/games/next/").url == f"/games/{urgent.pk}/"

    play(urgent)
    play(slow)

    assert client.get("/games/next/").url == "/"


def test_next_game_is_offered_when_a_bot_has_replied_at_once_and_leads_away(client, ada, ben):
    against_bot = actions.challenge(ada, ["bot-easy"], actions.Terms(hours_per_move=1))
    assert "Next game" not in page_of(client, against_bot, ada)
    other = start_game(ada, ben, hours_per_move=100)

    page = page_of(client, against_bot, ada)

    assert "Your turn" in page
    assert "Next game: 1 waits for you" in page
    assert f'href="/games/next/?after={against_bot.pk}"' in page
    assert client.get(f"/games/next/?after={against_bot.pk}").url == f"/games/{other.pk}/"
