"""A game as it is stored. The position is never saved: it is the deck with the moves replayed."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import Rules, Tile
from games.models.codes import LENGTH, new_code, spaced_code
from games.models.players import MAX_NAME_LENGTH, Player


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting for players")
    PLAYING = "playing", _("Playing")
    BETWEEN = "between", _("Between rounds")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Closed")


class Preset(models.TextChoices):
    CLASSIC = "classic", _("Classic")
    QUICK = "quick", _("Quick")
    DOUBLE_NINE = "double_nine", _("Double-nine")
    DOUBLE_TWELVE = "double_twelve", _("Double-twelve")
    CUSTOM = "custom", _("House rules")


OPEN = (Status.WAITING, Status.PLAYING, Status.BETWEEN)


class Game(models.Model):
    code = models.CharField(max_length=LENGTH, unique=True, default=new_code, editable=False)
    host = models.ForeignKey(Player, models.PROTECT, related_name="hosted_games")
    barred = models.ManyToManyField(Player, related_name="+", blank=True)
    is_public = models.BooleanField(default=False)
    capacity = models.PositiveSmallIntegerField()
    preset = models.CharField(max_length=16, choices=Preset)
    rule_values = models.JSONField()  # Every value, so that a change to a preset never rewrites history.

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    version = models.PositiveIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(null=True)  # A copy, so that lists need not replay each game.
    due_at = models.DateTimeField(null=True)  # When the server next has something to do.

    created_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "is_public"])]

    def __str__(self) -> str:
        return spaced_code(self.code)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def rules(self) -> Rules:
        return Rules(**self.rule_values)


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    index = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    bot_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    is_ready = models.BooleanField(default=False)
    total = models.PositiveIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["game", "index"], name="one_sitter_a_seat"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return str(self.player) if self.player else self.bot_name

    @property
    def is_bot(self) -> bool:
        return self.player_id is None


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()  # From 1.
    deck = models.TextField()  # Secret while the round is in play.
    double = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_deal_a_round")]

    def __str__(self) -> str:
        return f"round {self.number}"

    @property
    def tiles(self) -> list[Tile]:
        return [Tile.parse(tile) for tile in self.deck.split(",")]


class Move(models.Model):
    class By(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        SERVER = "server"  # A forced pass, or a draw run off.

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    version = models.PositiveIntegerField()
    round = models.ForeignKey(Round, models.CASCADE, related_name="moves")
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=11)
    by = models.CharField(max_length=8, choices=By)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["version"]
        constraints = [models.UniqueConstraint(fields=["game", "version"], name="one_move_a_version")]

    def __str__(self) -> str:
        return self.text


class Score(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="scores", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="scores")
    points = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="one_score_a_seat")]

    def __str__(self) -> str:
        return str(self.points)
