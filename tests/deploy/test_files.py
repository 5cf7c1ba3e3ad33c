"""The commands and settings in `deploy/` are ones that the site has."""

import json
import re
import shlex
import subprocess

import pytest
from django.core.management import get_commands, load_command_class

from tests.live.site import CHECKOUT

DEPLOY = CHECKOUT / "deploy"
UNITS = [
    shlex.split(re.search(r"^ExecStart=/opt/zatre/bin/zatre (.+)", unit.read_text(), re.M)[1])
    for unit in sorted(DEPLOY.glob("systemd/*.service"))
]
CONTAINERS = [
    json.loads(words)
    for name in ("compose.yaml", "Dockerfile")
    for words in re.findall(r"^(?: +command:|CMD) (\[.+\])", (DEPLOY / name).read_text(), re.M)
]


@pytest.mark.parametrize("words", UNITS + CONTAINERS, ids=" ".join)
def test_a_command_exists_and_takes_its_arguments(words):
    name, *arguments = words
    parser = load_command_class(get_commands()[name], name).create_parser("zatre", name)

    assert parser.parse_known_args(arguments)[1] == []


@pytest.mark.parametrize("commands", [UNITS, CONTAINERS])
def test_every_process_is_there(commands):
    assert {words[0] for words in commands} == {"up", "web", "worker", "beat", "listen", "fetch_mail"}


def test_the_example_names_only_settings_that_are_read():
    names = set(re.findall(r"^#?([A-Z_]+)=", (DEPLOY / "zatre.env.example").read_text(), re.M))
    source = "".join((CHECKOUT / "zatre_site" / name).read_text() for name in ("settings.py", "environment.py"))

    assert {name for name in names if f'"{name}"' not in source} == {"POSTGRES_PASSWORD", "COMPOSE_PROFILES"}


def test_the_example_quotes_each_password_so_that_compose_keeps_a_dollar_sign():
    values = re.findall(r"^#?[A-Z_]+=(.*PASSWORD.*)", (DEPLOY / "zatre.env.example").read_text(), re.M)

    assert {value[0] + value[-1] for value in values} == {"''"}


@pytest.mark.parametrize(("may_enter", "status"), [(True, 0), (False, 0), (True, 200)])
def test_zatre_admin_finds_a_folder_and_tells_of_failure(tmp_path, may_enter, status):
    """With stand-ins for the two programs that need systemd and the user."""
    for name, script in {"runuser": f"exit {int(not may_enter)}", "systemd-run": f'echo "$@"; exit {status}'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o700)
    command = ["/bin/sh", DEPLOY / "zatre-admin", "backup", "file"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, cwd=tmp_path, capture_output=True, text=True)

    assert f"--working-directory={tmp_path if may_enter else '/var/lib/zatre'} " in done.stdout
    assert done.stdout.endswith("/opt/zatre/bin/zatre backup file\n")
    assert (done.returncode, "failed" in done.stderr) == (status, status != 0)
    assert ("cannot enter" in done.stderr) != may_enter
