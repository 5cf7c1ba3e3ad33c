"""What the site is called, and the pages on which it says who runs it."""

from django.conf import settings
from django.db import models
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy


class Page(models.TextChoices):
    """Each value is also the name of its route."""

    IMPRINT = "imprint", gettext_lazy("Imprint")
    PRIVACY = "privacy", gettext_lazy("Privacy notice")
    TERMS = "terms", gettext_lazy("Terms of use")


def site_name() -> str:
    """The operator's name for it, or else ours in the reader's language."""
    return settings.SITE_NAME or _("Zatre by post")


site_name_lazy = lazy(site_name, str)
