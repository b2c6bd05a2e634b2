from django.db import models

from games.models.games import Game, Seat
from games.models.players import Player


class JoinRequest(models.Model):
    """Someone without a seat asks the host for a bot's, for the one that they had as a guest, or to read the chat."""

    class State(models.TextChoices):
        OPEN = "open"
        DECLINED = "declined"  # Until the asker has read that.
        CLOSED = "closed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="join_requests")
    player = models.ForeignKey(Player, models.CASCADE, related_name="join_requests")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")  # None asks for the chat alone.
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)

    class Meta:
        ordering = ["pk"]
