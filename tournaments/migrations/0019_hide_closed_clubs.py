from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import Q

SINGLE_GAME_ID_OFFSET = 2**48
"""Added to a single game's id to give its `table_id` in the ratings."""


def hide_results_of_closed_clubs(apps: StateApps, schema_editor: object) -> None:
    """Make the games of closed clubs private, and queue a recount of all their results."""
    is_closed = Q(round__tournament__club__is_closed=True) | Q(round__tournament__guest_club__is_closed=True)
    tables = apps.get_model("tournaments", "Table").objects.filter(is_closed)
    games = apps.get_model("games", "Game").objects.filter(pk__in=tables.values("game"))
    single_games = apps.get_model("tournaments", "SingleGame").objects.filter(club__is_closed=True)
    games.update(is_public=False)
    change = apps.get_model("ratings", "Change")
    changes = [
        *(change(game_id=pk) for pk in games.filter(status="finished").values_list("pk", flat=True)),
        *(change(table_id=pk) for pk in tables.filter(game=None).values_list("pk", flat=True)),
        *(change(table_id=SINGLE_GAME_ID_OFFSET + pk) for pk in single_games.values_list("pk", flat=True)),
    ]
    change.objects.bulk_create(changes, batch_size=10_000)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_tables_without_game"), ("tournaments", "0018_invitation_index")]

    operations = [migrations.RunPython(hide_results_of_closed_clubs, migrations.RunPython.noop)]
