"""Saying "I am Grandma" from a browser that cannot show it."""

from django.db import models
from django.utils import timezone

from games.models.clubs import Club
from games.models.pads import Pad
from games.models.players import Player
from games.models.tables import Game

Place = Game | Club | Pad


class Claim(models.Model):
    """The browser that made it has its id in its session."""

    class State(models.TextChoices):
        OPEN = "open"
        DECLINED = "declined"
        GRANTED = "granted"  # Until that browser comes for it.
        USED = "used"

    person = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="claims")  # One of these three is set.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="claims")
    pad = models.ForeignKey(Pad, models.CASCADE, null=True, related_name="claims")
    number = models.PositiveSmallIntegerField()  # On both screens, to be checked by phone.
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    answered_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # What whoever answered was told that it gives.
    scope = models.CharField(max_length=5, blank=True)
    is_whole = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    @property
    def place(self) -> Place:
        place = self.game or self.club or self.pad
        assert place
        return place

    def with_rivals(self) -> models.QuerySet["Claim"]:
        """All that are open for this person here. At most one is true."""
        return self.place.claims.filter(person=self.person_id, state=self.State.OPEN)
