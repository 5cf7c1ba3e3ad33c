"""The README's examples work, the docs' links lead somewhere, and nothing that an operator can set is left out."""

import doctest
import re
import tomllib
from pathlib import Path

import pytest

from games.engine.notation import DIRECTION_WORDS, read_move
from games.inbox.parsing import Kind, read_reply
from games.inbox.parsing.commands import COMMAND_WORDS, OTHER_WORDS, Command
from games.inbox.parsing.phrases import command_in

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
CHANGELOG = ROOT / "CHANGELOG.md"
DOCS = sorted((ROOT / "docs").rglob("*.md"))
PACKAGES = ("games", "tournaments", "zatre_site")
SOURCE = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def text_of(*paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def example(language):
    (block,) = [block for name, block in FENCED.findall(text_of(README)) if name == language]
    return block


def prose_of(page):
    return FENCED.sub("", text_of(page))


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def test_the_engine_example_prints_what_it_shows():
    session = doctest.DocTestParser().get_doctest(example("pycon"), {}, README.name, str(README), 0)
    results = doctest.DocTestRunner().run(session)
    assert results.attempted
    assert not results.failed


def test_the_example_reply_is_read_as_its_move_and_its_remark():
    reading = read_reply(f"From: ada@example.org\nSubject: Re: Your move\n\n{example('text')}".encode())
    assert reading.kind is Kind.MOVE
    assert reading.moves == (read_move("5/5 M50 down, 2/6 N50 down"),)
    assert reading.chat == "Good luck!"


@pytest.mark.parametrize("page", [README, CHANGELOG, *DOCS], ids=lambda page: page.relative_to(ROOT).as_posix())
def test_relative_links_and_anchors_resolve(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose_of(page))
    assert [link for link in links if not resolves(page, link)] == []


def test_the_changelog_starts_with_the_current_version():
    version = tomllib.loads(text_of(ROOT / "pyproject.toml"))["project"]["version"]
    assert re.findall(r"^## (.+)$", text_of(CHANGELOG), re.MULTILINE)[0] == version


def test_the_readme_links_to_every_page():
    assert [page.name for page in DOCS if f"({page.relative_to(ROOT).as_posix()})" not in text_of(README)] == []


def test_source_paths_in_the_docs_exist():
    paths = re.findall(rf"`((?:{'|'.join(PACKAGES)}|tests|templates|deploy)/[\w./-]*)`", text_of(*DOCS))
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_command_is_documented():
    commands = {path.stem for path in SOURCE if path.parent.match("management/commands")} - {"__init__"}
    documented = re.findall(r"^\| `(?:python3 manage\.py )?(\w+)", text_of(*DOCS), re.MULTILINE)
    assert "up" in commands
    assert commands - set(documented) == set()


def test_the_table_of_settings_matches_the_source():
    documented = re.findall(r"^\| `(ZATRE_[A-Z_]+)`", text_of(ROOT / "docs/operators/README.md"), re.MULTILINE)
    assert set(documented) == set(re.findall(r"ZATRE_[A-Z_]+", text_of(*SOURCE)))


def test_the_players_table_has_every_command_and_direction_in_words_that_are_read():
    section = text_of(ROOT / "docs/players/README.md").partition("\n## Languages\n")[2].partition("\n## ")[0]
    rows = [tuple(re.findall(r"`(\w+)", line)) for line in section.splitlines() if line.startswith("| `")]
    directions = {words[0]: words for words in zip(*DIRECTION_WORDS.values(), strict=True)}
    answers = {
        name: [word for row in rows for word in row if command_in(word) == Command(name)] for name in ("yes", "no")
    }
    known = COMMAND_WORDS | directions | answers | {"game": OTHER_WORDS["game"]}
    assert [row for row in rows if not any(set(row) <= set(words) for words in known.values())] == []
    assert [name for name in known if f"`{name}" not in section] == []
