"""Every column that points at a player, and what export and deletion do with its rows."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from games.players.models import Player


@dataclass(frozen=True)
class Holding:
    relation: str
    """`app.Model.field`, where the field leads to the player."""
    section: str = ""
    """Of the export. Without one, a comment says why."""
    columns: str = ""
    """Those that are exported, with spaces between. A new column stays out until it is named here."""
    is_kept: bool = False
    """Whether the rows outlive the account, as part of other people's games and results."""

    def rows(self, player: Player) -> QuerySet[Any]:
        app, model, field = self.relation.split(".")
        rows: QuerySet[Any] = apps.get_model(app, model)._base_manager.filter(**{field: player})
        return rows.order_by("pk")


_TALLY = "games won drawn lost"

OF_GAMES = [
    Holding("account.EmailAddress.user", "addresses", "email verified primary"),
    Holding("players.Player_groups.player", "groups", "group__name"),
    Holding("players.Player_user_permissions.player", "permissions", "permission__codename"),
    Holding("players.Vacation.player", "vacations", "start end"),
    Holding("players.ApiToken.player", "api_tokens", "name created_at"),
    Holding("notes.Note.player", "notes", "game text"),
    Holding("reviews.Puzzle.player", "puzzles", "game number points best_points state closed_at hints found_move"),
    Holding("reviews.Share.player", "points_taken", "game ended_at points best_points"),
    Holding("chat.Mute.reader", "mutes", "speaker__username"),
    Holding("chat.Report.reporter", "reports", "game seat reported_at is_settled"),
    Holding("restores.VoidOffer.player", "void_offers", "rewind__game turn"),
    Holding("archive.ImportedGame.uploader", "imports", "id played_on created_at written places totals"),
    # The text of a mail, sent or received, holds a reply address, which is a secret.
    Holding("inbox.Incoming.answers__player", "mail_received", "received_at answers__game_id outcome"),
    Holding("outbox.Mail.player", "mail_sent", "notice address game_id turn state queued_at sent_at"),
    Holding("ratings.Rating.player", "ratings", f"rules_name value rated_games {_TALLY} lost_on_time", is_kept=True),
    Holding("ratings.Result.player", "results", "game rules_name ended_at place is_rated mean deviation", is_kept=True),
    Holding("ratings.Rivalry.player", "opponents", f"opponent__username {_TALLY}", is_kept=True),
    # The export's games come through `games.visibility`.
    Holding("games.Seat.player", is_kept=True),
    Holding("games.Game.host", is_kept=True),
    Holding("games.Seat.friend", "seats_as_friend", "game number", is_kept=True),
    Holding("games.Move.typed_by", "moves_typed_in", "game turn received_at", is_kept=True),
    # These only repeat the games.
    Holding("ratings.Appearance.player", is_kept=True),
    Holding("ratings.Rivalry.opponent", is_kept=True),
    # These are other people's: what they said, and whom they muted.
    Holding("chat.Copy.reader"),
    Holding("chat.Mute.speaker"),
]

if apps.is_installed("django.contrib.admin"):
    OF_GAMES.append(Holding("admin.LogEntry.user", "staff_actions", "action_time action_flag", is_kept=True))
