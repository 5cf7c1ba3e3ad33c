"""Rosters for tests."""

from io import BytesIO
from pathlib import Path

from openpyxl import Workbook

from tournaments.files.roster import read_roster

FILES = Path(__file__).parent / "files"
ASE, JURGEN = ("Åse Bjørnstad", "ase@example.org"), ("Jürgen Weiß", "jw@example.com")


def people(data):
    roster = read_roster(data.encode() if isinstance(data, str) else data)
    return [(person.name, person.address) for person in roster.people]


def problems(data):
    roster = read_roster(data.encode() if isinstance(data, str) else data)
    return [(problem.row, problem.fault) for problem in roster.problems]


def list_problem_texts(data, fault):
    roster = read_roster(data.encode() if isinstance(data, str) else data)
    return [problem.text for problem in roster.problems if problem.fault == fault]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()
