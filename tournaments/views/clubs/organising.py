"""The organisers' page: invitations, members and the club's settings."""

from collections.abc import Iterable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from games.lib.errors import Conflict, Refused
from games.lib.limits.sizes import accept_long_fields
from games.views.access import player_of
from games.views.versions import Precondition, Version, VersionedForm
from tournaments.actions import ban, lift_ban
from tournaments.clubs import actions, invitations, roll
from tournaments.clubs.actions import Role
from tournaments.clubs.importing import mark_sharers
from tournaments.clubs.matching import QUESTION_NOTICE, MatchPolicy, PossibleDuplicateError, format_person
from tournaments.models import MEMBERS, Club, Membership
from tournaments.views.clubs.forms import ClubForm, InvitationForm
from tournaments.views.locks import lock_club_and_tournaments_on_post


class SettingsForm(VersionedForm, ClubForm):
    merges_changes = True

    def __init__(self, club: Club, data: QueryDict | None = None) -> None:
        is_open = club.is_open and not club.is_members_only
        initial = {"name": club.name, "is_open": is_open, "members_only": club.is_members_only}
        super().__init__(data, initial=initial)


def own_club(request: HttpRequest, slug: str) -> Club:
    club = actions.find_club(slug)
    actions.check_organiser(club, player_of(request))
    return club


def report_invitations(request: HttpRequest, invited: int, known: int) -> None:
    if invited:
        messages.success(request, invited_sentence(invited))
    if known:
        messages.info(request, known_sentence(known))


def invited_sentence(count: int) -> str:
    sentence = ngettext("{count} invitation is on its way.", "{count} invitations are on their way.", count)
    return sentence.format(count=count)


def known_sentence(count: int) -> str:
    return ngettext(
        "{count} person is a member or invited already, and gets no mail.",
        "{count} people are members or invited already, and get no mail.",
        count,
    ).format(count=count)


@login_required
@require_safe
def organise(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, own_club(request, slug))


@login_required
@require_POST
@accept_long_fields(people=50_000)
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    club, form = own_club(request, slug), InvitationForm(player_of(request), request.POST)
    if not form.is_valid():
        return _page(request, club, invitation_form=form)
    are_new, refused, questions = [], {}, []
    policy = MatchPolicy(request.POST, before=timezone.now())
    for invitee in mark_sharers(form.cleaned_data["people"]):
        typed = format_person(invitee.name, invitee.contact)
        try:
            are_new.append(invitations.invite(club, player_of(request), invitee, policy))
        except PossibleDuplicateError as error:
            refused[typed] = str(QUESTION_NOTICE)
            questions.append(error.question)
        except Refused as refusal:
            refused[typed] = refusal.message
    report_invitations(request, are_new.count(True), are_new.count(False))
    if not refused:
        return redirect("organise_club", club.slug)
    # Only what failed stays in the box, to be mended.
    form = InvitationForm(player_of(request), {"people": "\n".join(refused)})
    form.questions = questions
    for message in dict.fromkeys(refused.values()):
        form.add_error("people", message)
    return _page(request, club, Conflict.status if questions else Refused.status, invitation_form=form)


@login_required
@require_POST
@lock_club_and_tournaments_on_post
def change(request: HttpRequest, slug: str) -> HttpResponse:
    club = own_club(request, slug)
    form = SettingsForm(club, request.POST)
    if not form.is_valid():
        return _page(request, club, form.status_code, club_form=form)
    actions.change_club(club, player_of(request), **form.cleaned_data)
    messages.success(request, _("The club's settings are saved."))
    return redirect("organise_club", club.slug)


@login_required
@require_POST
@lock_club_and_tournaments_on_post
def member(request: HttpRequest, slug: str, membership_id: int) -> HttpResponse:
    club, organiser, act = own_club(request, slug), player_of(request), request.POST.get("act")
    done = {
        "remove": _("The member is removed. They stay in the tournaments that they have entered."),
        "take_back": _("The invitation is taken back."),
        "ban": _("They are banned, and withdrawn from the club's tournaments."),
        "lift_ban": _("The ban is lifted."),
        "promote": _("The member is now an organiser."),
        "demote": _("The member is no longer an organiser."),
    }
    if act is None or act not in done:
        raise Refused("no_act", _("Choose what to do with this member."))
    try:
        if membership := club.memberships.filter(pk=membership_id).first():
            _get_membership_version(membership).check_submission(request.POST)
        if act in ("remove", "take_back"):
            actions.remove(club, organiser, membership_id)
        elif act == "ban":
            ban(club, organiser, membership_id)
        elif act == "lift_ban":
            lift_ban(club, organiser, membership_id)
        else:
            actions.set_organiser(club, organiser, membership_id, act == "promote")
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, done[act])
    if club.is_run_by(organiser):
        return redirect("organise_club", club.slug)
    return redirect(club if club.is_public or club.role_of(organiser) else "clubs")


def _get_membership_version(membership: Membership) -> Version:
    sentences: dict[str, str] = {
        Role.INVITED: _("{name} is now invited."),
        Role.DECLINED: _("{name} has declined or left."),
        Role.BANNED: _("{name} is now banned."),
        Role.MEMBER: _("{name} is now a member."),
        Role.ORGANISER: _("{name} is now an organiser."),
    }
    # The account behind an invited address is revealed only by joining.
    name = membership.player.introduction if membership.role in MEMBERS else _("This person")
    return Version({"role": Precondition(membership.role, sentences[membership.role].format(name=name))})


def _add_versions(memberships: Iterable[Membership]) -> list[tuple[Membership, Version]]:
    return [(membership, _get_membership_version(membership)) for membership in memberships]


def _page(
    request: HttpRequest, club: Club, status: int = Refused.status, **failed_form: ClubForm | InvitationForm
) -> HttpResponse:
    everyone = club.memberships.filter(player__is_active=True).select_related("player")
    context = {
        "club": club,
        "members": _add_versions(everyone.filter(role__in=MEMBERS).order_by("-role", "player__handle_key")),
        "invited": _add_versions(everyone.filter(role=Role.INVITED).order_by("pk")),
        "declined": _add_versions(everyone.filter(role=Role.DECLINED).order_by("pk")),
        "banned": _add_versions(everyone.filter(role=Role.BANNED).order_by("pk")),
        "hidden_ids": roll.find_hidden_non_member_ids(club.memberships.all(), player_of(request)),
        "imports": club.imports.order_by("-pk"),
        "invitation_form": InvitationForm(player_of(request)),
        "club_form": SettingsForm(club),
        **failed_form,
    }
    return render(request, "tournaments/clubs/organise.html", context, status=status if failed_form else 200)
