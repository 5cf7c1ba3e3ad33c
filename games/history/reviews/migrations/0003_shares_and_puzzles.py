import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_solos"),
        ("reviews", "0002_past_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(help_text="Of the move.")),
                ("points", models.PositiveSmallIntegerField(help_text="What the player scored.")),
                ("best_points", models.PositiveSmallIntegerField()),
                ("best_move", models.CharField(max_length=60)),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("solved", "Solved"), ("shown", "Shown")],
                        default="open",
                        help_text="How it first ended.",
                        max_length=6,
                    ),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "hints",
                    models.PositiveSmallIntegerField(default=0, help_text="How many were taken while it was open."),
                ),
                ("found_move", models.CharField(blank=True, help_text="The player's latest solution.", max_length=60)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="puzzles", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "number"), name="one_puzzle_per_move")],
            },
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ended_at", models.DateTimeField()),
                ("points", models.PositiveIntegerField()),
                ("best_points", models.PositiveIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["player", "-ended_at", "-game"], name="share_latest")],
                "constraints": [models.UniqueConstraint(fields=("game", "player"), name="one_share_per_player")],
            },
        ),
    ]
