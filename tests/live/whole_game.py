from itertools import count

from tests.live.waiting import eventually


def play_by_reply(site, post, reply):
    """Ada answers each turn mail with `reply`, against a bot, until the game is played out."""
    site.add_players("Ada")
    game = site.api("Ada", "POST", "/games", {"rules": "card", "length": "short", "opponents": ["bot-easy"]})["id"]
    for done in count():
        news = eventually(lambda n=done: post.matching(kind="turn")[n:] or post.matching(kind="finished"), "mail")
        if news[0].header("kind") == "finished":
            break
        reply(news[0])
    record = site.api("Ada", "GET", f"/games/{game}/record")
    assert len(record["moves"]) > done > 10
    assert not record.get("events")
    assert not post.matching(kind="refused")
    assert "Traceback" not in site.log
