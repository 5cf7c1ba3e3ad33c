"""What the mail commands about tournaments do. They work in a reply to any mail of a tournament or of its games."""

from django.utils.translation import gettext as _

from games.actions import say_ready
from games.inbox.commands.vacations import ask_again
from games.inbox.replies import Reply
from games.lib.errors import Conflict, Refused
from games.lib.locks import Rows
from games.models import Game
from games.players.models import Player
from tournaments import actions, notices
from tournaments.actions.entries import first_open_round
from tournaments.actions.rewinding import void_rewound
from tournaments.admission import is_open_to
from tournaments.hooks.passing_on import how_to_enter, pass_on
from tournaments.hooks.vacations import offering_a_bye, own_tournaments
from tournaments.models import Club, Entry, Tournament
from tournaments.notices.opening import own_games
from tournaments.visibility import find_tournament, visible_tournaments


def its_tournament(reply: Reply) -> list[Rows]:
    mail = reply.answers
    if "tournament" in mail.facts:
        return [Tournament.objects.filter(pk=mail.facts["tournament"])]
    return [Tournament.objects.filter(rounds__tables__game=mail.game_id)] if mail.game_id else []


def its_tournament_and_club(reply: Reply) -> list[Rows]:
    return [rows for found in its_tournament(reply) for rows in (found, Club.objects.filter(tournaments__in=found))]


def enter(reply: Reply) -> None:
    tournament = _tournament(reply)
    entry = actions.enter(tournament.pk, reply.player, reply.received_at)
    round_ = first_open_round(tournament)
    words = _("You get a mail when round {round} starts.").format(round=round_.number) if round_ else ""
    if tournament.format.is_self_paced:
        words = _where_the_hand_is(entry)
    reply.settle(_("You are in {name}").format(name=tournament.title), words)


def _where_the_hand_is(entry: Entry) -> str:
    """A latecomer's games begin at once, and their mails arrive before this one."""
    if not entry.sittings.exists():
        return _("Your hand comes by mail as soon as the tournament runs.")
    if Game.objects.filter(tournament_table__sittings__entry=entry, status=Game.Status.PLAYING).exists():
        return _("You can play now. Your hand is in a mail of its own: reply to that one with your move.")
    return ""


def decline(reply: Reply) -> None:
    """Withdraws nobody: a “no” to the old invitation may come in the middle of the tournament."""
    tournament = _tournament(reply)
    if tournament.entries.filter(player=reply.player, is_withdrawn=False).exists():
        sentence = _("You have entered {name}. To leave it, reply “withdraw”.")
        raise Conflict("entered", sentence.format(name=tournament.title))
    words = _("You are not in {name}. If you change your mind, reply “enter”.").format(name=tournament.title)
    reply.settle(_("You have declined"), words)


def write_back(reply: Reply) -> None:
    """To the person whose words the mail held. News that no person wrote is answered to the club's organisers."""
    tournament, facts = _tournament(reply), reply.answers.facts
    if "writer" in facts:
        readers = Player.objects.filter(pk=facts["writer"], is_active=True)
    else:
        organisers = tournament.organisers()
        readers = organisers.filter(pk__in=tournament.log.filter(pk=facts["entry"]).values("organiser")) or organisers
    pass_on(reply, tournament, readers)


def write_to_organisers(reply: Reply) -> None:
    tournament = _tournament(reply)
    is_open = is_open_to(tournament, reply.player, reply.received_at)
    has_entered = tournament.entries.filter(player=reply.player).exists()
    how_to_accept = how_to_enter(tournament.title) if is_open and not has_entered else ""
    pass_on(reply, tournament, tournament.organisers(), how_to_accept)


def withdraw(reply: Reply) -> None:
    tournament = _tournament(reply)
    actions.withdraw(tournament.pk, reply.player)
    words = _("You will not be paired again. A game that has begun goes on, unless you resign it.")
    if tournament.format.is_self_paced:
        words = _("You get no more reminders, and keep your score. If you enter again, you go on where you stopped.")
    elif tournament.all_at_once and tournament.current_round:
        words = _("All your games have begun. Each goes on until you resign it or your time runs out.")
    reply.settle(_("You have withdrawn from {name}").format(name=tournament.title), words)


def bye(reply: Reply) -> None:
    """In answer to a mail about a vacation, it takes that mail's offer, whatever the exchange began with."""
    number, sentence = int(reply.argument), _("You sit that round of {name} out, and get half a point.")
    offering = offering_a_bye(reply.player, number) if "vacation" in reply.answers.facts else []
    tournaments = offering or [_tournament(reply)]
    for tournament in tournaments:
        actions.ask_for_bye(tournament.pk, reply.player, number)
    words = " ".join(sentence.format(name=tournament.title) for tournament in tournaments)
    title = _("You have a bye in round {round}").format(round=number)
    if not ask_again(reply, f"{title}."):
        reply.settle(title, words)


def tournaments_for_bye(reply: Reply) -> list[Rows]:
    return [*its_tournament(reply), *(own_tournaments(reply.player) if "vacation" in reply.answers.facts else ())]


def ready(reply: Reply) -> None:
    """For all the games that the answered mail has begun."""
    for game in own_games(reply.answers).filter(status=Game.Status.PLAYING):
        say_ready(game.pk, reply.player)
    reply.confirm(_("You are marked as present"), _("You get a mail whenever it is your turn."))


def its_games(reply: Reply) -> list[Rows]:
    return [Game.objects.filter(pk__in=own_games(reply.answers).values("pk"))]


def standings(reply: Reply) -> None:
    notices.send(notices.standings, _tournament(reply), [reply.player])


def void(reply: Reply) -> None:
    """Only here does an organiser rule. In a reply about their own game, they speak as one of its players."""
    if not reply.argument:
        raise Refused("which_game", _("Write the game's number after that word."))
    game_id = int(reply.argument)
    void_rewound(_tournament(reply).pk, reply.player, game_id)
    reply.confirm(_("Game {id} is called off").format(id=game_id), _("Its players have been told."))


def _tournament(reply: Reply) -> Tournament:
    mail = reply.answers
    if "tournament" in mail.facts:
        # Whoever has left a club for members only still has its old mails.
        return find_tournament(mail.facts["tournament"], reply.player)
    visible = visible_tournaments(reply.player)
    found = visible.filter(rounds__tables__game=mail.game_id).first() if mail.game_id else None
    if found is None:
        raise Refused("no_tournament", _("That works as a reply to a mail about a tournament or one of its games."))
    return found
