from django.apps import apps

from games import hooks
from games.players.models import Player
from games.privacy.export import ACCOUNT, SETTINGS


def test_export_and_deletion_know_every_relation_to_a_player():
    relations = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model is Player
    }
    assert "chat.Mute.speaker" in relations, "hidden relations count too"
    assert relations - {holding.relation for holding in hooks.privacy_holdings} == set()


def test_each_column_of_a_player_is_exported_or_known_to_be_left_out():
    left_out = {"id", "password", "calendar_key", "handle_key", "guest_address", "is_active", "turn_link_series"}
    assert {field.name for field in Player._meta.concrete_fields} == {*ACCOUNT, *SETTINGS, *left_out}
