"""Legal texts use a subset of Markdown. Everything outside it stays text."""

import pytest
from django.utils.html import escape

from games.legal.markup import as_html


@pytest.mark.parametrize(
    "line",
    [
        "1. Vorsitzender: Jörg",
        "2) Kasse",
        "+ 49 30 1234",
        "Spieler*innen und Leiter*innen, _a_, **b**, `c`",
        "---",
        "===",
        "*",
        "#",
        "> Zitat",
        "<b>fett</b> &amp; &copy;",
        r"C:\Daten\*",
        "[a]: /terms/",
        '[a](/terms/ "title") [b](//host) [c](terms) [d](javascript:x)',
    ],
)
def test_other_markdown_stays_text(line):
    assert as_html(line) == f"<p>{escape(line)}</p>"
    assert as_html(f"Verein\n    {line}") == f"<p>Verein<br>{escape(line)}</p>"
    assert as_html(f"- {line}\n### {line}") == f"<ul><li>{escape(line)}</li></ul><h2>{escape(line)}</h2>"


def test_a_list_ends_at_the_first_line_without_a_marker():
    assert as_html("- a\n  * b\nc\n- d\n\n- - e") == (
        "<ul><li>a</li><li>b</li></ul><p>c</p><ul><li>d</li></ul><ul><li>- e</li></ul>"
    )


@pytest.mark.parametrize(
    ("text", "url", "label"),
    [
        ("https://example.org/a_b-c?d=1&e=2#f", "https://example.org/a_b-c?d=1&amp;e=2#f", None),
        ("a_b-c@example.org", "mailto:a_b-c@example.org", "a_b-c@example.org"),
        ("[a@example.org](mailto:b@example.org)", "mailto:b@example.org", "a@example.org"),
        ("[<Anruf>](tel:+49-30-1234)", "tel:+49-30-1234", "&lt;Anruf&gt;"),
    ],
)
def test_an_address_becomes_one_link(text, url, label):
    assert as_html(text) == f'<p><a href="{url}">{label or url}</a></p>'
