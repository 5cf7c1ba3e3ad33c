"""The legal pages with texts in them meet WCAG 2.2 AA. The walk over every page sees the imprint and terms empty."""

from games.legal.texts import save_text
from games.lib.site import Page
from games.players.models import Player
from tests.browser.audit import barriers

TEXT = """# Verantwortlich
Zatre-Freunde e. V.
vorstand@zatre-freunde-berlin-charlottenburg.example

- Es gelten die [Regeln](/rules/).
- https://example.org/satzung/mitgliederversammlungsbeschluesse/datenschutzgrundverordnung
"""


def test_written_texts_and_their_forms(transactional_db, open_page, ada):
    ada.is_staff = True
    Player.objects.filter(pk=ada.pk).update(is_staff=True, language="de")
    save_text(ada, Page.IMPRINT, "de", TEXT)
    save_text(ada, Page.TERMS, "nb", TEXT)
    page, found = open_page(ada, locale="de-DE", reduced_motion="reduce"), []
    for path in ("/imprint/", "/terms/", "/privacy/", "/imprint/edit/"):
        assert page.goto(path).ok
        assert page.locator(".legal-text h2").count()
        page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        found += barriers(page, path)
    assert not found, "\n".join(found)
