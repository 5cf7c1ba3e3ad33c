"""Which text a reader gets, and how staff change it."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from games import hooks
from games.legal.markup import as_html
from games.legal.models import LONGEST_TEXT, LegalText
from games.lib.errors import Forbidden, Refused
from games.lib.limits.submissions import LONGEST_LIFE
from games.lib.site import Page, site_name
from games.players.models import INVITATION_RETENTION, Player
from games.players.unconfirmed import LAPSES_AFTER

DAY_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Wording:
    language: str
    text: str
    changed_at: datetime | None = None
    """None for the text that the site starts with."""

    @property
    def html(self) -> str:
        return as_html(_filled_in(self.text))


def wording_for(page: Page, language: str) -> Wording | None:
    """Staff's own text holds in whatever language it exists: the starting text might contradict it."""
    written = {row.language: row for row in LegalText.objects.filter(page=page)}
    for code in (language, *dict(settings.LANGUAGES)):
        if row := written.get(code):
            return Wording(code, row.text, row.changed_at)
    text = starting_text(page, language)
    return Wording(language, text) if text else None


def text_to_edit(page: Page, language: str) -> str:
    row = LegalText.objects.filter(page=page, language=language).first()
    return row.text if row else starting_text(page, language)


def starting_text(page: Page, language: str) -> str:
    return render_to_string(f"legal/privacy.{language}.txt").strip() if page == Page.PRIVACY else ""


def check_editor(player: Player) -> None:
    if not player.is_staff:
        raise Forbidden("not_staff", _("Only the site's staff can do that."))


def save_text(editor: Player, page: Page, language: str, typed: str) -> None:
    """An empty text takes staff's own away."""
    check_editor(editor)
    text = "\n".join(typed.splitlines()).strip()
    if len(text) > LONGEST_TEXT:
        sentence = _("The text has {count} characters, and may have {limit}.")
        raise Refused("too_long", sentence.format(count=len(text), limit=LONGEST_TEXT))
    written = LegalText.objects.filter(page=page)
    # While nobody has changed the starting text, upgrades go on correcting it.
    if not text or (text == starting_text(page, language) and not written.exclude(language=language).exists()):
        written.filter(language=language).delete()
    elif not written.filter(language=language, text=text).exists():
        changes = {"text": text, "changed_at": timezone.now()}
        LegalText.objects.update_or_create(page=page, language=language, defaults=changes)


def figures() -> dict[str, object]:
    """What a text can name in braces, so that it stays true when a setting changes."""
    return {
        "mail_days": settings.KEEP_MAIL_DAYS,
        "session_days": settings.SESSION_COOKIE_AGE // DAY_SECONDS,
        "language_cookie_days": settings.LANGUAGE_COOKIE_AGE // DAY_SECONDS,
        "form_cookie_days": settings.CSRF_COOKIE_AGE // DAY_SECONDS,
        "unconfirmed_days": LAPSES_AFTER.days,
        "invitation_days": INVITATION_RETENTION.days,
        "form_days": LONGEST_LIFE.days,
        **{name: period.days for name, period in hooks.retention_periods.items()},
        "site_name": site_name(),
    }


def _filled_in(text: str) -> str:
    for name, value in figures().items():
        text = text.replace(f"{{{name}}}", str(value))
    return text
