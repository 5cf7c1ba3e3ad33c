"""The admin's site, and what all its lists share."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.lib.site import site_name_lazy
from games.lib.text import one_line
from games.players.handles import handle_key
from games.players.models import Player

MOST_COUNTED = 10_000
LONGEST_ID = 18


class Site(admin.AdminSite):
    site_header = site_title = site_name_lazy()
    index_title = _("Admin")
    site_url = "/status/"

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Django's own form would pass by allauth's rate limits."""
        response: HttpResponse = secure_admin_login(lambda _request: redirect("admin:index"))(request)
        return response

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("account_change_password")


site = Site()
site.disable_action("delete_selected")


class ShortCount(Paginator[Any]):
    @cached_property
    def count(self) -> int:
        """Rows beyond these are found by a search or a filter."""
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:MOST_COUNTED].count()


class ReadOnly:
    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Inline(ReadOnly, admin.TabularInline[Any, Any]):
    view_on_site = False


class Listing(ReadOnly, admin.ModelAdmin[Any]):
    """Each names its `fields`, so that a new column is hidden until someone decides to show it."""

    paginator = ShortCount
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    ordering = ["-pk"]
    sortable_by = ()

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Django lets a URL filter by any column, and `?seed__startswith=` would spell a secret out."""
        offered = [getattr(kind, "parameter_name", kind) for kind in self.list_filter]
        return lookup.removesuffix("__exact") in offered

    def get_view_on_site_url(self, obj: Any = None) -> str | None:
        return obj.get_absolute_url() if hasattr(obj, "get_absolute_url") else None

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        term = one_line(search_term)
        return (queryset.filter(self.matching(term)) if term and self.search_fields else queryset), False

    def matching(self, term: str) -> Q:
        return Q(name__icontains=term)

    def report(self, request: HttpRequest, done: Iterable[Model], sentence: object) -> None:
        """Writes the action into each row's history, and says how many it reached."""
        rows = list(done)
        for row in rows:
            self.log_change(request, row, str(sentence))
        self.message_user(request, f"{sentence}: {len(rows)}", "success" if rows else "warning")


def link(row: Model | None) -> str:
    if row is None:
        return "–"
    url = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', url, row)


def as_id(term: str) -> int:
    """0, which no row has, for anything but a number."""
    return int(term) if term.isdecimal() and len(term) <= LONGEST_ID else 0


def players_called(term: str) -> list[int]:
    """By a whole name or address, each of which has an index."""
    as_guest = Q(guest_address=term.lower()) & ~Q(guest_address="")
    ways = (Q(handle_key=handle_key(term)), Q(emailaddress__email=term.lower()), as_guest)
    return [pk for way in ways for pk in Player.objects.filter(way).values_list("pk", flat=True)]
