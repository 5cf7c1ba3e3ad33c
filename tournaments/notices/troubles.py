"""The mails about what nobody wanted: a calendar that slips, and a player whom mail does not reach."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.evidence import PATIENCE
from games.models import Game
from games.outbox.due import last_on_topic
from games.outbox.letters import Letter, heading, labelled, paragraph
from games.outbox.models import Mail
from games.outbox.notices import notice
from games.players.models import Player
from games.players.zones import when
from tournaments.models import LogEntry
from tournaments.notices import log, parts


@notice("calendar_slipped", topic="slip {tournament}", spacing=timedelta(days=1))
def slipped(mail: Mail) -> Letter | None:
    """Adds up the slips since the reader last heard of one. A mail for each would feed the backlog that causes them."""
    tournament, last = parts.tournament_of(mail), last_on_topic(mail)
    if tournament.is_over:
        return None
    slips = tournament.log.filter(act="outage", pk__gt=last.facts["entry"] if last else 0, pk__lte=mail.facts["entry"])
    in_all = LogEntry(act="outage", facts={"seconds": sum(slip.facts["seconds"] for slip in slips)})
    blocks = [heading(tournament.title), paragraph(log.sentence(in_all, 0)), parts.calendar(tournament)]
    return parts.letter("tournament", tournament, _("news"), blocks)


@notice("out_of_reach")
def out_of_reach(mail: Mail) -> Letter | None:
    player, game = Player.objects.get(pk=mail.facts["player"]), Game.objects.get(pk=mail.facts["their_game"])
    if player.is_former:
        return None
    topic = _("Our mail does not reach {name}").format(name=player.introduction)
    waited = _("Their clock in game {id} has waited for {hours} hours, and now runs.")
    blocks = [
        heading(topic),
        paragraph(player.mail_trouble_sentence, waited.format(id=game.pk, hours=PATIENCE // timedelta(hours=1))),
        labelled(_("Deadline"), when(game.deadline)) if game.deadline and game.is_turn_of(player) else None,
        paragraph(_("They can play on the site, and change their address there. Perhaps you can tell them.")),
    ]
    return parts.letter("tournament", parts.tournament_of(mail), topic, blocks)
