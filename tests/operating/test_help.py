import re

import pytest

from zatre_site import cli


def printed(monkeypatch, capsys, *words):
    monkeypatch.setattr("sys.argv", ["zatre", *words])
    cli.main()
    return capsys.readouterr().out


@pytest.mark.parametrize("words", [(), ("help",), ("--help",), ("-h",)])
def test_help_says_what_each_of_our_commands_does(monkeypatch, capsys, words):
    text = printed(monkeypatch, capsys, *words)
    assert re.search(r"^  backup +Saves everything", text, re.MULTILINE)
    assert "flush" not in text


def test_one_command_and_the_whole_list_can_be_asked_for(monkeypatch, capsys):
    assert printed(monkeypatch, capsys, "help", "backup").startswith("usage: zatre backup")
    assert "showmigrations" in printed(monkeypatch, capsys, "help", "--commands").split()
