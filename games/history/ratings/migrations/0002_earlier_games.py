from django.db import migrations
from django.db.migrations.state import StateApps


def note_finished_games(apps: StateApps, schema_editor: object) -> None:
    finished = apps.get_model("games", "Game").objects.filter(status="finished").values_list("pk", flat=True)
    change = apps.get_model("ratings", "Change")
    change.objects.bulk_create((change(game_id=pk) for pk in finished), batch_size=10_000)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [migrations.RunPython(note_finished_games, migrations.RunPython.noop)]
