"""The mails about a match: to organisers while it is arranged, and to both clubs once it is played."""

from collections.abc import Sequence
from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.outbox.letters import (
    Block,
    Letter,
    bullets,
    button,
    heading,
    labelled,
    link,
    paragraph,
    quotation,
    small_print,
    table,
    to_type,
    warning,
)
from games.outbox.models import Mail
from games.outbox.notices import Notice, Role, notice, queue
from games.players.zones import when
from tournaments.matches import wording
from tournaments.matches.absences import warnings_for
from tournaments.matches.models import Match
from tournaments.matches.scorecard import Board, Scorecard, scorecard
from tournaments.models import Club, Membership, Tournament

MOST_LISTED = 100


def to_organisers(kind: Notice, match: Match, club: Club, **facts: object) -> None:
    """A reply speaks for that club."""
    readers = club.players(Membership.Role.ORGANISER)
    queue([kind.row(reader, None, None, match=match.pk, club=club.pk, **facts) for reader in readers])


@notice("match_line_up_wanted", topic="line-up {match} {club}")
def line_up_wanted(mail: Mail) -> Letter | None:
    match, club = _side_of(mail)
    if not match.is_waiting or not club.is_run_by(mail.player) or match.line_up(club):
        return None
    title = _("{home} challenges {away} to a match").format(home=match.home.name, away=match.away.name)
    why = {
        "reminder": _("Your line-up is still missing."),
        "member_left": _("Someone in your line-up has left the club, so please name it again."),
    }.get(mail.facts.get("why", ""))
    blocks = [heading(title), warning(why) if why else None, *_how_to_line_up(match, club)]
    return _letter("invitation", match, _("name your line-up"), blocks)


@notice("match_line_up", role=Role.ANSWER)
def line_up_state(mail: Mail) -> Letter | None:
    """Answers an organiser's reply. If that has started the match, the mail about the start does."""
    match, club = _side_of(mail)
    if not match.is_waiting or not club.is_run_by(mail.player):
        return None
    players = match.line_up(club)
    if not players:
        topic = _("Who plays for {club}?").format(club=club.name)
        return _letter("answer", match, topic, [heading(topic), *_how_to_line_up(match, club)])
    waits = _("The match starts when {club} has named its players too. Until then you can send other names.")
    blocks = [
        heading(_("Your line-up is in")),
        table(
            club.name,
            [pgettext("of a match", "Board"), _("Player")],
            enumerate((player.introduction for player in players), 1),
        ),
        *map(warning, warnings_for(mail.player, match)),
        paragraph(waits.format(club=match.opponent_of(club).name), _lapse(match)),
    ]
    return _letter("answer", match, _("Your line-up is in"), blocks)


@notice("match_called_off", topic="line-up {match} {club}")
def called_off(mail: Mail) -> Letter:
    match, _club = _side_of(mail)
    topic = _("There will be no match")
    return _letter("tournament", match, topic, [heading(topic), paragraph(wording.refusal(match))])


@notice("match_proposal", topic="proposal {match} {club}")
def proposed(mail: Mail) -> Letter | None:
    match, _club = _side_of(mail)
    proposal = match.proposals.filter(pk=mail.facts["proposal"]).first()
    if proposal is None:
        return None
    topic = _("{club} proposes").format(club=proposal.club.name)
    blocks = [
        heading(topic),
        paragraph(wording.proposal(match, proposal.act, proposal.number)),
        quotation(proposal.organiser.introduction, proposal.reason),
        to_type(_("If your club agrees, reply with"), _("accept")),
        to_type(_("If it does not"), _("decline")),
        small_print(_("Without an answer by {date}, nothing changes.").format(date=when(proposal.lapses_at))),
    ]
    return _letter("question", match, topic, blocks)


@notice("match_proposal_answered")
def answered(mail: Mail) -> Letter:
    match, club = _side_of(mail)
    topic = _("{club} has agreed") if mail.facts["agrees"] else _("{club} has not agreed")
    topic = topic.format(club=match.opponent_of(club).name)
    what = labelled(_("Your proposal"), wording.proposal(match, mail.facts["act"], mail.facts["number"]))
    return _letter("tournament", match, topic, [heading(topic), what])


@notice("match_begins", topic="round {tournament}")
def begins(mail: Mail) -> Letter:
    match = Match.objects.get(tournament=mail.facts["tournament"])
    assert match.tournament is not None
    card = scorecard(match)
    own = card.board_of(mail.player)
    blocks = [
        heading(_("{name}: the match is on").format(name=match.name)),
        *(_at_the_board(mail, match, own) if own else [paragraph(_("You do not play in this match yourself."))]),
        *map(warning, warnings_for(mail.player, match)),
        warning(wording.trust()) if own and match.is_duplicate else None,
        labelled(_("Last day"), when(match.tournament.rounds.get().ends_by)) if match.is_by_post else None,
        _boards(match, card),
        bullets(_("How it is played"), wording.terms(match)) if own else None,
        to_type(_("For the running score, reply with"), _("standings")),
    ]
    return _letter("round", match, _("the match is on"), blocks)


@notice("match_score", role=Role.ANSWER)
def running_score(mail: Mail) -> Letter:
    return _with_score(mail, "answer")


@notice("match_result", topic="round {tournament}")
def result(mail: Mail) -> Letter:
    return _with_score(mail, "finished")


def _with_score(mail: Mail, kind: str) -> Letter:
    match = Match.objects.get(tournament=mail.facts["tournament"])
    card = scorecard(match)
    state: dict[str, str] = {
        Tournament.Status.FINISHED: wording.verdict(match, card.score),
        Tournament.Status.CANCELLED: _("The match was cancelled."),
    }
    lines = [
        " ".join(
            [f"{wording.title(contest)}: {wording.score(contest.score)}.", *wording.remarks(match, contest, boards)]
        )
        for contest, boards in card.contests
        if contest.score
    ]
    blocks = [
        heading(f"{match.name} {wording.score(card.score)}"),
        paragraph(state.get(match.status, _("The match is still being played."))),
        bullets(_("Results"), lines),
        _boards(match, card),
    ]
    return _letter(kind, match, wording.score(card.score), blocks)


def _how_to_line_up(match: Match, club: Club) -> list[Block | None]:
    members = wording.candidates(match, club)
    example = ", ".join(member.get_full_name() for member in islice(members, match.boards))
    is_home = club == match.home
    return [
        paragraph(
            _("Reply with the players of {club}, in the order of the boards.").format(club=club.name),
            _("The other club sees them only when both line-ups are in, and the match then starts."),
            _lapse(match),
        ),
        to_type(_("For example"), _("lineup: {names}").format(names=example)),
        to_type(_("To take the challenge back"), _("withdraw")) if is_home else None,
        None if is_home else to_type(_("If your club does not want to play"), _("decline")),
        bullets(_("How it is played"), [*wording.terms(match), *([wording.trust()] if match.is_duplicate else [])]),
        bullets(_("Members"), islice(members.values(), MOST_LISTED)),
    ]


def _lapse(match: Match) -> str:
    assert match.lapses_at is not None
    return _("Without both line-ups, the challenge lapses on {date}.").format(date=when(match.lapses_at))


def _at_the_board(mail: Mail, match: Match, own: Board) -> list[Block | None]:
    club, opponent = (match.home, own.away) if mail.player == own.home else (match.away, own.home)
    place = _("You play for {club} at board {number}, against {name}.")
    blocks: list[Block | None] = [
        paragraph(place.format(club=club.name, number=own.number, name=opponent.introduction))
    ]
    if not match.is_by_post:
        return blocks
    if own.in_seat_order[0] == mail.player:
        return [*blocks, paragraph(_("You start: your turn's mail follows."))]
    ready = to_type(_("To show that you are there, even if your opponent never starts, reply with"), _("ready"))
    return [*blocks, paragraph(_("You get a mail when it is your turn.")), ready]


def _boards(match: Match, card: Scorecard) -> Block:
    rows = [(board.number, *(wording.with_total(*side) for side in board.sides)) for board in card.boards]
    return table(_("Boards"), [pgettext("of a match", "Board"), match.home.name, match.away.name], rows)


def _side_of(mail: Mail) -> tuple[Match, Club]:
    match = Match.objects.select_related("home", "away").get(pk=mail.facts["match"])
    return match, match.home if match.home_id == mail.facts["club"] else match.away


def _letter(kind: str, match: Match, topic: str, blocks: Sequence[Block | None]) -> Letter:
    page = button(_("Open the match"), link("match", match.pk))
    return Letter(kind, f"Zatre, {match.name}: {topic}", [*blocks, page])
