"""One day's deal. A try at it is a Game."""

from django.db import models
from django.urls import reverse

from games.bots.script import Tree, lowest
from games.engine import Tile

PERSON = 0  # The seat.


class TryKind(models.TextChoices):
    ON_THE_DAY = "on_time"
    CATCH_UP = "catch_up"
    FOR_FUN = "for_fun"


class Deal(models.Model):
    """Holds all that decides its games, so that no later change to the bots or the search can alter it."""

    day = models.DateField(unique=True)  # In the site's zone.
    rule_values = models.JSONField()
    bots = models.JSONField()  # The name and level of each.
    decks = models.JSONField()  # By round. Secret, and so are the trees.
    trees = models.JSONField()  # By round, as `bots/script.py` reads them.
    best = models.PositiveSmallIntegerField()  # The lowest total that can be had, and the highest.
    worst = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.day.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("daily", args=[self.day])

    def is_played_by(self, player_id: int | None) -> bool:
        return self.tries.filter(host=player_id, ended_at__isnull=False).exists()

    def deck(self, round_number: int) -> list[Tile]:
        return list(map(Tile.parse, self.decks[round_number - 1].split(",")))

    def tree(self, round_number: int) -> Tree:
        tree: Tree = self.trees[round_number - 1]
        return tree

    @property
    def best_by_round(self) -> list[int]:
        return list(map(lowest, self.trees))
