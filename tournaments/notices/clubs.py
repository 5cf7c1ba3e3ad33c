"""The mails about joining a club, and about who runs it."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.notices.invitations import build_name_hint, for_a_guest
from games.outbox.letters import Letter, bullets, button, heading, link, paragraph, quotation, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.consent import what_sharing_means
from games.players.guests import guest_key
from tournaments.models import MEMBERS, Club, Membership


@notice("club_invitation")
def invitation(mail: Mail) -> Letter | None:
    club, reader = Club.objects.get(pk=mail.facts["club"]), mail.player
    if reader is None or club.is_closed or club.role_of(reader) != Membership.Role.INVITED:
        return None
    url = link("club_invitation", club.slug, guest_key(reader)) if reader.is_guest else link("club", club.slug)
    return Letter(
        "invitation",
        _("Zatre: an invitation to {club}").format(club=club.name),
        [
            heading(_("{name} invites you to join {club}").format(name=mail.facts["inviter"], club=club.name)),
            *for_a_guest(reader),
            paragraph(
                _("Members get a mail when the club opens a tournament, and choose each time whether to play."),
                _("Their names are shown on the club's page."),
            ),
            what_sharing_means(reader) if reader.awaits_consent else None,
            to_type(_("To agree and join, reply with"), _("share"))
            if reader.awaits_consent
            else to_type(_("To join, reply with"), _("accept")),
            to_type(_("Or else with"), _("decline")),
            button(_("Answer on the site"), url),
            small_print(
                _("If you do nothing, you are not signed up, and get no reminder."),
                _("The rules: {url}").format(url=link("rules")),
            ),
        ],
    )


@notice("club_welcome", role=Role.ANSWER)
def welcome(mail: Mail) -> Letter | None:
    club, reader = Club.objects.get(pk=mail.facts["club"]), mail.player
    if reader is None or club.role_of(reader) not in MEMBERS:
        return None
    return Letter(
        "welcome",
        _("Zatre: welcome to {club}").format(club=club.name),
        [
            heading(_("Welcome to {club}").format(club=club.name)),
            paragraph(
                _("You play as {name}, and get a mail when the club opens a tournament.").format(name=reader.username)
            ),
            build_name_hint(reader),
            button(_("See the club"), link("club", club.slug)),
            small_print(
                _("To log in without a password, ask for a code: {url}").format(url=link("account_request_login_code"))
            ),
        ],
    )


@notice("club_join_requested", topic="join requests {club}", spacing=timedelta(hours=1))
def report_join_requests(mail: Mail) -> Letter | None:
    """Lists the requests that are pending when it is sent."""
    club = Club.objects.get(pk=mail.facts["club"])
    names = [join_request.player.introduction for join_request in club.get_pending_requests()]
    if not names or not club.is_run_by(mail.player):
        return None
    return Letter(
        "club",
        _("Zatre: requests to join {club}").format(club=club.name),
        [
            heading(club.name),
            bullets(_("Requests to join"), names),
            button(_("Admit or decline on the club's page"), link("club", club.slug)),
        ],
        can_be_answered=False,
    )


@notice("club_join_declined", role=Role.ANSWER)
def report_declined_request(mail: Mail) -> Letter | None:
    club = Club.objects.get(pk=mail.facts["club"])
    if not club.is_public or club.role_of(mail.player):
        return None
    return Letter(
        "club",
        _("Zatre: your request to join {club}").format(club=club.name),
        [
            heading(club.name),
            paragraph(_("The club's organisers have declined your request to join.")),
            button(_("See the other clubs"), link("clubs")),
        ],
        can_be_answered=False,
    )


@notice("club_closed")
def report_closure(mail: Mail) -> Letter | None:
    club = Club.objects.get(pk=mail.facts["club"])
    if not club.is_closed:
        return None
    return Letter(
        "club",
        _("Zatre: {club} is closed").format(club=club.name),
        [
            heading(_("The site's staff have closed {club}.").format(club=club.name)),
            quotation(_("Reason"), mail.facts["reason"]),
            paragraph(_("Only its members can still see it. Nobody can join it, and it holds no more events.")),
            small_print(_("Contact the site's staff: {url}").format(url=link("imprint"))),
        ],
        can_be_answered=False,
    )


@notice("club_handed_over")
def handed_over(mail: Mail) -> Letter | None:
    club = Club.objects.get(pk=mail.facts["club"])
    if not club.is_run_by(mail.player):
        return None
    return Letter(
        "club",
        _("Zatre: you now organise {club}").format(club=club.name),
        [
            heading(_("You now organise {club}").format(club=club.name)),
            paragraph(
                _("Its last organiser has deleted their account, and you have been a member the longest."),
                _("Its tournaments go on. On the club's page you can make another member an organiser."),
            ),
            button(_("See the club"), link("club", club.slug)),
        ],
        can_be_answered=False,
    )
