"""The entry point behind `manage.py` and the `zatre` command.

The imports are lazy because each spawned child process imports the `zatre` script, and so this module, again.
"""

import sys
lazy import tomllib
lazy from importlib import metadata
lazy from textwrap import fill

lazy import django
lazy from django.conf import settings
lazy from django.core.exceptions import ImproperlyConfigured
lazy from django.core.management import execute_from_command_line, find_commands, get_commands, load_command_class

lazy from zatre_site.environment import CHECKOUT, PACKAGE

WRONG_USAGE = 2
HELP = ("help", "--help", "-h")
OUR_APPS = ("games", "tournaments", "zatre_site")


def main() -> None:
    try:
        settings.INSTALLED_APPS  # noqa: B018 - the first access loads and validates the settings.
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    name = sys.argv[1] if sys.argv[1:] else "help"
    if name in HELP and not sys.argv[2:]:
        print(overview())
    elif name in ("version", "--version"):
        print(version())
    elif app := find_own_commands().get(name):
        command = load_command_class(app, name)
        if getattr(command, "needs_apps", True):
            django.setup()
        command.run_from_argv(sys.argv)
    else:
        django.setup()
        if name not in (*get_commands(), *HELP):
            print(f"There is no command “{name}”. “help” lists them, and “up” runs the site.", file=sys.stderr)
            sys.exit(WRONG_USAGE)
        execute_from_command_line()


def find_own_commands() -> dict[str, str]:
    """Map each command name to its app. Unlike `get_commands`, this works before `django.setup()`."""
    return {name: app for app in OUR_APPS for name in find_commands(str(PACKAGE.parent / app / "management"))}


def version() -> str:
    """A checkout is not installed, so it has no metadata."""
    if CHECKOUT:
        return str(tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"])
    return metadata.version("zatre-by-post")


def overview() -> str:
    """Django's own list has bare names, and hides ours among dozens that no operator needs."""
    ours = {name: load_command_class(app, name).help for name, app in find_own_commands().items()}
    lines = [fill(ours[name], 100, initial_indent=f"  {name:<17}", subsequent_indent=" " * 19) for name in sorted(ours)]
    footer = "“help COMMAND” gives a command's options. “help --commands” lists Django's commands too."
    return "\n".join(["Zatre by post. “up” runs the site.", "", *lines, "", footer])
