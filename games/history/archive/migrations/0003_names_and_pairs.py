from itertools import permutations

from django.db import migrations
from django.db.migrations.state import StateApps

from games.history.archive.shelves import name_key, player_shelf, result_against
from games.players.handles import handle_key


def list_names(apps: StateApps, schema_editor: object) -> None:
    row = apps.get_model("archive", "ImportedName")
    games = apps.get_model("archive", "ImportedGame").objects.values_list("pk", "players")
    names = (row(game_id=pk, name=name, key=handle_key(name)) for pk, players in games for name in players)
    row.objects.bulk_create(names, batch_size=5_000)


def compare_pairs(apps: StateApps, schema_editor: object) -> None:
    """A pair's shelf held the result of the whole game, which differs only where there is a third seat."""

    def refile(model: str, game_id: int, seats: list[tuple[object, int | None]]) -> None:
        filings = apps.get_model("archive", model).objects.filter(game_id=game_id)
        for (one, own), (opponent, other) in permutations(seats, 2):
            filings.filter(shelf=player_shelf(one, opponent)).update(result=result_against(own, other))

    games = apps.get_model("games", "Game").objects.filter(status="finished", seats__number=2).only("pk")
    for game in games.prefetch_related("seats"):
        refile("Filing", game.pk, [(seat.player_id, seat.place) for seat in game.seats.all()])
    for pk, players, places in apps.get_model("archive", "ImportedGame").objects.values_list("pk", "players", "places"):
        if len(players) > 2:
            refile("ImportFiling", pk, list(zip(map(name_key, players), places, strict=True)))


class Migration(migrations.Migration):
    dependencies = [("archive", "0002_imported_names")]

    operations = [
        migrations.RunPython(list_names, migrations.RunPython.noop),
        migrations.RunPython(compare_pairs, migrations.RunPython.noop),
    ]
