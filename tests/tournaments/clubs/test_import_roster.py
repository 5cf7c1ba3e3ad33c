import json
from contextlib import redirect_stdout
from io import BytesIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command

from tests.mailing import collect
from tests.tournaments.files.roster.rosters import FILES

EXPECTED = json.loads((FILES / "expected.json").read_bytes())["members"]


@pytest.mark.parametrize("file", sorted(FILES.glob("*.[ctx]*")), ids=lambda file: file.name)
def test_a_dry_run_needs_no_database(file, capsys):
    call_command("import_roster", "nowhere", str(file), "--dry-run", "--json")
    printed = json.loads(capsys.readouterr().out)
    assert (printed["members"], printed["problems"]) == (EXPECTED, [])


def test_the_columns_are_reported_and_flags_change_them(tmp_path, capsys):
    (file := tmp_path / "list.csv").write_text("Name;Rufname;Wer;Mail;Privat\nBerg;Ada;Kai;a@example.org;k@example.org")

    def run_command(*flags):
        call_command("import_roster", "nowhere", str(file), "--dry-run", *flags)
        return capsys.readouterr().out

    assert "List 1 (rows 1-2): name column B (Rufname) + A (Name); email column D (Mail)." in run_command()
    printed = json.loads(run_command("--json", "--name-column=wer", "--last-name-column=A", "--email-column=1=E"))
    assert printed["members"] == [{"name": "Kai Berg", "email": "k@example.org"}]
    assert printed["lists"] == [
        {
            "sheet": None,
            "first_row": 1,
            "last_row": 2,
            "name_columns": [{"letter": "C", "title": "Wer"}, {"letter": "A", "title": "Name"}],
            "email_columns": [{"letter": "E", "title": "Privat"}],
        }
    ]
    with pytest.raises(CommandError, match="no column “Kind”"):
        run_command("--name-column=Kind")


def test_good_rows_are_invited_beside_problems(club, tmp_path, capsys):
    (file := tmp_path / "list.csv").write_text("Name,Email\nAda,ada@example.org\nBen,\nCleo,cleo@example.org")
    call_command("import_roster", club.slug, str(file), "--json")
    printed = json.loads(capsys.readouterr().out)
    assert [member["name"] for member in printed["members"]] == ["Ada", "Cleo"]
    assert printed["problems"] == [{"row": 3, "message": "“Ben” has no e-mail address."}]
    assert [mail.to for mail in collect()] == ["cleo@example.org"]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"%PDF-", "save that as"), (b"Name\n", "nobody"), (b"a@example.org", "no club")]
)
def test_a_failure_names_its_cause(db, tmp_path, content, cause):
    (file := tmp_path / "list").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        call_command("import_roster", "nowhere", str(file))


def test_a_terminal_may_lack_a_letter(tmp_path):
    (file := tmp_path / "list.csv").write_bytes("Name,Email\nÅse,ase@example.org".encode())
    with redirect_stdout(TextIOWrapper(printed := BytesIO(), "ascii", write_through=True)):
        call_command("import_roster", "nowhere", str(file), "--dry-run")
        assert printed.getvalue().startswith(rb"\xc5se <ase@example.org>")
