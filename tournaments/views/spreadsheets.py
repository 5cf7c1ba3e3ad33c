"""Answers that the browser saves as a file."""

import codecs
import csv
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils import formats
from django.utils.http import content_disposition_header


def download(name: str, kind: str, content: bytes) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(content, content_type=f"{kind}; charset=utf-8", headers=headers)


def csv_download(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """Excel needs the byte order mark to read UTF-8, and semicolons where the comma is the decimal sign."""
    response = download(name, "text/csv", codecs.BOM_UTF8)
    csv.writer(response, delimiter=";" if formats.get_format("DECIMAL_SEPARATOR") == "," else ",").writerows(rows)
    return response
