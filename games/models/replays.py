"""What a review of a game has found."""

from django.db import models
from django.utils import timezone

from games.models.players import Player
from games.models.tables import Game


class Review(models.Model):
    """Where one player lost points in one game. It is worked out a few choices at a time, and can be resumed."""

    SHOWN = 3

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="reviews")
    choices = models.PositiveSmallIntegerField()
    judged = models.PositiveSmallIntegerField(default=0)
    slips = models.JSONField(default=list)  # Each has the round, the moves before it, played, better, points and why.
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_review")]

    @property
    def is_done(self) -> bool:
        return self.judged >= self.choices

    @property
    def costliest(self) -> list[dict[str, object]]:
        return sorted(self.slips, key=lambda slip: -slip["points"])[: self.SHOWN]
