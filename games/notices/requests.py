"""The mails that a player asks for with a command."""

from django.utils.translation import gettext as _

from games.models import Game
from games.notices import parts, story
from games.notices.scene import letter_about, scene_of
from games.notices.vocabulary import WORDS, words_for
from games.outbox.letters import Letter, bullets, heading, link, paragraph, small_print, to_type
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.social.chat.models import LONGEST_REMARK


@notice("shown", role=Role.ANSWER)
def shown(mail: Mail) -> Letter:
    scene = scene_of(mail)
    state = story.result(scene.game) if scene.seen.status == Game.Status.FINISHED else parts.whose_turn(scene)
    opening = [heading(_("The game as it stands")), paragraph(state) if state else None, parts.news(scene)]
    return scene.letter("answer", [*opening, *parts.position(scene, mail.turn or 0)])


@notice("tried", role=Role.ANSWER)
def tried(mail: Mail) -> Letter | None:
    scene = scene_of(mail)
    if not scene.is_at_own_turn(mail.turn):
        return None
    facts = mail.facts
    verdict = _("{move} would bring {earnings}. Your total would be {total}.").format(
        move=facts["move"], earnings=facts["earnings"], total=facts["total"]
    )
    return scene.letter(
        "answer",
        [
            heading(_("Tried, and not played")),
            paragraph(verdict),
            bullets(_("Lines"), facts["lines"]),
            to_type(_("To play it, reply with"), facts["move"]),
            *parts.position(scene),
        ],
    )


@notice("help", role=Role.ANSWER)
def command_list(mail: Mail) -> Letter:
    # A mail about no game in particular shows a move of each.
    kinds = [words_for(scene_of(mail).game.rules)] if mail.game_id else list(WORDS.values())
    moves = [_(words.example) for words in kinds]
    labels = [_("Play a move")] if mail.game_id else [_("Play a move ({game})").format(game=_(w.title)) for w in kinds]
    blocks = [
        heading(_("What you can do by mail")),
        paragraph(_("Reply with one of these on a line of its own. Only chat can come with something else.")),
        *map(to_type, labels, moves, strict=False),
        to_type(_("Score a move without playing it"), _("try {move}").format(move=moves[0])),
        to_type(_("Leave a move for your next turn"), _("plan {move}").format(move=moves[0])),
        to_type(_("See that plan"), _("plan")),
        to_type(_("Drop it"), _("plan off")),
        to_type(_("See the position"), _("show")),
        to_type(_("Chat, up to {limit} characters").format(limit=LONGEST_REMARK), _("say: Good luck!")),
        to_type(_("Give up, after one question"), _("resign")),
        to_type(_("Confirm a resignation or a new address"), _("confirm")),
        to_type(_("Say yes to what a mail asks"), _("yes")),
        to_type(_("Say no to that"), _("no")),
        to_type(_("Play the same people again"), _("rematch")),
        to_type(_("Call off a game that was set back to a backup"), _("void")),
        heading(_("All your games")),
        to_type(_("List them"), _("games")),
        to_type(_("Play from that list or a digest"), _("game 12: {move}").format(move=moves[0])),
        to_type(_("Say yes to an invitation"), _("accept")),
        to_type(_("Say no to it"), _("decline")),
        to_type(_("Let no link play without a login"), _("link off")),
        to_type(_("Get this list"), _("help")),
        heading(_("Start a game")),
        to_type(_("Challenge a player, by name or address"), _("challenge {name}").format(name="Ben")),
        to_type(_("Offer a short game"), _("challenge {name} to a short game").format(name="Ben")),
        to_type(_("Play against the computer"), _("challenge {name}").format(name="bot-easy")),
        to_type(_("Take an open seat, or post one"), _("new game")),
        to_type(_("Play alone, against the top moves"), _("solo")),
        to_type(_("The same at the board"), _("solo board")),
        heading(_("Your account")),
        to_type(_("See your rating"), _("rating")),
        to_type(_("See what you missed in a finished game"), _("review")),
        to_type(_("Find a better move in a finished game"), _("puzzle")),
        to_type(_("Get help with that puzzle"), _("hint")),
        to_type(_("See its best move"), _("solution")),
        to_type(_("Get one mail a day for all turns"), _("digest on")),
        to_type(_("Get a mail for every turn"), _("digest off")),
        to_type(_("Get a receipt for each move"), _("receipts on")),
        to_type(_("Get no receipts"), _("receipts off")),
        to_type(_("Get a link that logs you in"), _("login")),
        to_type(_("Agree to share your mailbox"), _("share")),
        heading(_("The clock")),
        to_type(_("Take days off"), _("vacation 7")),
        to_type(_("Come back early"), _("vacation off")),
        to_type(_("Give your opponent more hours"), _("give 24")),
        to_type(_("Forgive a timeout"), _("forgive")),
        heading(_("Tournaments and leagues")),
        to_type(_("List those that you can enter"), _("tournaments")),
        to_type(_("Enter one from that list"), _("enter {number}").format(number=1)),
        to_type(_("Take part"), _("enter")),
        to_type(_("Show that you are at the table"), _("ready")),
        to_type(_("See the ranking"), _("standings")),
        to_type(_("Sit a round out"), _("bye 3")),
        to_type(_("Leave the tournament"), _("withdraw")),
        to_type(_("Name your club's players for a match"), _("lineup: {names}").format(names="Ada, Ben")),
        heading(_("Language")),
        # Not translated: each is for a reader who cannot read the rest.
        to_type("In English", "english"),
        to_type("Auf Deutsch", "deutsch"),
        to_type("På norsk", "norsk"),
        small_print(_("The rules: {url}").format(url=link("rules"))),
    ]
    return letter_about(mail, "answer", _("Zatre: what you can do by mail"), blocks)
