"""Searching the finished games, and downloading what was found."""

from dataclasses import asdict

from allauth.account.adapter import get_adapter
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.archive import names, search
from games.history.archive.downloads import record_lines
from games.history.archive.models import ImportedGame
from games.lib.errors import Refused
from games.lib.limits.rates import HOUR, Rate
from games.models import Game
from games.views import listing
from games.views.access import viewer_of
from games.views.search_form import LONGEST_NAME, SearchForm

DOWNLOADS = Rate("download", 60, HOUR)
SUGGESTIONS = Rate("suggest names", 600, HOUR)


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    form = SearchForm(request.GET, viewer)
    if not form.is_valid():
        return render(request, "games/archive/search.html", {"form": form})
    before, after = (search.read_place(request.GET.get(name, "")) for name in ("before", "after"))
    page = search.page(form.search, viewer, listing.PAGE_SIZE, before, after)
    context: dict[str, object] = {"form": form, "page": page}
    if form.search.among_imports:
        imports = ImportedGame.objects.filter(pk__in=page.game_ids).select_related("uploader")
        context["imports"] = [listing.import_row(game) for game in imports.order_by("-played_on", "-id")]
    else:
        context["rows"] = listing.rows(
            Game.objects.filter(pk__in=page.game_ids).order_by(*listing.NEWEST_FIRST), viewer
        )
    return render(request, "games/archive/search.html", context)


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    viewer = viewer_of(request)
    form = SearchForm(request.GET, viewer)
    if not form.is_valid():
        raise Refused("bad_search", " ".join(str(error) for errors in form.errors.values() for error in errors))
    _count(request, DOWNLOADS, _("You can start {limit} downloads an hour. Come back later."))
    named = [form.cleaned_data[field] for field in ("source", "player", "opponent")] + form.scope_names
    name = slugify(f"zatre {' '.join(named) if any(named) else 'games'}", allow_unicode=True)[:100]
    response = StreamingHttpResponse(record_lines(form.search, viewer), content_type="application/x-ndjson")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.jsonl") or ""
    return response


@never_cache
@require_safe
def suggest_names(request: HttpRequest) -> JsonResponse:
    _count(request, SUGGESTIONS, _("You can ask for names {limit} times an hour. Come back later."))
    typed, among_imports = request.GET.get("q", "")[:LONGEST_NAME], bool(request.GET.get("source"))
    found = names.suggestions(typed, viewer_of(request), among_imports=among_imports)
    summary = ngettext("{count} name is suggested.", "{count} names are suggested.", len(found))
    return JsonResponse(
        {"names": [asdict(each) for each in found], "summary": summary.format(count=len(found)) if found else ""}
    )


def _count(request: HttpRequest, rate: Rate, sentence: str) -> None:
    viewer = viewer_of(request)
    who = viewer.pk if viewer else get_adapter().get_client_ip(request)
    if not rate.allows(who):
        raise rate.refusal(who, sentence.format(limit=rate.most))
