"""A club's games and evenings, and what each seat got out of them."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.clubs._models.clubs import MAX_TITLE_LENGTH, Club, Member
from games.models import Game, Player
from games.models.bot_names import shown_name

EVENING_ENDS_AFTER = timedelta(hours=12)  # From its last draw, if no keeper ends it.
_FIGURES = ("won", "podium", "share", "points", "rounds", "worst_round")


class EveningQuerySet(models.QuerySet["Evening"]):
    def under_way(self) -> "EveningQuerySet":
        return self.filter(is_ended=False, drawn_at__gt=timezone.now() - EVENING_ENDS_AFTER)


class Evening(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="evenings")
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
        return not self.is_ended and self.drawn_at > timezone.now() - EVENING_ENDS_AFTER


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
    left_out_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)

    # Copied from the game as it ends.
    ended_at = models.DateTimeField(null=True)
    ended_early = models.BooleanField(default=False)
    flaw = models.CharField(max_length=10, choices=Flaw, blank=True)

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
    is_real = models.BooleanField()
    counts = models.BooleanField()
    won = models.PositiveSmallIntegerField()  # 0 or 1, as is the next, so that they add up on any database.
    podium = models.PositiveSmallIntegerField()
    share = models.FloatField(null=True)  # Of its opponents, those that it beat, with a tie as half.
    points = models.PositiveIntegerField()  # These two are 0 unless it can go into an average.
    rounds = models.PositiveSmallIntegerField()
    worst_round = models.PositiveIntegerField()

    class Meta:
        indexes = [
            # It holds all that the standings and records read, so that they never visit the table itself.
            models.Index(
                fields=["member", "ended_at", "entry", "counts", "is_real", "mark", *_FIGURES], name="placings_figures"
            ),
            models.Index(fields=["club", "ended_at"]),
        ]

    def __str__(self) -> str:
        return str(self.player or (self.name if self.is_real else shown_name(self.name)))
