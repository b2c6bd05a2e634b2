"""A club, its people and seasons, its games and evenings, and what each seat got out of them."""

import secrets
from datetime import datetime, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.models.codes import LENGTH, new_code
from games.models.imports import Batch
from games.models.names import shown_name
from games.models.players import FACES, Player
from games.models.rules import ChosenRules
from games.models.tables import Game

MAX_TITLE_LENGTH = 40
MAX_CALL_URL_LENGTH = 500
EVENING_ENDS_AFTER = timedelta(hours=12)  # From its last draw, if no keeper ends it.
_ROLL_CALL_ENDS_AFTER = timedelta(hours=3)  # With no draw. Meanwhile Play opens no table.
_CODE_LASTS = timedelta(days=1)  # From an evening's last draw.
_FIGURES = ("won", "podium", "share", "points", "rounds", "worst_round")


M = TypeVar("M", bound=models.Model)


def new_token() -> str:
    return secrets.token_hex(10)


class Shown(models.Manager[M]):
    """Leaves out the rows of an import that is being saved or undone, so that every reader has all of it or none."""

    def get_queryset(self) -> models.QuerySet[M]:
        # By way of the model that is one step from the pad, so that the database begins at the few unseen batches.
        field, path = self.model.IMPORTED_BY  # type: ignore[attr-defined]
        owner = self.model if field == "pk" else self.model._meta.get_field(field).related_model
        unseen = owner._base_manager.filter(**{f"{path}__in": Batch.objects.unseen()})  # type: ignore[union-attr]
        return super().get_queryset().exclude(**{f"{field}__in": unseen})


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
    rules_changed_at = models.DateTimeField(null=True)  # A rematch of an earlier game takes the new ones.
    night_changes = models.PositiveIntegerField(default=0)  # A calendar takes the entry with the highest.
    call_url = models.CharField(max_length=MAX_CALL_URL_LENGTH, blank=True, default="")  # Its video call.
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
    # Seasons that had closed by then do not count what they played at the club's tables before they joined.
    missed_until = models.DateTimeField(null=True)
    batch = models.ForeignKey(Batch, models.CASCADE, null=True, related_name="+")  # Of a name, while that is unseen.

    token = models.CharField(max_length=20, blank=True, default="", db_index=True)  # In an invitation by name.

    has_namesake = False  # Set by whatever lists several members.

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        """Inside their own club, nobody is marked as a guest unless that tells them apart."""
        return str(self.player or self.written_name) if self.has_namesake else self.name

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
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def is_invited(self) -> bool:
        return self.status == self.Status.INVITED

    @property
    def could_keep(self) -> bool:
        return self.is_active and self.person.has_own_device and not self.person.is_child

    @property
    def hue(self) -> int:
        return self.pk % 8


class Season(_Ranked):
    """Its way of ranking is the club's until it closes, so that a later change unseats no champion."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_TITLE_LENGTH)
    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)
    # Its rows as they were, where its placings may no longer give them: after an upgrade, or joining two players.
    kept_table = models.JSONField(null=True)

    class Meta:
        ordering = ["-opened_at", "-pk"]
        constraints = [
            models.UniqueConstraint(fields=["club"], condition=models.Q(closed_at=None), name="one_open_season")
        ]

    def __str__(self) -> str:
        return self.name

    def closed_over(self, moment: datetime) -> bool:
        return bool(self.closed_at and self.opened_at <= moment < self.closed_at)


class Amendment(models.Model):
    """A change to a closed season, or the deletion of a finished game, which every member can see."""

    class Kind(models.TextChoices):
        ADDED = "added", _("Games added")
        CORRECTED = "corrected", _("A game corrected")
        DELETED = "deleted", _("Games deleted")
        LEFT_OUT = "left_out", _("A game left out")
        PUT_BACK = "put_back", _("A game put back")
        LINKED = "linked", _("Names linked or parted")
        VOIDED = "voided", _("A game voided by a moderator")
        RESTORED = "restored", _("A game restored by a moderator")
        REOPENED = "reopened", _("The season opened again")

    club = models.ForeignKey(Club, models.CASCADE, related_name="amendments")
    kind = models.CharField(max_length=10, choices=Kind)
    by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField()  # Of the latest game that it touched.
    games = models.PositiveIntegerField(default=1)
    path = models.CharField(max_length=40, blank=True)


class EveningQuerySet(models.QuerySet["Evening"]):
    def under_way(self) -> "EveningQuerySet":
        now = timezone.now()
        is_fresh = models.Q(draws__gt=0) | models.Q(drawn_at__gt=now - _ROLL_CALL_ENDS_AFTER)
        return self.filter(is_fresh, is_ended=False, drawn_at__gt=now - EVENING_ENDS_AFTER)


class Evening(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="evenings")
    code = models.CharField(max_length=LENGTH, unique=True, default=new_code, editable=False)  # For a television.
    is_real = models.BooleanField(default=False)  # With real tiles, and a pad at each table.
    here = models.ManyToManyField(Member, related_name="+")
    table_size = models.PositiveSmallIntegerField()
    draws = models.PositiveSmallIntegerField(default=0)
    began_at = models.DateTimeField(default=timezone.now)
    drawn_at = models.DateTimeField(default=timezone.now)
    is_ended = models.BooleanField(default=False)

    objects = EveningQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("club_evening", args=[self.club.code, self.pk])

    @property
    def is_under_way(self) -> bool:
        lasts = EVENING_ENDS_AFTER if self.draws else _ROLL_CALL_ENDS_AFTER
        return not self.is_ended and self.drawn_at > timezone.now() - lasts

    @property
    def is_in_full_swing(self) -> bool:
        """With real tiles, people may well go home and leave it running."""
        return self.is_under_way and self.drawn_at > timezone.now() - _ROLL_CALL_ENDS_AFTER

    @property
    def is_on_show(self) -> bool:
        """Whether its code still works."""
        return self.drawn_at > timezone.now() - _CODE_LASTS

    @property
    def scorers_key(self) -> str:
        """With its code, this lets anyone keep score at one of its tables."""
        return salted_hmac("an evening's scorers", self.code, algorithm="sha256").hexdigest()[:16]

    @property
    def scorers_path(self) -> str:
        return reverse("evening_scorers", args=[self.code, self.scorers_key])


class ClubGame(models.Model):
    """Apart from the game, so that nothing at a table can name the club."""

    class Flaw(models.TextChoices):
        """Why the site itself does not count a game."""

        VOID = "void", _("Voided")
        HINTS = "hints", _("With hints")
        UNFINISHED = "unfinished", _("Not finished")

    club = models.ForeignKey(Club, models.CASCADE, related_name="games", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="club_games")
    is_real = models.BooleanField(default=False)  # Played with real tiles, so it has a path and no game.
    path = models.CharField(max_length=40, blank=True)
    evening = models.ForeignKey(Evening, models.CASCADE, null=True, related_name="games")
    draw = models.PositiveSmallIntegerField(null=True)  # Which of the evening's games it is, from 1.
    table_number = models.PositiveSmallIntegerField(null=True)  # Within that draw.
    left_out_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)

    # Copied from the game as it ends.
    ended_at = models.DateTimeField(null=True)
    day = models.DateField(null=True)  # Where it was played, which no reader's zone and no later setting moves.
    ended_early = models.BooleanField(default=False)
    flaw = models.CharField(max_length=10, choices=Flaw, blank=True)

    IMPORTED_BY = ("pk", "pad__batch")
    objects = Shown["ClubGame"]()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "game"], name="once_in_a_club")]
        indexes = [models.Index(fields=["club", "ended_at"])]

    def get_absolute_url(self) -> str:
        return self.game.get_absolute_url() if self.game else self.path

    @property
    def counts(self) -> bool:
        return not (self.flaw or self.left_out_by_id)


class Placing(models.Model):
    """One seat of a club's game, whoever had it. It can be rebuilt, and every figure is a sum over these."""

    class Mark(models.TextChoices):
        LEFT = "left", _("Left")
        STOOD_IN = "stood_in", _("Played by a stand-in")
        LATE = "late", _("Came late")
        BOT = "bot", _("Bot")

    entry = models.ForeignKey(ClubGame, models.CASCADE, related_name="placings")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="placings", db_index=False)
    name = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)  # Where there is no player.
    mark = models.CharField(max_length=8, choices=Mark, blank=True)
    place = models.PositiveSmallIntegerField(null=True)
    total = models.PositiveIntegerField()
    scores = models.JSONField()  # By opening double, with None for those that opened no round.

    club = models.ForeignKey(Club, models.CASCADE, related_name="placings", db_index=False)
    ended_at = models.DateTimeField()
    day = models.DateField(null=True)
    is_real = models.BooleanField()
    counts = models.BooleanField()
    won = models.PositiveSmallIntegerField()  # 0 or 1, as is the next, so that they add up on any database.
    podium = models.PositiveSmallIntegerField()
    share = models.FloatField(null=True)  # Of its opponents, those that it beat, with a tie as half.
    points = models.PositiveIntegerField()  # These two are 0 unless it can go into an average.
    rounds = models.PositiveSmallIntegerField()
    worst_round = models.PositiveIntegerField()

    IMPORTED_BY = ("entry", "pad__batch")
    objects = Shown["Placing"]()

    class Meta:
        indexes = [
            # It holds all that the standings and records read, so that they never visit the table itself.
            models.Index(
                fields=["member", "ended_at", "entry", "counts", "is_real", "mark", "day", *_FIGURES],
                name="placings_figures",
            ),
            models.Index(fields=["club", "ended_at"]),
        ]

    def __str__(self) -> str:
        return str(self.player or (self.name if self.is_real else shown_name(self.name)))
