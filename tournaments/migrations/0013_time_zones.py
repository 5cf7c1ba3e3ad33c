import datetime

from django.db import migrations, models

import games.players.zones


def take_founders_zones(apps, schema_editor):
    """Of its organisers, the first to have joined is its founder, unless they have stepped down."""
    organisers = apps.get_model("tournaments", "Membership").objects.filter(role="organiser")
    zones = dict(organisers.order_by("-pk").values_list("club", "player__time_zone"))
    for club, zone in sorted(zones.items()):
        apps.get_model("tournaments", "Club").objects.filter(pk=club).update(time_zone=zone)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0012_all_at_once"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="time_zone",
            field=models.CharField(
                choices=games.players.zones.zone_choices, default="UTC", help_text="For last days.", max_length=64
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="spare",
            field=models.DurationField(
                default=datetime.timedelta, help_text="The part of its last day that no game can need."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="time_zone",
            field=models.CharField(
                blank=True,
                default="",
                help_text="Where its last days end: its club's at the start. Empty at real tables, and on the older terms.",
                max_length=64,
            ),
        ),
        migrations.RunPython(take_founders_zones, migrations.RunPython.noop),
    ]
