"""Code outside the engine asks the rules object, or looks words up. It never asks which game it is."""

import ast
import re
from pathlib import Path

import pytest

from games.engine.rule_sets import NAMES
from games.notices.vocabulary import WORDS

ROOT = Path(__file__).parents[2]
CLASSES = {f"{name.title()}Rules" for name in NAMES}
NAME = f"""["'](?:{"|".join(NAMES)})["']"""
COMPARISON = re.compile(rf"(?:[=!]=|\bcase|\bin) *{NAME}|{NAME} *(?:[=!]=|in\b)")


def sources(*suffixes):
    files = (path for top in ("games", "tournaments", "zatre_site", "templates") for path in (ROOT / top).rglob("*"))
    return [path for path in files if path.suffix in suffixes and not path.is_relative_to(ROOT / "games" / "engine")]


def names_a_game(node):
    parts = list(ast.walk(node))
    return any(isinstance(part, ast.Constant) and part.value in NAMES for part in parts) or any(
        isinstance(part, ast.Name) and part.id in CLASSES for part in parts
    )


def branches(code):
    def is_a_question(node):
        is_type_check = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("isinstance", "issubclass")
        return is_type_check or isinstance(node, ast.Compare | ast.MatchValue | ast.MatchClass)

    return [node.lineno for node in ast.walk(ast.parse(code)) if is_a_question(node) and names_a_game(node)]


@pytest.mark.parametrize(
    "code",
    ['r.name == "board"', 'name in ("card",)', "isinstance(r, BoardRules)", 'match name:\n case "card": pass'],
)
def test_a_branch_is_noticed(code):
    assert branches(code)


@pytest.mark.slow
def test_no_module_branches_on_the_game():
    assert {str(path): lines for path in sources(".py") if (lines := branches(path.read_text()))} == {}


def test_no_template_or_script_branches_on_the_game():
    assert COMPARISON.search("{% if seen.rules.name == 'board' %}")
    assert [path for path in sources(".html", ".js") if COMPARISON.search(path.read_text())] == []


def test_each_game_has_its_own_words():
    assert set(WORDS) == set(NAMES)
    assert "card" not in repr(WORDS["board"]).lower()
    assert "tile" not in repr(WORDS["card"]).lower()
