from typing import Any

from django.db import migrations, models


def number_slots(apps: Any, schema_editor: Any) -> None:
    """Replace the rows of each window by one row per counted action, with its slot in `count`."""
    tallies = apps.get_model("limits", "Tally").objects
    windows = list(tallies.values_list("key", "ends_at").annotate(total=models.Sum("count")))
    tallies.all().delete()
    tallies.bulk_create(
        (
            tallies.model(key=key, ends_at=ends_at, count=slot)
            for key, ends_at, total in windows
            for slot in range(total)
        ),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("limits", "0004_submission")]

    operations = [
        migrations.RunPython(number_slots),
        migrations.RenameField(model_name="tally", old_name="count", new_name="slot"),
        migrations.AlterField(
            model_name="tally",
            name="slot",
            field=models.IntegerField(help_text="From 0 to below the limit. Unique among a key's unexpired rows."),
        ),
        migrations.AlterField(model_name="tally", name="ends_at", field=models.DateTimeField(db_index=True)),
        migrations.CreateModel(
            name="CacheEntry",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("value", models.JSONField(null=True)),
                ("ends_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.RunSQL("DROP TABLE IF EXISTS cache"),
    ]
