"""The one mail with which all of a player's games begin."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Game
from games.notices import bundles
from games.outbox.letters import Block, Letter, heading, labelled, paragraph, small_print, table, to_type
from games.outbox.models import Mail
from games.outbox.notices import notice
from games.players.zones import when
from tournaments.models import Tournament
from tournaments.notices import parts, wording


def own_games(mail: Mail) -> QuerySet[Game]:
    games = Game.objects.filter(tournament_table__round__tournament=mail.facts["tournament"])
    return games.filter(seats__player=mail.player_id).order_by("pk")


def _settle_turn_mails(mail: Mail, now: datetime) -> None:
    if mail.state == Mail.State.SENT:
        bundles.withdraw_turn_mails(mail)
    bundles.release_turn_mails(mail, own_games(mail), now)


@notice("games_begin", afterwards=_settle_turn_mails, is_bundle=True)
def games_begin(mail: Mail) -> Letter | None:
    tournament, games = parts.tournament_of(mail), own_games(mail)
    if tournament.is_over:
        return None
    # A later turn has a mail of its own, which nothing holds back.
    turns, left_out = bundles.gather(mail, games.filter(turn=1))
    topic = _("Your games have begun")
    blocks = [
        heading(f"{tournament.title}: {topic}"),
        _overview(mail, games),
        labelled(_("Last day"), when(tournament.rounds.get(number=tournament.current_round).ends_by)),
        *_what_to_do(tournament, has_turns=bool(turns)),
        *turns,
        paragraph(_("The other games that you start follow in mails of their own.")) if left_out else None,
        to_type(_("Get one mail a day for all turns"), _("digest on")) if _is_worth_a_digest(mail, games) else None,
        small_print(_("You can reply “standings”, or “games” for a mail with all your turns.")),
    ]
    return parts.letter("round", tournament, topic, blocks)


def _overview(mail: Mail, games: QuerySet[Game]) -> Block:
    rows = []
    for game in games.prefetch_related("seats__player"):
        others = [seat.player.introduction for seat in game.ordered_seats if seat.player and seat.player != mail.player]
        starter = game.ordered_seats[0]
        rows.append((game.pk, ", ".join(others), _("You") if starter.player == mail.player else starter.name))
    return table(_("Your games"), [_("Game no."), _("Opponent"), _("Who starts")], rows)


def _what_to_do(tournament: Tournament, *, has_turns: bool) -> list[Block]:
    time = wording.time_of(tournament)
    clocks = paragraph(
        _("Where the other player starts, you get a mail when it is your turn."),
        wording.first_move_sentence(time),
        wording.time_sentence(time),
    )
    if has_turns:
        return [clocks, bundles.task()]
    return [clocks, to_type(_("To be sure of the point if nobody else shows up, reply with"), _("ready"))]


def _is_worth_a_digest(mail: Mail, games: QuerySet[Game]) -> bool:
    return mail.player is not None and not mail.player.wants_digest and games.count() > 2
