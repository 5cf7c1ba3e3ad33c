from django.db import migrations
from django.db.models import OuterRef, Subquery


def file_again(apps, schema_editor):
    """The queue gives them their shares and puzzles, newest first, and computes none anew."""
    Game, Review = apps.get_model("games", "Game"), apps.get_model("reviews", "Review")
    ended_at = Subquery(Game.objects.filter(pk=OuterRef("game")).values("ended_at"))
    Review.objects.filter(moves__isnull=False).update(due_at=ended_at, attempts=0)


class Migration(migrations.Migration):
    dependencies = [("reviews", "0003_shares_and_puzzles")]

    operations = [migrations.RunPython(file_again, migrations.RunPython.noop)]
