from django.db import migrations, models


def fill_in_kinds(apps, schema_editor):
    """With regex, because SQLite's `startswith` ignores case. A person may have had a prefix before it was reserved."""
    players = apps.get_model("players", "Player").objects
    players.filter(username__regex="^bot-").update(kind="bot")
    players.filter(username__regex="^(former|guest)-", is_active=False, email="").update(kind="deleted")
    players.exclude(guest_address="").update(kind="guest")


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("players", "0008_verified_main_addresses"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="player",
            name="player_never_opened",
        ),
        migrations.AddField(
            model_name="player",
            name="kind",
            field=models.CharField(
                choices=[("person", "Person"), ("bot", "Bot"), ("guest", "Guest"), ("deleted", "Deleted")],
                default="person",
                editable=False,
                max_length=7,
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("email", ""), ("is_active", True), ("kind", "person"), ("last_login", None)),
                fields=["date_joined"],
                name="player_never_opened",
            ),
        ),
        migrations.RunPython(fill_in_kinds, migrations.RunPython.noop),
    ]
