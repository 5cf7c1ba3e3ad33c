"""Code outside `tournaments/formats` asks the format what to do. It never asks which format it is."""

import ast
import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.utils import translation

from games.lib.errors import Refused
from tests.tournaments.running import end_round, field_of, points, started
from tournaments.entrants import Outcome
from tournaments.formats import FORMATS, Draw, Format, format_named
from tournaments.models import Tournament
from tournaments.notices.wording import terms
from tournaments.pairing import Pairing
from tournaments.standings import check_tiebreaks

ROOT = Path(__file__).parents[2]
CLASSES = {type(each).__name__ for each in FORMATS.values()}
NAMED_IN_TEMPLATE = re.compile(rf"""["'](?:{"|".join(FORMATS)})["']|\.system\b|\.format\.name\b""")


def sources(*suffixes):
    """`games` cannot know of formats, and its “solo” is a kind of game."""
    files = (path for top in ("tournaments", "zatre_site", "templates") for path in (ROOT / top).rglob("*"))
    left_out = (ROOT / "tournaments/formats", ROOT / "templates/games")
    return [path for path in files if path.suffix in suffixes and not any(map(path.is_relative_to, left_out))]


def names_a_format(node):
    match node:
        case ast.Constant(value=str(text)):
            return text in FORMATS
        case ast.Name(id=name):
            return name in CLASSES or name == "DEFAULT_FORMAT"
        case ast.Attribute(attr=name):
            return name in CLASSES or name in Tournament.System.names or ast.unparse(node).endswith("format.name")
    return False


def asked_about(node):
    """The parts of a comparison, a type check, a pattern, a table's keys or a query."""
    match node:
        case ast.Compare() | ast.MatchValue() | ast.MatchClass():
            return [node]
        case ast.Call(func=ast.Name(id="isinstance" | "issubclass") | ast.Attribute(attr="filter" | "exclude")):
            return [node]
        case ast.Call(func=ast.Name(id="Q")):
            return [node]
        case ast.Dict(keys=keys):
            return filter(None, keys)
    return []


def branches(code):
    asked = (part for node in ast.walk(ast.parse(code)) for part in asked_about(node))
    return [part.lineno for part in asked if any(map(names_a_format, ast.walk(part)))]


@pytest.mark.parametrize(
    "code",
    [
        "t.system == Tournament.System.SWISS",
        'system in ("round_robin",)',
        "t.system != DEFAULT_FORMAT",
        "t.format.name == wanted",
        "isinstance(t.format, RoundRobin)",
        'match system:\n case "swiss": pass',
        '{"swiss": 1}[system]',
        'rows.filter(system="swiss")',
    ],
)
def test_a_branch_is_noticed(code):
    assert branches(code)


@pytest.mark.slow
def test_no_module_branches_on_the_format():
    assert {str(path): lines for path in sources(".py") if (lines := branches(path.read_text()))} == {}


def test_no_template_or_script_branches_on_the_format():
    assert NAMED_IN_TEMPLATE.search("{% if tournament.system == 'swiss' %}")
    assert [path for path in sources(".html", ".js") if NAMED_IN_TEMPLATE.search(path.read_text())] == []


def test_the_column_holds_each_format():
    assert Tournament.System.values == list(FORMATS)


@pytest.mark.parametrize("format_", FORMATS.values(), ids=FORMATS)
def test_each_format_has_known_tiebreaks_and_speaks_german(format_):
    check_tiebreaks(format_.usual_tiebreaks)
    english = format_.describe("Zatre", 2)
    with translation.override("de"):
        assert format_.describe("Zatre", 2) != english
        assert translation.gettext(format_.title) != format_.title


def test_an_unknown_format_is_refused_with_the_known_ones():
    with pytest.raises(Refused, match=r"“system” must be “swiss”.* “round_robin”"):
        format_named("knockout")


class TopTwo(Format):
    name, title, usual_tiebreaks, has_fixed_opponents = "top_two", "Top two", ("WIN",), True

    def describe(self, game, table_size):
        return "The top two play twice."

    def entry_limits(self, wanted, **plan):
        return replace(wanted, most_byes=0)

    def rounds_to_play(self, players, **plan):
        return 2

    def pair(self, field, compute):
        one, other, *rest = (entrant.number for entrant in field.entrants)
        return Draw(Pairing(((one, other),), tuple(rest)), dict.fromkeys(rest, Outcome.ABSENT))


@pytest.mark.slow
def test_a_new_format_runs_from_its_plan_to_its_end(ada, monkeypatch):
    monkeypatch.setitem(FORMATS, TopTwo.name, TopTwo())
    tournament = started(ada, field_of(3), system="top_two", rounds=5)
    assert (terms(tournament)[0], tournament.tiebreaks, tournament.most_byes) == ("The top two play twice.", ["WIN"], 0)
    tournament = end_round(end_round(tournament))
    assert (tournament.status, points(tournament)) == ("finished", {"P1": 2, "P2": 0, "P3": 0})
