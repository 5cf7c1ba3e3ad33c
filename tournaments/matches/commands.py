"""What an organiser's reply does to a challenge or a proposal."""

from django.utils.translation import gettext as _

from games.inbox.replies import Reply
from games.lib.errors import Refused
from games.lib.locks import Rows
from tournaments.matches import challenges, line_ups, notices, proposals
from tournaments.matches.models import Match
from tournaments.matches.typed_names import player_names
from tournaments.matches.visibility import check_runs_side, find_match
from tournaments.models import Club, Tournament


def its_match_and_clubs(reply: Reply) -> list[Rows]:
    match = Match.objects.filter(pk=reply.answers.facts.get("match", 0))
    return [match, Club.objects.filter(pk__in=match.values("home")), Club.objects.filter(pk__in=match.values("away"))]


def its_tournament(reply: Reply) -> list[Rows]:
    return [Tournament.objects.filter(match=reply.answers.facts["match"])]


def line_up(reply: Reply) -> None:
    """Without names, as also after a plain “accept”, it says how things stand and what to write."""
    match, club = _side(reply)
    if reply.argument:
        names = player_names(club, reply.argument)
        line_ups.name_line_up(match.pk, reply.player, club.slug, names, reply.received_at)
    else:
        challenges.check_is_waiting(match, reply.received_at)
    if reply.may_be_answered():
        # A “no” to a line-up that is in finds fault with the names, and must not decline the match.
        reply.follow_up(notices.line_up_state, is_settled=bool(match.line_up(club)))


def call_off(reply: Reply) -> None:
    """The action's own mail confirms it."""
    match, club = _side(reply)
    challenges.call_off(match.pk, reply.player, club.slug)


def agree(reply: Reply) -> None:
    proposals.answer(reply.answers.facts["match"], reply.player, reply.answers.facts["proposal"], agrees=True)
    reply.settle(_("Your club has agreed"), _("It is done, and stands in the match's log."))


def disagree(reply: Reply) -> None:
    proposals.answer(reply.answers.facts["match"], reply.player, reply.answers.facts["proposal"], agrees=False)
    reply.settle(_("You have declined"), _("Nothing changes, and the other club is told."))


def _side(reply: Reply) -> tuple[Match, Club]:
    facts = reply.answers.facts
    if "match" not in facts:
        raise Refused("no_match", _("That works as a reply to the mail that asks for your club's line-up."))
    match = find_match(facts["match"], reply.player)
    club = match.home if match.home_id == facts["club"] else match.away
    return match, check_runs_side(match, reply.player, club.slug)
