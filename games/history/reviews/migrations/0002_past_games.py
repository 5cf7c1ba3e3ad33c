from django.db import migrations


def ask_for_past_games(apps, schema_editor):
    Game, Review = apps.get_model("games", "Game"), apps.get_model("reviews", "Review")
    revealed = Game.objects.filter(status="finished", is_sealed=False).values_list("pk", "ended_at")
    Review.objects.bulk_create((Review(game_id=pk, due_at=ended_at) for pk, ended_at in revealed), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial")]

    operations = [migrations.RunPython(ask_for_past_games, migrations.RunPython.noop)]
