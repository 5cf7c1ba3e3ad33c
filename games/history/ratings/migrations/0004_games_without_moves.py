from django.db import migrations
from django.db.migrations.state import StateApps


def note_games_cut_short(apps: StateApps, schema_editor: object) -> None:
    """Only a game with an event can have ended before each player had moved. A worker counts these again."""
    counted = apps.get_model("ratings", "Result").objects.filter(game__is_refereed=False, game__events__isnull=False)
    change = apps.get_model("ratings", "Change")
    game_ids = counted.order_by("game_id").values_list("game_id", flat=True).distinct()
    change.objects.bulk_create((change(game_id=pk) for pk in game_ids), batch_size=10_000)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_refereed_games"), ("ratings", "0003_tables_without_game")]

    operations = [migrations.RunPython(note_games_cut_short, migrations.RunPython.noop)]
