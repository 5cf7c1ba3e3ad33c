from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_table_recorded_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="rules_version",
            field=models.PositiveSmallIntegerField(default=1, help_text="The newest when it was opened."),
        ),
    ]
