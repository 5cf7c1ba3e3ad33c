from django.db import migrations, models


def mark_tournament_games(apps, schema_editor):
    apps.get_model("games", "Game").objects.filter(occasion__has_key="name").update(is_refereed=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_notice_of_turn"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="is_refereed",
            field=models.BooleanField(
                default=False,
                help_text="An organiser can stop its clocks, and its players can neither give time nor forgive.",
            ),
        ),
        migrations.RunPython(mark_tournament_games, migrations.RunPython.noop),
    ]
