from tests.live.waiting import eventually


def test_kill_nine_loses_no_acknowledged_move_or_mail(new_site, post):
    site = new_site(post)
    site.start()
    site.add_players("Ada", "Ben")
    game = site.start_game("Ada", "Ben")

    for turn in (1, 2, 3):
        mail = post.wait_for(kind="turn", turn=turn)
        if turn == 2:
            post.close()
        site.reply(mail, mail.example)
        if turn == 2:
            eventually(lambda: site.api("Ada", "GET", f"/games/{game}")["turn"] == 3, "the move")
        site.kill()
        if turn == 2:
            post.open()
        site.start()

    post.wait_for(kind="turn", turn=4)
    assert site.api("Ada", "GET", f"/games/{game}")["turn"] == 4
    for turn in (1, 2, 3):
        post.wait_for(kind="played", turn=turn)
        assert len({mail.message["Message-ID"] for mail in post.matching(kind="turn", turn=turn)}) == 1


def test_a_move_is_taken_while_redis_is_down_and_its_mail_follows(new_site, post, redis):
    site = new_site(post, REDIS_URL=redis.url)
    site.start()
    site.add_players("Ada", "Ben")
    game = site.start_game("Ada", "Ben")
    opening = post.wait_for(kind="turn").example

    redis.stop()
    assert site.api("Ada", "POST", f"/games/{game}/moves", {"turn": 1, "move": opening})["turn"] == 2
    redis.start()

    assert post.wait_for(kind="turn", turn=2).to == "ben@example.org"
