"""What each person got out of each game, and the running sums that keep history and leaderboards quick.

A Result is written once, as its game ends. Its rating fields, and every other model here, can be rebuilt.
"""

from datetime import datetime, tzinfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine import Rules
from games.models.codes import LENGTH
from games.models.hosting import Site
from games.models.players import Player
from games.models.rules import Preset
from games.models.tables import Game
from games.rating import PROVISIONAL_GAMES


class Outcome(models.TextChoices):
    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    LEFT = "left", _("Left")
    UNFINISHED = "unfinished", _("Not finished")
    STOOD_IN = "stood_in", _("Played by a stand-in")


class Result(models.Model):
    """Rows are written under one lock, so their ids give the order in which games ended."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="results", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    outcome = models.CharField(max_length=10, choices=Outcome)
    place = models.PositiveSmallIntegerField(null=True)  # None unless the game was finished, and not by a stand-in.
    total = models.PositiveIntegerField()
    points = models.JSONField()  # By opening double, with None for those that opened no round.
    times_out = models.PositiveSmallIntegerField()
    feet = models.PositiveSmallIntegerField()
    stand_in_moves = models.PositiveIntegerField(default=0)
    clock_moves = models.PositiveIntegerField(default=0)
    joined_round = models.PositiveSmallIntegerField(null=True)

    # Copied from the game, so that one table answers every filter and the spreadsheet.
    code = models.CharField(max_length=LENGTH)
    opponents = models.CharField(max_length=200)  # Players' ids and bots' names, with commas between.
    ended_at = models.DateTimeField()
    preset = models.CharField(max_length=16, choices=Preset)
    rules_key = models.CharField(max_length=64)
    size = models.PositiveSmallIntegerField()
    with_bots = models.BooleanField()
    is_public = models.BooleanField()
    has_hints = models.BooleanField(default=False)
    ended_early = models.BooleanField(default=False)
    is_void = models.BooleanField(default=False)

    rated_place = models.PositiveSmallIntegerField(null=True)  # None unless the game can move a rating.
    mu = models.FloatField(null=True)  # These five are None unless it did.
    sigma = models.FloatField(null=True)
    rated_games = models.PositiveIntegerField(null=True)
    rating = models.IntegerField(null=True)
    rating_change = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_result_a_player")]
        indexes = [
            models.Index(fields=["player", "id"]),
            models.Index(fields=["player", "rules_key", "size", "id"]),
            models.Index(fields=["player", "id"], condition=models.Q(is_public=True), name="public_results"),
            models.Index(fields=["player", "id"], condition=models.Q(rating__isnull=False), name="rated_results"),
        ]

    def __str__(self) -> str:
        return self.get_outcome_display()

    @property
    def is_provisional(self) -> bool:
        return (self.rated_games or 0) < PROVISIONAL_GAMES


class Sums(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    KEY: tuple[str, ...]  # The fields that name a row.

    class Meta:
        abstract = True


class Career(Sums):
    times_out = models.PositiveIntegerField(default=0)
    feet = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)

    KEY = ("player_id",)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player"], name="one_career")]


class Tally(Sums):
    """One player's finished games under one set of rules, at one size of table."""

    rules_key = models.CharField(max_length=64)
    size = models.PositiveSmallIntegerField()
    preset = models.CharField(max_length=16, choices=Preset)
    rounds = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    best = models.PositiveIntegerField(null=True)

    KEY = ("player_id", "rules_key", "size")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rules_key", "size"], name="one_tally")]

    @property
    def key(self) -> str:
        return f"{self.size}-{self.rules_key}"

    @property
    def rules(self) -> Rules:
        return Rules.from_key(self.rules_key)

    @property
    def points_a_round(self) -> float:
        return self.points / self.rounds


class Rivalry(Sums):
    """Head to head. Here `wins` counts the games in which the player finished ahead of the other."""

    other = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    losses = models.PositiveIntegerField(default=0)

    KEY = ("player_id", "other_id")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_rivalry")]
        indexes = [models.Index(fields=["player", "-games"])]


class Standing(Sums):
    """A row on one leaderboard, for one period."""

    board = models.CharField(max_length=10)
    period = models.CharField(max_length=8)
    points = models.PositiveIntegerField(default=0)
    order = models.FloatField(null=True)  # Lower ranks higher. None while the player has too few games.

    KEY = ("player_id", "period", "board")
    RATING, WINS, AVERAGE, BOTS = "rating", "wins", "average", "bots"
    GAMES_FOR_AVERAGE = {"all": 5, "month": 3, "week": 3}

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "period", "board"], name="one_standing")]
        indexes = [models.Index(fields=["board", "period", "order", "games", "player"])]


def periods(moment: datetime, zone: tzinfo | None = None) -> dict[str, str]:
    """The leaderboard periods that hold a moment. In the site's zone, so that everyone sees the same board."""
    moment = moment.astimezone(zone or Site.current().zone)
    return {"all": "all", "month": f"{moment:%Y-%m}", "week": f"{moment:%G-W%V}"}
