"""The lists of the site's players: by name, and by rating. Each page costs the same few queries."""

from django import forms
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from games.engine.rule_sets import NAMES
from games.history.ratings import ranking
from games.history.ratings.models import Rating
from games.history.ratings.reading import rated
from games.history.ratings.skill import PROVISIONAL_GAMES
from games.lib.errors import NotFound, Refused
from games.lib.text import one_line
from games.notices.story import RULES_TITLES
from games.players.models import LONGEST_DISPLAY_NAME, Player
from games.players.names import partly_called
from games.views.access import viewer_of
from games.visibility import visible_people

PLAYERS_A_PAGE = 50


class NameForm(forms.Form):
    q = forms.CharField(
        label=gettext_lazy("Name, or a part of it"),
        required=False,
        max_length=LONGEST_DISPLAY_NAME,
        widget=forms.SearchInput,
    )


@require_safe
def directory(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.GET)
    if not form.is_valid():
        return render(request, "players/directory.html", {"form": form}, status=Refused.status)
    ratings = Prefetch("ratings", Rating.objects.filter(rated_games__gt=0))
    found = partly_called(visible_people(viewer_of(request)), form.cleaned_data["q"]).prefetch_related(ratings)
    page = Paginator(found.order_by("handle_key"), PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    rows = [(player, _titled_ratings(player)) for player in page]
    return render(request, "players/directory.html", {"form": form, "page": page, "rows": rows})


@require_safe
def site_ranking(request: HttpRequest) -> HttpResponse:
    viewer, rules_name = viewer_of(request), request.GET.get("rules", NAMES[0])
    if rules_name not in NAMES:
        raise NotFound("not_found", _("There is no ranking for “{name}”.").format(name=one_line(rules_name)[:80]))
    ratings = rated(rules_name).filter(player__in=visible_people(viewer))
    own = ranking.place_of(viewer, ratings) if viewer else None
    context = {
        "rules_name": rules_name,
        "rule_sets": [(name, _(RULES_TITLES[name])) for name in NAMES],
        "title": _(RULES_TITLES[rules_name]),
        "page": Paginator(ranking.ranked(ratings), PLAYERS_A_PAGE).get_page(request.GET.get("page")),
        "own": own,
        "own_page": own and 1 + own.listed_above // PLAYERS_A_PAGE,
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "players/ranking.html", context)


def _titled_ratings(player: Player) -> list[tuple[str, Rating]]:
    ratings = sorted(player.ratings.all(), key=lambda rating: NAMES.index(rating.rules_name))
    return [(_(RULES_TITLES[rating.rules_name]), rating) for rating in ratings]
