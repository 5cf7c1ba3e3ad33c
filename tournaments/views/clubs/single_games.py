"""A club's single games: the list, and the form that enters or corrects one."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.expressions import Value
from django.db.models.functions import Coalesce, Lower, NullIf
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.engine.length import LENGTH
from games.engine.rule_sets import NAMES, RULE_SETS
from games.lib.errors import Refused
from games.notices.story import RULES_TITLES
from games.notices.vocabulary import game_title
from games.players.models import Player
from games.views.access import player_of, viewer_of
from games.views.refusals import with_refusal
from games.views.search_form import DayField
from games.views.versions import Preconditions, StaleFormError, VersionedForm
from tournaments.clubs import single_games
from tournaments.clubs.single_games import HIGHEST_TOTAL, Slip
from tournaments.models import MEMBERS, Club, SingleGame
from tournaments.views.clubs.organising import own_club
from tournaments.views.locks import lock_club_on_post
from tournaments.views.preconditions import get_noted_game_preconditions
from tournaments.visibility import find_club

GAMES_A_PAGE = 50
MOST_SEATS = max(rules.seat_counts[-1] for rules in RULE_SETS.values())


class SlipForm(VersionedForm):
    rules = forms.ChoiceField(
        label=gettext_lazy("Game"),
        choices=lambda: [(name, _(RULES_TITLES[name])) for name in NAMES],
        widget=forms.RadioSelect,
    )
    length = forms.TypedChoiceField(
        label=gettext_lazy(LENGTH.question),
        choices=[(choice.value, gettext_lazy(choice.term)) for choice in LENGTH.choices],
        empty_value=LENGTH.default,
        required=False,
        widget=forms.RadioSelect,
    )
    played_on = DayField(label=gettext_lazy("Played on"))

    def __init__(self, club: Club, game: SingleGame | None, data: QueryDict | None = None) -> None:
        super().__init__(data, initial=_initial(club, game))
        self.game = game
        self.players = {str(player.pk): player for player in _players(club, game)}
        choices = [("", "–"), *((pk, player.introduction) for pk, player in self.players.items())]
        for seat in range(1, MOST_SEATS + 1):
            self.fields[f"player{seat}"] = forms.ChoiceField(
                label=_("Player {number}").format(number=seat), choices=choices, required=False
            )
            self.fields[f"total{seat}"] = forms.IntegerField(
                label=_("Total {number}").format(number=seat),
                min_value=0,
                max_value=HIGHEST_TOTAL,
                required=False,
                widget=forms.NumberInput({"inputmode": "numeric"}),
            )

    def get_preconditions(self) -> Preconditions:
        return super().get_preconditions() | (get_noted_game_preconditions(self.game) if self.game else {})

    def seats(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"player{seat}"], self[f"total{seat}"]) for seat in range(1, MOST_SEATS + 1)]

    def clean(self) -> None:
        for player, total in self.seats():
            if player.errors or total.errors:
                continue
            has_player, has_total = bool(self.cleaned_data[player.name]), self.cleaned_data[total.name] is not None
            if has_player and not has_total:
                self.add_error(total.name, _("Give this player's total."))
            elif has_total and not has_player:
                self.add_error(player.name, _("Choose whose total this is."))

    def slip(self) -> Slip:
        given = self.cleaned_data
        totals = [(self.players[given[who.name]], given[total.name]) for who, total in self.seats() if given[who.name]]
        return Slip(given["rules"], given["played_on"], totals, given["length"])


@require_safe
def listing(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(slug, viewer_of(request))
    games = club.single_games.order_by("-played_on", "-pk").prefetch_related("seats__player")
    page = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "club": club,
        "page": page,
        "games": [(game, game_title(game.rules_name, game.length)) for game in page],
        "is_organiser": club.is_run_by(viewer_of(request)),
    }
    return render(request, "tournaments/clubs/single_games.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@lock_club_on_post
def edit(request: HttpRequest, slug: str, single_id: int | None = None) -> HttpResponse:
    """Without an id, a new game."""
    club = own_club(request, slug)
    game = None if single_id is None else single_games.find_single_game(club, single_id)
    form = SlipForm(club, game, request.POST if request.method == "POST" else None)
    template, context = "tournaments/clubs/single_game.html", {"club": club, "game": game, "form": form}
    if not form.is_valid():
        return render(request, template, context, status=form.status_code)
    try:
        if game:
            single_games.correct_game(club, player_of(request), game.pk, form.slip())
        else:
            single_games.enter_game(club, player_of(request), form.slip())
    except Refused as refusal:
        form.add_error(None, refusal.message)
        return with_refusal(render(request, template, context), refusal)
    messages.success(request, _("The game is saved."))
    return redirect("single_games", club.slug)


@login_required
@require_POST
@lock_club_on_post
def remove(request: HttpRequest, slug: str, single_id: int) -> HttpResponse:
    club = own_club(request, slug)
    try:
        SlipForm(club, single_games.find_single_game(club, single_id)).version.check_submission(request.POST)
    except StaleFormError as error:
        messages.error(request, error.message)
        return redirect("single_game", club.slug, single_id)
    single_games.remove_game(club, player_of(request), single_id)
    messages.success(request, _("The game is removed."))
    return redirect("single_games", club.slug)


def _players(club: Club, game: SingleGame | None) -> list[Player]:
    seated = game.seats.values("player") if game else []
    players = Player.objects.filter(Q(pk__in=club.players(*MEMBERS)) | Q(pk__in=seated))
    return list(players.order_by(Lower(Coalesce(NullIf("display_name", Value("")), "username")), "pk"))


def _initial(club: Club, game: SingleGame | None) -> dict[str, object]:
    if game:
        initial: dict[str, object] = {"rules": game.rules_name, "length": game.length, "played_on": game.played_on}
        for number, seat in enumerate(game.seats.all(), 1):
            initial |= {f"player{number}": seat.player_id, f"total{number}": seat.total}
        return initial
    # A night's slips are typed one after the other, often on the next morning.
    last, today = club.single_games.order_by("pk").last(), timezone.localdate()
    day = last.played_on if last and timezone.localdate(last.recorded_at) == today else today
    rules_name, length = (last.rules_name, last.length) if last else (NAMES[0], LENGTH.default)
    return {"rules": rules_name, "length": length, "played_on": day}
