"""The mails that ask before something is done. Only a reply to the question itself is a yes."""

from datetime import date, timedelta

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine.drawing import picture
from games.engine.notation import read_move
from games.notices import parts
from games.notices.pictures import layout_block
from games.notices.scene import letter_about, scene_of
from games.notices.scores import facts_of_score
from games.outbox.letters import Block, Letter, bullets, button, heading, link, paragraph, small_print, to_type, warning
from games.outbox.models import Mail
from games.outbox.notices import Role, notice
from games.players.zones import how_long

RESIGNING_LIFE = timedelta(hours=24)
NEW_ADDRESS_LIFE = timedelta(days=7)
COMMAND_QUESTION_LIFE = timedelta(days=7)

# By a command's name, and with its argument where that changes the sense.
_COMMAND_QUESTIONS = {
    "accept": gettext_noop("Did you mean to accept?"),
    "bye": gettext_noop("Did you mean to sit out round {number}?"),
    "challenge": gettext_noop("Did you mean to challenge {name}?"),
    "decline": gettext_noop("Did you mean to decline?"),
    "digest off": gettext_noop("Did you mean to get a mail for each turn?"),
    "digest on": gettext_noop("Did you mean to get one digest a day?"),
    "enter": gettext_noop("Did you mean to enter the tournament?"),
    "forgive": gettext_noop("Did you mean to forgive the timeout?"),
    "give": gettext_noop("Did you mean to give your opponent {number} h more?"),
    "lineup": gettext_noop("Did you mean to name these players for your club: {name}?"),
    "lineup ": gettext_noop("Did you mean to name your club's players?"),
    "link off": gettext_noop("Did you mean to switch links off?"),
    "link on": gettext_noop("Did you mean to switch links on?"),
    "login": gettext_noop("Did you mean to ask for a login link?"),
    "new game": gettext_noop("Did you mean to start a new game?"),
    "new game short": gettext_noop("Did you mean to start a short game?"),
    "plan off": gettext_noop("Did you mean to drop your plan?"),
    "ready": gettext_noop("Did you mean to say that you are at the table?"),
    "receipts off": gettext_noop("Did you mean to turn receipts off?"),
    "receipts on": gettext_noop("Did you mean to turn receipts on?"),
    "rematch": gettext_noop("Did you mean to ask for a rematch?"),
    "short challenge": gettext_noop("Did you mean to challenge {name} to a short game?"),
    "solo": gettext_noop("Did you mean to start a solo?"),
    "solution": gettext_noop("Did you mean to ask for a puzzle's solution?"),
    "vacation": gettext_noop("Did you mean to start a vacation of {number} days?"),
    "vacation ": gettext_noop("Did you mean to start a vacation?"),
    "vacation 1": gettext_noop("Did you mean to take one day of vacation?"),
    "vacation off": gettext_noop("Did you mean to end your vacation?"),
    "void": gettext_noop("Did you mean to call the game off?"),
    "withdraw": gettext_noop("Did you mean to withdraw from the tournament?"),
}


def _why_again(mail: Mail) -> Block | None:
    if not mail.facts.get("is_repeated"):
        return None
    return warning(_("We were not sure of your answer, so we ask again. Write just “yes” or “no”, and nothing else."))


@notice("move_question", role=Role.ANSWER)
def move_question(mail: Mail) -> Letter | None:
    scene = scene_of(mail)
    if not scene.is_at_own_turn(mail.turn):
        return None
    seen, move = scene.seen, read_move(mail.facts["guess"])
    facts = facts_of_score(seen.rules, move, seen.score(move))
    drawn = picture(seen.rules, (*seen.layout, *seen.rules.split(move)), {cell for cell, _number in move})
    verdict = _("Nothing has been played yet. This move would bring {earnings}. Your total would be {total}.")
    return scene.letter(
        "question",
        [
            heading(_("Did you mean {move}?").format(move=facts["move"])),
            _why_again(mail),
            paragraph(verdict.format(**facts)),
            to_type(_("To play it, reply with"), _("yes")),
            layout_block(drawn, _("How it would lie"), ""),
            bullets(_("Lines"), facts["lines"]),
            paragraph(_("If you meant another move, reply with that instead.")),
            parts.hand(seen.hand) if seen.hand else None,
            parts.deadline(scene),
            parts.game_link(scene),
        ],
    )


@notice("command_question", role=Role.ANSWER)
def command_question(mail: Mail) -> Letter:
    name, argument = mail.facts["command"], mail.facts["argument"]
    why = _("That stood among other words in your mail, so nothing has been changed yet.")
    if name == "vacation" and ".." in argument:
        first, last = (date_format(date.fromisoformat(day), _("j M Y")) for day in argument.split(".."))
        question = _("Did you mean a vacation from {first} to {last}, both included?").format(first=first, last=last)
        why = _("We were not sure of that, so nothing has been changed yet.")
    elif known := _COMMAND_QUESTIONS.get(f"{name} {argument}") or _COMMAND_QUESTIONS.get(name):
        question = _(known).format(number=argument, name=argument)
    else:
        question = _("Did you mean “{command}”?").format(command=f"{name} {argument}".strip())
    otherwise = _("If not, do nothing. This question ends in {time}.")
    blocks = [
        heading(question),
        _why_again(mail) or paragraph(why),
        to_type(_("If you meant it, reply with"), _("yes")),
        small_print(otherwise.format(time=how_long(COMMAND_QUESTION_LIFE))),
    ]
    return letter_about(mail, "question", _("Zatre: about your mail"), blocks)


@notice("resign_question", role=Role.ANSWER)
def resign_question(mail: Mail) -> Letter | None:
    scene = scene_of(mail)
    if scene.seen.view is None:
        return None
    title = _("Resign this game?")
    cost = _("You will rank below everyone who stays, whatever the score. This cannot be undone.")
    otherwise = _("To play on, do nothing: your clock keeps running. This question ends in {time}, or when you move.")
    if scene.game.is_solo:
        title, cost = _("End this solo?"), _("It keeps its score, and cannot be taken up again.")
        otherwise = _("If not, do nothing. This question ends in {time}.")
    return scene.letter(
        "question",
        [
            heading(title),
            warning(cost),
            to_type(_("To resign, reply to this mail with"), _("confirm")),
            small_print(otherwise.format(time=how_long(RESIGNING_LIFE))),
        ],
    )


@notice("stranger", role=Role.ANSWER)
def stranger(mail: Mail) -> Letter:
    """Tells the player of a reply from an address that is not theirs. Its own token is new to that sender."""
    assert mail.player is not None
    address = mail.facts["stranger"]
    if address:
        cause = _("A reply came from {address}, which is not one of your addresses.").format(address=address)
    else:
        cause = _("A reply came with no sender that could be read.")
    again = _("If it was yours, send it again from {address}.").format(address=mail.player.mail_address)
    blocks: list[Block | None] = [heading(_("Nothing was played or changed")), warning(cause), paragraph(again)]
    if address and not mail.player.is_guest:
        blocks += [
            paragraph(_("You can also add the other address. It then gets a mail with a link that proves it yours.")),
            to_type(_("To add it, reply to this mail with"), _("confirm")),
            button(_("Or add it on the site"), link("account_email")),
        ]
    blocks.append(small_print(_("If it was not yours, do nothing. Whoever sent it gets no answer.")))
    return letter_about(mail, "refused", _("Zatre: about your mail"), blocks)
