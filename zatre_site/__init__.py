"""Wiring only: settings, URLs, Celery, and the commands that run the site."""

import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zatre_site.settings")
