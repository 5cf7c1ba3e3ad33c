"""The mail that tells organisers which games a restore has set back."""

from django.utils.translation import gettext as _

from games.history.restores.models import Restore
from games.models import Game
from games.notices.rewinding import what_was_lost
from games.outbox.letters import Letter, bullets, button, heading, link, paragraph, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import notice
from tournaments.notices import parts

MOST_LISTED = 100


@notice("rewound_tables")
def rewound_tables(mail: Mail) -> Letter | None:
    tournament, number = parts.tournament_of(mail), mail.facts["round"]
    of_round = Game.objects.filter(tournament_table__round__in=tournament.rounds.filter(number__lte=number))
    running = of_round.filter(status=Game.Status.PLAYING).order_by("pk")
    games = list(running.prefetch_related("seats__player")[: MOST_LISTED + 1])
    if not games:
        return None
    line = _("Game {id} with {names}")
    lines = [line.format(id=game.pk, names=", ".join(seat.name for seat in game.ordered_seats)) for game in games]
    topic = _("Games were set back") if tournament.all_at_once else _("Round {round} was set back").format(round=number)
    blocks = [
        heading(topic),
        paragraph(what_was_lost(Restore.objects.get(pk=mail.facts["restore"]))),
        paragraph(_("The players have been told, and play on from there. You need not do anything.")),
        bullets(_("Games that were set back"), lines[:MOST_LISTED]),
        small_print(_("The round's page lists the rest.")) if lines[MOST_LISTED:] else None,
        paragraph(
            _("Someone may have seen cards or tiles that are now still to come."),
            _("You can call a game off, so that it is not rated."),
            _("Nobody then gets a point for it in the tournament."),
            _("If a game had already ended, you can set its result on the round's page."),
        ),
        to_type(_("To call one off, reply with its number, as in"), _("void {id}").format(id=games[0].pk)),
        button(_("Open the round"), link("tournament_round", tournament.pk, number)),
    ]
    return parts.letter("restored", tournament, topic, blocks)
