from django.db import migrations
from django.db.migrations.state import StateApps


def queue_games_with_events(apps: StateApps, schema_editor: object) -> None:
    """Queue a recount of each finished game with an event: no other can have ended before each player had moved."""
    games = apps.get_model("games", "Game").objects.filter(status="finished", is_public=True, events__isnull=False)
    change = apps.get_model("ratings", "Change")
    game_ids = games.order_by("pk").values_list("pk", flat=True).distinct()
    change.objects.bulk_create((change(game_id=pk) for pk in game_ids), batch_size=10_000)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0004_games_without_moves")]

    operations = [migrations.RunPython(queue_games_with_events, migrations.RunPython.noop)]
