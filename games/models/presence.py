"""Who has which table open. Each server process vouches for its own sockets, for as long as it is alive."""

from django.db import models

from games.models.games import Game
from games.models.players import Player


class Worker(models.Model):
    id = models.CharField(max_length=16, primary_key=True)
    seen_at = models.DateTimeField()


class Presence(models.Model):
    worker = models.ForeignKey(Worker, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    gone_at = models.DateTimeField(null=True)  # When their last tab on this worker closed.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player", "worker"], name="one_presence")]
        indexes = [models.Index(fields=["worker", "game", "player"], condition=models.Q(gone_at=None), name="present")]
