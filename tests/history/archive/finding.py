"""Short ways to fill the archive and to read it."""

import json

from games import actions
from tests.playing import start_game


def finished(winner, loser, **terms):
    game = start_game(winner, loser, **terms)
    actions.resign(game.pk, loser)
    return game.pk


def found(client, search=""):
    context = client.get(f"/archive/?{search}").context
    if "imports" in context:
        return [row.game.pk for row in context["imports"]]
    return [row.seen.id for row in context["rows"]]


def download(client, search=""):
    return b"".join(client.get(f"/archive/download/?{search}").streaming_content)


def downloaded(client, search=""):
    return [json.loads(line)["game"] for line in download(client, search).splitlines()]
