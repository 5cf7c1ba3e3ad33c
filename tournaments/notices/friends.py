"""The mails about members who have no address: to their friends, to the organisers, and for claiming the account."""

from django.utils.translation import gettext as _

from games.evidence import PATIENCE
from games.outbox.letters import Letter, button, heading, link, paragraph, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.claims import CLAIM_LIFE, claim_key
from games.players.models import Player
from games.players.zones import how_long
from tournaments.models import Club
from tournaments.notices import parts


@notice("friend_named", role=Role.ANSWER)
def named(mail: Mail) -> Letter | None:
    """No setting holds it back, because it explains the sheets that follow."""
    tournament, player = parts.tournament_of(mail), Player.objects.get(pk=mail.facts["player"])
    if not tournament.friends.filter(player=mail.player, is_current=True).exists():
        return None
    name = player.get_full_name()
    topic = _("Please type in the moves of {name}").format(name=name)
    task = _(
        "{name} has no e-mail address, and an organiser has named you to help. You get each of their turns as a sheet "
        "to print. Reply with the move that they choose, or type it in on the page."
    )
    blocks = [
        heading(topic),
        paragraph(task.format(name=name)),
        paragraph(_("You see their hand, so you cannot play in this tournament yourself.")),
        to_type(_("If you cannot do it, now or later, reply to this mail with"), _("decline")),
    ]
    return parts.letter("tournament", tournament, topic, blocks)


@notice("friend_released")
def released(mail: Mail) -> Letter | None:
    tournament, player = parts.tournament_of(mail), Player.objects.get(pk=mail.facts["player"])
    if tournament.friends.filter(player=mail.player, is_current=True).exists():
        return None
    topic = _("You no longer type in the moves of {name}").format(name=player.get_full_name())
    blocks = [heading(topic), paragraph(_("Thank you. You get no more sheets, and the old ones play nothing."))]
    return parts.letter("tournament", tournament, topic, blocks)


@notice("friend_needed", topic="friend {tournament} {player}")
def needed(mail: Mail) -> Letter | None:
    tournament, player = parts.tournament_of(mail), Player.objects.get(pk=mail.facts["player"])
    friend = tournament.friends.filter(entry__player=player, is_current=True).first()
    if tournament.is_over or not player.is_offline or (friend and not friend.player.has_mail_trouble):
        return None
    topic = _("{name} needs a friend to type in their moves").format(name=player.get_full_name())
    if friend:
        cause = _("Our mail does not reach {name}").format(name=friend.player.introduction) + "."
    else:
        cause = _("{name} has no e-mail address.").format(name=player.get_full_name())
    clock = _("In each game their clock waits for up to {time}, and then runs.")
    blocks = [
        heading(topic),
        paragraph(cause, clock.format(time=how_long(PATIENCE))),
        button(_("Name a friend"), link("tournament_friends", tournament.pk)),
    ]
    return parts.letter("tournament", tournament, topic, blocks)


@notice("account_offered", role=Role.ANSWER, is_secret=True)
def account_offered(mail: Mail) -> Letter | None:
    """It goes to an address that is nobody's yet, so the row has no player and a reply does nothing."""
    player = Player.objects.filter(pk=mail.facts["member"], kind=Player.Kind.OFFLINE).first()
    if player is None or player.turn_link_series != mail.facts["series"]:
        return None
    club = Club.objects.get(pk=mail.facts["club"])
    with player.locale():
        title = _("Your account at {club}").format(club=club.name)
        offer = _("{club} keeps an account for {name}, with no address. If that is you, you can make it your own.")
        otherwise = _("If that is not you, do nothing. The link ends in {time}.")
        blocks = [
            heading(title),
            paragraph(offer.format(club=club.name, name=player.get_full_name())),
            button(_("Take over the account"), link("claim_account", club.slug, claim_key(player, mail.address))),
            small_print(otherwise.format(time=how_long(CLAIM_LIFE))),
        ]
    return Letter("account", f"Zatre: {title}", blocks, can_be_answered=False)
