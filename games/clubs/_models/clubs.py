"""A club, its people and its seasons."""

import secrets
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import LogEntry, Player
from games.models._chosen_rules import ChosenRules
from games.models.codes import LENGTH, new_code
from games.models.preferences import FACES

MAX_TITLE_LENGTH = 40


def new_token() -> str:
    return secrets.token_hex(10)


class Ranking(models.TextChoices):
    SHARE = "share", _("Opponents beaten")
    WIN_RATE = "win_rate", _("Win rate")
    WINS = "wins", _("Wins")
    POINTS = "points", _("Points a round")


class _Ranked(models.Model):
    ranking = models.CharField(max_length=10, choices=Ranking, default=Ranking.SHARE)
    min_games = models.PositiveSmallIntegerField(default=3)

    class Meta:
        abstract = True


class Club(_Ranked, ChosenRules):
    code = models.CharField(max_length=LENGTH, unique=True, default=new_code, editable=False)
    token = models.CharField(max_length=20, unique=True, default=new_token, editable=False)  # In the invitation.
    name = models.CharField(_("name"), max_length=MAX_TITLE_LENGTH)
    name_key = models.TextField(editable=False)  # For moderators' searches.
    face = models.CharField(max_length=8, choices=FACES, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    clock_seconds = models.PositiveSmallIntegerField(default=0)
    is_rated = models.BooleanField(default=False)
    night_day = models.PositiveSmallIntegerField(null=True)  # 0 is Monday.
    night_time = models.TimeField(null=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    is_closed = models.BooleanField(_("closed"), default=False)  # By a moderator.

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def group(self) -> str:
        return f"club.{self.pk}"


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> "MemberQuerySet":
        return self.filter(status=Member.Status.ACTIVE)

    def current(self) -> "MemberQuerySet":
        """Those who take up a place and a name."""
        return self.filter(status__in=(Member.Status.ACTIVE, Member.Status.INVITED))

    def in_standings(self) -> "MemberQuerySet":
        """All who ever accepted, and those who are only a name."""
        return self.filter(joined_at__isnull=False, merged_into=None)


class Member(models.Model):
    class Status(models.TextChoices):
        INVITED = "invited"
        ACTIVE = "active"
        LEFT = "left"
        REMOVED = "removed"
        NAME = "name"  # Only a name on score sheets, with no player.

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="memberships")
    written_name = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    # Whose games these really are. The row stays, so that a keeper can undo it and an import knows the spelling.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="other_names")
    status = models.CharField(max_length=8, choices=Status)
    is_keeper = models.BooleanField(default=False)
    joined_at = models.DateTimeField(null=True)  # When they first accepted.

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        return str(self.player or self.written_name)

    @property
    def person(self) -> Player:
        """For one who is more than a name."""
        assert self.player
        return self.player

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.written_name

    @property
    def is_deleted(self) -> bool:
        return bool(self.player and self.player.is_deleted)

    @property
    def has_gone(self) -> bool:
        return self.status in (self.Status.LEFT, self.Status.REMOVED)

    @property
    def is_former(self) -> bool:
        """Removed, or once in the club and not now. Being asked back is not yet being back."""
        return self.status == self.Status.REMOVED or bool(self.player_id and self.joined_at and not self.is_active)

    @property
    def has_own_device(self) -> bool:
        """A guest of someone's device cannot sign in."""
        return bool(self.player and not (self.player.is_guest and self.player.carer_id))

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def is_invited(self) -> bool:
        return self.status == self.Status.INVITED

    @property
    def hue(self) -> int:
        return self.pk % 8


class Season(_Ranked):
    """Its way of ranking is the club's until it closes, so that a later change unseats no champion."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_TITLE_LENGTH)
    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-opened_at", "-pk"]
        constraints = [
            models.UniqueConstraint(fields=["club"], condition=models.Q(closed_at=None), name="one_open_season")
        ]

    def __str__(self) -> str:
        return self.name


class ClubRuling(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="rulings")
    entry = models.OneToOneField(LogEntry, models.CASCADE, related_name="club_ruling")
