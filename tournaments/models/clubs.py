"""Clubs and their members."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.players.models import Player
from games.players.zones import zone_choices

LONGEST_NAME = 80
LONGEST_DESCRIPTION = 2000
LONGEST_DETAIL = 200


class Club(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    slug = models.SlugField(max_length=60, unique=True)
    is_open = models.BooleanField(default=True, help_text="Anyone may join. Otherwise only those who are invited.")
    is_members_only = models.BooleanField(default=False, help_text="Nobody else sees it, its events or their games.")
    is_hidden = models.BooleanField(default=False, help_text="By staff: members only, whatever its organisers choose.")
    is_closed = models.BooleanField(default=False, help_text="By staff: it takes no members and holds no events.")
    is_approved = models.BooleanField(default=False, help_text="By staff: the results that it types in are rated.")
    description = models.TextField(blank=True, default="")
    place = models.CharField(max_length=LONGEST_DETAIL, blank=True, default="", help_text="Where it meets.")
    dates = models.CharField(max_length=LONGEST_DETAIL, blank=True, default="", help_text="When it meets.")
    contact = models.CharField(max_length=LONGEST_DETAIL, blank=True, default="")
    time_zone = models.CharField(max_length=64, choices=zone_choices, default="UTC", help_text="For last days.")
    fewest_games = models.PositiveSmallIntegerField(default=5, help_text="For a rank in its table for a year.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def is_public(self) -> bool:
        return not (self.is_members_only or self.is_hidden or self.is_closed)

    @property
    def is_open_to_all(self) -> bool:
        return self.is_open and self.is_public

    def requires_invitation(self, player: Player | None) -> bool:
        """False for `player` None: a visitor may have a role once logged in."""
        return player is not None and not self.is_open_to_all and self.role_of(player) is None

    def accepts_join_requests(self) -> bool:
        return self.is_public and not self.is_open and self.players(Membership.Role.ORGANISER).exists()

    def get_pending_requests(self) -> models.QuerySet[JoinRequest]:
        return self.join_requests.filter(player__is_active=True).select_related("player").order_by("pk")

    def role_of(self, player: Player | None) -> str | None:
        return self.memberships.filter(player=player).values_list("role", flat=True).first() if player else None

    def is_run_by(self, player: Player | None) -> bool:
        return self.role_of(player) == Membership.Role.ORGANISER

    def players(self, *roles: Membership.Role) -> models.QuerySet[Player]:
        return Player.objects.filter(memberships__club=self, memberships__role__in=roles, is_active=True)


class Membership(models.Model):
    class Role(models.TextChoices):
        INVITED = "invited"
        DECLINED = "declined"
        BANNED = "banned"
        MEMBER = "member"
        ORGANISER = "organiser"

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=9, choices=Role)
    invited_name = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="As on the roster.")
    invited_address = models.EmailField(blank=True, help_text="As on the roster: the only one that organisers see.")
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_per_club")]
        indexes = [models.Index(fields=["since"], condition=models.Q(role="invited"), name="membership_invited")]

    def __str__(self) -> str:
        return f"{self.role} of club {self.club_id}"


class JoinRequest(models.Model):
    """A pending request for membership. The row is deleted when it is answered."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="join_requests")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_join_request_per_club")]

    def __str__(self) -> str:
        return f"request of player {self.player_id} to join club {self.club_id}"


MEMBERS = (Membership.Role.MEMBER, Membership.Role.ORGANISER)
