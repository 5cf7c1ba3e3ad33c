"""Warns organisers of entrants who share a mailbox, since each can read the other's hand."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.outbox.letters import Letter, heading, paragraph
from games.outbox.models import Mail
from games.outbox.notices import notice, queue
from games.players.models import Player
from games.players.sharing import households
from tournaments.models import Round, Tournament
from tournaments.notices import parts


def warnings_about(tournament: Tournament) -> list[str]:
    """For the organisers' page."""
    if tournament.is_over:
        return []
    return [_warning(tournament, group) for group in _households_in(tournament)]


def warn_organisers(tournament: Tournament, round_: Round) -> None:
    """Once for players who get the same deals throughout, and otherwise for each table that they share."""
    groups = _households_in(tournament)
    if groups and not tournament.is_duplicate:
        tables = dict(round_.sittings.exclude(table=None).values_list("entry__player", "table"))
        at_tables = (
            [player for player in group if tables.get(player.pk) == table]
            for group in groups
            for table in {tables[player.pk] for player in group if player.pk in tables}
        )
        groups = [group for group in at_tables if len(group) > 1]
    for group in groups:
        facts = {
            "tournament": tournament.pk,
            "round": 0 if tournament.is_duplicate else round_.number,
            "players": [player.pk for player in group],
        }
        organisers = tournament.organisers()
        untold = [each for each in organisers if not each.mails.filter(notice=same_deal.name, facts=facts).exists()]
        queue([same_deal.row(organiser, None, None, **facts) for organiser in untold])


@notice("same_deal")
def same_deal(mail: Mail) -> Letter | None:
    tournament = parts.tournament_of(mail)
    groups = households(Player.objects.filter(pk__in=mail.facts["players"]))
    if tournament.is_over or not groups:
        return None
    topic, number = _("Players who share a mailbox"), mail.facts["round"]
    blocks = [
        heading(topic),
        paragraph(_warning(tournament, groups[0])),
        paragraph(_("They are paired at one table in round {number}.").format(number=number)) if number else None,
        paragraph(_("An address of their own for one of them ends this. Until then it rests on trust.")),
    ]
    return parts.letter("tournament", tournament, topic, blocks)


def _households_in(tournament: Tournament) -> list[list[Player]]:
    """At real tables no hand goes by mail."""
    entrants = Player.objects.filter(entries__tournament=tournament, entries__is_withdrawn=False)
    if tournament.venue != Tournament.Venue.POST:
        return []
    shared = set(entrants.exclude(shared_address="").values_list("shared_address", flat=True))
    return households(entrants.filter(emailaddress__email__in=shared)) if shared else []


def _warning(tournament: Tournament, group: Sequence[Player]) -> str:
    if tournament.is_duplicate:
        sentence = _("{names} share a mailbox and play the same deals, so each can read the other's hand.")
    else:
        sentence = _("{names} share a mailbox. At one table, each can read the other's hand.")
    return sentence.format(names=" & ".join(player.introduction for player in group))
