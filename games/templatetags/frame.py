"""For the frame of every page. These are tags, because the page of a server error is drawn without any context."""

from django import template

from games.lib.site import Page, site_name

register = template.Library()
register.simple_tag(site_name)


@register.simple_tag
def legal_pages() -> list[Page]:
    return list(Page)
