from django.db import migrations
from django.db.models import F


def clear_unverified(apps, schema_editor):
    """A main address that is not verified gives way to one that is, or to none."""
    players = apps.get_model("players", "Player").objects
    addresses = apps.get_model("account", "EmailAddress").objects
    addresses.filter(verified=False, primary=True).update(primary=False)
    unverified = addresses.filter(verified=False, email__iexact=F("user__email"))
    for pk in list(unverified.values_list("user", flat=True)):
        main = addresses.filter(user=pk, verified=True).order_by("-primary", "pk").first()
        if main:
            addresses.filter(pk=main.pk).update(primary=True)
        players.filter(pk=pk).update(email=main.email if main else "")


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("players", "0007_unconfirmed_accounts"),
    ]

    operations = [migrations.RunPython(clear_unverified, migrations.RunPython.noop)]
