"""Games, seats, moves and events.

The deal, the moves and the events are the truth, with the recorded times and what the clocks have used. Every other
column about play is a cache, which `games.actions.rebuild` restores from them.
"""

from datetime import timedelta
from functools import cached_property
from operator import attrgetter
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import outcome, snapshot
from games.engine.position import Position, Rules
from games.engine.record import Record
from games.engine.rule_sets import rules_named
from games.engine.shuffle import seed_hash
from games.lib.titles import title_of
from games.players.models import LONGEST_DISPLAY_NAME, Player


def _due_index(column: str) -> models.Index:
    """Holds only the games that wait for something, so that the sweep's cost does not grow with the archive."""
    return models.Index(fields=[column], condition=models.Q(**{f"{column}__isnull": False}), name=f"game_{column}")


class Game(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    rules_name = models.CharField(max_length=16)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    allowance = models.DurationField(help_text="For each move, before the bank is touched.")
    bank = models.DurationField(help_text="What each seat starts with.")
    extra_move = models.DurationField(null=True, help_text="The least time for a move beyond a seat's usual number.")
    closes_at = models.DateTimeField(null=True, help_text="In place of a clock: the end of its tournament's last day.")
    host = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    is_public = models.BooleanField(default=True)
    is_solo = models.BooleanField(default=False, db_default=False, help_text="It has one seat, and no clock.")
    is_sealed = models.BooleanField(default=False, help_text="Other tables still play this deal.")
    is_refereed = models.BooleanField(
        default=False, help_text="An organiser can stop its clocks, and its players can neither give time nor forgive."
    )
    # Only shown to people. No rule depends on it.
    occasion = models.JSONField(null=True, help_text="The name, path and round of the tournament that it is part of.")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    seed = models.CharField(max_length=64)
    deal = models.JSONField()

    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    snapshot = models.JSONField(null=True)
    turn = models.PositiveIntegerField(default=1)
    to_move = models.PositiveSmallIntegerField(null=True)
    turn_started_at = models.DateTimeField(null=True)
    seen_at = models.DateTimeField(null=True, help_text="When the mover first saw this turn on a page or by the API.")
    weekend_zone = models.CharField(max_length=64, blank=True, help_text="The mover's, fixed as the turn begins.")
    reminders_sent = models.PositiveSmallIntegerField(default=0)

    expires_at = models.DateTimeField(null=True)
    remind_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)
    bot_due_at = models.DateTimeField(null=True)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            *map(_due_index, ("expires_at", "remind_at", "deadline", "bot_due_at")),
            models.Index(fields=["status", "-ended_at", "-id"], name="game_archive"),
        ]

    def __str__(self) -> str:
        return f"game {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    @cached_property
    def rules(self) -> Rules:
        return rules_named(self.rules_name, self.options, self.rules_version)

    @cached_property
    def position(self) -> Position:
        """With every hidden card. Whatever is shown to someone goes through `games.visibility`."""
        assert self.snapshot is not None, "A game has a position once it has started."
        return snapshot.thaw(self.rules, self.snapshot)

    @cached_property
    def ordered_seats(self) -> list[Seat]:
        """For a list of games, prefetch `seats__player`."""
        if self._has_prefetched("seats"):
            return list(self.seats.all())
        # Every move reads this, and Django takes longer to word an ordering over so many columns than we to sort.
        return sorted(self.seats.select_related("player").order_by(), key=attrgetter("number"))

    @property
    def worded_occasion(self) -> dict[str, Any] | None:
        """With its name in the reader's language."""
        return {**self.occasion, "name": title_of(self.occasion["name"])} if self.occasion else None

    @property
    def mover(self) -> Seat | None:
        return None if self.to_move is None else self.ordered_seats[self.to_move]

    @property
    def people(self) -> list[Player]:
        """Everyone at the table who can get mail."""
        return [seat.player for seat in self.ordered_seats if seat.player and not seat.player.is_bot]

    @property
    def moves_left(self) -> int:
        """If it has the usual number. One that runs has at least one."""
        return max(self.rules.usual_moves(len(self.ordered_seats)) - self.turn, 0) + 1

    @property
    def is_revealed(self) -> bool:
        return self.status == self.Status.FINISHED and not self.is_sealed

    def seat_of(self, player: Player | None) -> Seat | None:
        return next((seat for seat in self.ordered_seats if player and seat.player_id == player.pk), None)

    def is_turn_of(self, player: Player) -> bool:
        return self.mover is not None and self.mover.player_id == player.pk and not self.mover.has_left

    def typed_for(self, friend: Player) -> Player | None:
        """The player to move, if this is the friend who types in their moves."""
        seat = self.mover
        return seat.player if seat and seat.friend_id == friend.pk and not seat.has_left else None

    def set_position(self, position: Position) -> None:
        self.__dict__["position"] = position
        self.snapshot, self.turn, self.to_move = snapshot.freeze(position), position.turn, position.to_move

    def record(self) -> Record:
        """With every hidden card, like `position`."""
        names = tuple(seat.name for seat in self.ordered_seats)
        deal = self.rules.read_deal(self.deal, len(names))
        rows = self.moves.all()
        moves, tops = tuple(row.text for row in rows), tuple(row.top for row in rows if row.top)
        return Record(self.rules, names, deal, moves, self.recorded_events(), self.seed, seed_hash(self.seed), tops)

    def recorded_events(self) -> tuple[outcome.Event, ...]:
        rows = self.events.all() if self._has_prefetched("events") else events_after(self.pk, 0)
        return tuple(
            outcome.Event(outcome.EventKind(row.kind), row.seat, row.before_move, tuple(row.places)) for row in rows
        )

    def _has_prefetched(self, relation: str) -> bool:
        return relation in getattr(self, "_prefetched_objects_cache", {})


NO_ADDRESS = "removed@address.invalid"
"""Replaces an erased `invited_address`. An empty one would show the seat's player, and so whose address it was."""
HAS_INVITED_ADDRESS = ~models.Q(invited_address="") & ~models.Q(invited_address=NO_ADDRESS)


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(help_text="Counts from 0.")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats", help_text="None while open.")
    friend = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="+", help_text="Types in the moves of a player with no address."
    )
    invited_address = models.EmailField(blank=True, help_text="Until an invitation by address is accepted.")
    invited_name = models.CharField(max_length=LONGEST_DISPLAY_NAME, blank=True, default="", db_default="")
    was_open = models.BooleanField(default=False)
    has_accepted = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)
    has_shown = models.BooleanField(default=True, help_text="In a tournament: by a move, or by saying “ready”.")
    first_move_within = models.DurationField(null=True, help_text="In a tournament, until the seat has moved.")
    bank = models.DurationField(default=timedelta)
    reserve = models.DurationField(null=True, help_text="In a tournament: what is left for the player's own pauses.")
    unreached = models.DurationField(default=timedelta, help_text="Credited in earlier turns, while mail was refused.")
    is_out_of_reach = models.BooleanField(default=False, help_text="That credit is used up, and this was reported.")
    moved_on_page_at = models.DateTimeField(null=True, help_text="If the seat's last move was made on the game's page.")
    planned_move = models.CharField(max_length=60, blank=True, help_text="For the next turn. Only its player sees it.")
    planned_points = models.PositiveSmallIntegerField(default=0, help_text="What it scored when it was planned.")
    planned_round = models.PositiveSmallIntegerField(default=0, help_text="Counts from 0.")
    total = models.PositiveIntegerField(null=True, help_text="Once the game is over.")
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["game_id", "number"]
        indexes = [models.Index(fields=["game"], condition=HAS_INVITED_ADDRESS, name="seat_invited")]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_per_number"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_per_player"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number} of game {self.game_id}"

    @property
    def name(self) -> str:
        """Empty for an open seat, and for an invited address: typing one must not tell whose it is."""
        return self.player.username if self.player and not self.invited_address else ""

    @property
    def is_automatic(self) -> bool:
        return self.has_left or bool(self.player and self.player.is_bot)


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    turn = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=60, help_text="In canonical form.")
    received_at = models.DateTimeField()
    typed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", help_text="The seat's friend.")

    sums = models.JSONField(default=list)
    points = models.PositiveSmallIntegerField()
    total = models.PositiveIntegerField()
    has_super_bonus = models.BooleanField(default=False)
    asides = models.JSONField(default=list, help_text="What happened by itself afterwards, as [kind, seat] pairs.")
    top = models.CharField(max_length=60, blank=True, default="", db_default="", help_text="In a solo: laid instead.")
    top_points = models.PositiveSmallIntegerField(default=0, db_default=0, help_text="On a sheet of top moves.")
    position_key = models.CharField(max_length=32, blank=True, default="", db_default="")
    """In a solo: see `games.top_moves`."""

    class Meta:
        ordering = ["game_id", "turn"]
        indexes = [models.Index(fields=["position_key"], condition=models.Q(position_key__gt=""), name="move_position")]
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_move_per_turn")]

    def __str__(self) -> str:
        return self.text

    @property
    def placed(self) -> str:
        """What went on the table."""
        return self.top or self.text


class Event(models.Model):
    """Something other than a move that decides a game: see `games.engine.outcome.EventKind`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=16)
    seat = models.PositiveSmallIntegerField(null=True)
    before_move = models.PositiveIntegerField()
    places = models.JSONField(default=list)
    at = models.DateTimeField()
    is_imposed = models.BooleanField(default=False, db_default=False)
    """A disqualification. The rules and the record take it for a resignation, but no sentence may call it one."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.kind


class Pause(models.Model):
    """A time in which a game's clocks stand still. Moves can be made all the same."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="pauses")
    start = models.DateTimeField()
    end = models.DateTimeField()

    def __str__(self) -> str:
        return f"pause until {self.end}"


def games_numbered(game_id: int) -> list[Game]:
    """One or none."""
    return list(Game.objects.filter(pk=game_id))


def events_after(game_id: int, turn: int) -> list[Event]:
    return list(Event.objects.filter(game=game_id, before_move__gt=turn))
