import pytest
from django.utils import translation

from games.lib.titles import title_of
from games.visibility import sight
from tests.tournaments.leagues.running import running_games, started, tournament_of
from tests.tournaments.running import field_of
from tournaments.notices.parts import letter


@pytest.mark.parametrize(
    ("stored", "language", "shown"),
    [
        ("Liga, season 1, division 2", "de", "Liga, Saison 1, Klasse 2"),
        ("Liga, 2027, Saison 12, Klasse 3", "nb", "Liga, 2027, sesong 12, divisjon 3"),
        ("Cup, week 1, table 2", "de", "Cup, week 1, table 2"),
        ("Cup", "de", "Cup"),
    ],
)
def test_only_a_divisions_numbers_are_translated(stored, language, shown):
    with translation.override(language):
        assert title_of(stored) == shown


def test_a_division_and_its_games_are_named_in_the_readers_language(ada, client):
    players = field_of(2)
    league = started(ada, players)
    division, name = tournament_of(league), "Club League, Saison 1, Klasse 1"

    with translation.override("de"):
        assert name in letter("tournament", division, "", []).subject
        assert sight(running_games(league)[0], players[0]).occasion["name"] == name
        assert f"<h1>{name}</h1>" in client.get(division.get_absolute_url(), headers={"accept-language": "de"}).text
