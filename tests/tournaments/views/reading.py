from html import unescape

from django.utils.html import strip_tags


def text(response):
    return " ".join(unescape(strip_tags(response.text)).split())


def at(tournament, page=""):
    return f"/tournaments/{tournament.pk}/{page}"
