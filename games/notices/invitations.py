"""The mails before a game's first move."""

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.models import Game
from games.notices import parts, story
from games.notices.scene import Scene, scene_of, unread_chat
from games.notices.vocabulary import option_terms
from games.outbox.letters import Block, Letter, bullets, button, heading, link, paragraph, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import notice
from games.players.guests import generate_handle, guest_key
from games.players.models import Player
from games.players.sharing import mates_of
from games.players.zones import when


@notice("invitation")
def invitation(mail: Mail) -> Letter | None:
    scene = scene_of(mail)
    game, own, reader = scene.game, scene.seen.own_seat, scene.reader
    if game.expires_at is None or game.host is None or own is None or own.has_accepted:
        return None
    url = link("invitation", game.pk, guest_key(reader)) if reader.is_guest else link("game", game.pk)
    expiry = _("If you do nothing, the invitation ends on {date}.").format(date=when(game.expires_at))
    title = _("{name} invites you to a game of Zatre")
    if before := Game.objects.filter(rematch=game).values_list("pk", flat=True).first():
        title = _("{name} asks for a rematch of game {id}")
    return scene.letter(
        "invitation",
        [
            heading(title.format(name=game.host.introduction, id=before)),
            *for_a_guest(reader),
            _perhaps_for_another(reader, game),
            _terms(scene),
            _build_guest_name_notice(reader, game),
            to_type(_("To play, reply with"), _("accept")),
            to_type(_("Or else with"), _("decline")),
            button(_("Answer on the site"), url),
            small_print(expiry, _("The rules: {url}").format(url=link("rules"))),
        ],
    )


@notice("seated")
def seated(mail: Mail) -> Letter | None:
    """For a player whose first turn is still to come."""
    scene = scene_of(mail)
    if scene.seen.status == Game.Status.WAITING:
        title, state = _("You have a seat"), _("The game starts when everyone has accepted.")
    elif scene.seen.turn == 1 and scene.seen.to_move:
        title, state = _("The game has started"), parts.whose_turn(scene)
    else:
        return None
    you = _("You play as {name}, and get a mail whenever it is your turn.").format(name=scene.reader.username)
    blocks = [heading(title), paragraph(state, you), build_name_hint(scene.reader), _terms(scene)]
    return scene.letter("started", [*blocks, parts.game_link(scene)])


@notice("early_chat")
def early_chat(mail: Mail) -> Letter | None:
    """Chat before the start. Once the game has begun or is off, the mail that says so carries it."""
    scene = scene_of(mail)
    own = scene.seen.own_seat
    if scene.seen.status != Game.Status.WAITING or own is None or unread_chat(scene, mail) is None:
        return None
    blocks = [
        heading(_("Before the game")),
        paragraph(_("To answer, just reply to this mail.")),
        None if own.has_accepted else to_type(_("To play, reply with"), _("accept")),
    ]
    return scene.letter("chat", blocks)


@notice("called_off")
def called_off(mail: Mail) -> Letter:
    scene = scene_of(mail)
    reasons = {
        "declined": _("The invitation to {name} was declined."),
        "gave_up": _("{name} gave up their seat."),
        "cancelled": _("{name} cancelled the challenge."),
        "expired": _("Not every seat was taken in time."),
    }
    reason = reasons[mail.facts["why"]].format(name=scene.seen.seats[mail.facts["seat"]].label)
    again = button(_("Start another game"), link("new_game"))
    return scene.letter("cancelled", [heading(_("The game is off")), paragraph(reason), again])


def for_a_guest(reader: Player) -> list[Block]:
    """A guest may never have heard of the game, and gets mail in the language of whoever invited them."""
    if not reader.is_guest:
        return []
    what = _(
        "Zatre is a crossword of numbers: you make lines that add up to 10, 11 or 12. You play by answering mails."
    )
    offers = [_offer(language) for language, _name in settings.LANGUAGES if language != reader.language]
    return [paragraph(what, _("You need no password.")), small_print(*offers)]


def build_name_hint(reader: Player) -> Block | None:
    """Return the link to the settings if `reader` has a generated handle, such as `Player17`."""
    if reader.display_name or reader.username != f"Player{reader.pk}":
        return None
    return paragraph(_("You can choose your own name here: {url}").format(url=link("settings")))


def _build_guest_name_notice(reader: Player, game: Game) -> Block | None:
    seat = game.seat_of(reader)
    if seat is None or not reader.is_guest:
        return None
    sentence = _("If you accept, others see you as {name}, unless you choose another name on the site.")
    return paragraph(sentence.format(name=seat.invited_name or reader.display_name or generate_handle(reader)))


def _perhaps_for_another(reader: Player, game: Game) -> Block | None:
    """An address does not say which of its players was meant."""
    seat = game.seat_of(reader)
    others = [mate for mate in mates_of(reader) if not game.seat_of(mate)] if seat and seat.invited_address else []
    sentence = _("It came to your shared address. If it is meant for {names}, decline, and ask for one by that name.")
    return paragraph(sentence.format(names=" / ".join(mate.username for mate in others))) if others else None


def _offer(language: str) -> str:
    with translation.override(language):
        # Translators: name your own language, and its command.
        return _("Rather in English? Reply “english”.")


def _terms(scene: Scene) -> Block | None:
    seen = scene.seen
    others = ", ".join(seat.label for seat in seen.seats if seat != seen.own_seat)
    return bullets(
        story.rules_title(seen.rules),
        [
            _("Against {names}").format(names=others),
            story.time_control(scene.game),
            *option_terms(seen.rules, with_defaults=False),
            _("Anyone can watch") if seen.is_public else _("Only the players can see it"),
        ],
    )
