"""A player's ratings, and the review of one of their games."""

from django.utils.translation import gettext as _

from games.history.ratings.models import Rating
from games.history.ratings.skill import PROVISIONAL_GAMES
from games.models import Game
from games.notices import story
from games.notices.recap import recap
from games.notices.scene import Scene, letter_about
from games.notices.vocabulary import WORDS
from games.outbox.letters import Block, Letter, bullets, button, heading, link, paragraph, small_print
from games.outbox.models import Mail
from games.outbox.notices import Role, notice


@notice("rating", role=Role.ANSWER)
def rating(mail: Mail) -> Letter:
    assert mail.player is not None
    ratings = Rating.objects.filter(player=mail.player, games__gt=0).order_by("-rated_games", "rules_name")
    blocks = [
        heading(_("Your rating")),
        None if any(each.rated_games for each in ratings) else paragraph(_("You have no rating yet.")),
        *(bullets(_(WORDS[each.rules_name].title), _standing(each)) for each in ratings),
        small_print(_("Public games against people are rated once they are over.")),
        button(_("Open your page"), link("player", mail.player.username)),
    ]
    return letter_about(mail, "answer", "Zatre: " + _("Your rating"), blocks)


def _standing(rating: Rating) -> list[str]:
    counts = {"won": rating.won, "drawn": rating.drawn, "lost": rating.lost}
    results = _("Won {won}, drawn {drawn}, lost {lost}").format(**counts)
    if not rating.rated_games:
        return [results]
    value = _("Rating {value}")
    if rating.is_provisional:
        value = _("Rating {value}, provisional after {games} of {needed} rated games")
    return [value.format(value=rating.value, games=rating.rated_games, needed=PROVISIONAL_GAMES), results]


@notice("review", role=Role.ANSWER)
def review(mail: Mail) -> Letter:
    assert mail.player is not None
    scene = Scene(Game.objects.get(pk=mail.facts["reviewed"]), mail.player)
    title = _("The review of game {id}").format(id=scene.game.pk)
    blocks = [heading(title), *_review(scene), button(_("Replay the game"), link("game", scene.game.pk))]
    return letter_about(mail, "answer", f"Zatre: {title}", blocks)


def _review(scene: Scene) -> list[Block | None]:
    if not scene.seen.is_revealed:
        return [paragraph(_("There is no review while this deal is still being played."))]
    return [paragraph(story.result(scene.game)), *recap(scene, with_answers=True)]
