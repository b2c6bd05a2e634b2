"""A club's old score sheets, on their way in."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.players import Player

GIVEN_UP_AFTER = timedelta(seconds=30)  # With no step taken, so that its worker must have died.
DRAFT_LASTS = timedelta(days=1)


class BatchQuerySet(models.QuerySet["Batch"]):
    def unseen(self) -> "BatchQuerySet":
        return self.exclude(state=Batch.State.SHOWN)

    def being_saved(self) -> "BatchQuerySet":
        return self.filter(state=Batch.State.SAVING, touched_at__gt=timezone.now() - GIVEN_UP_AFTER)


class Batch(models.Model):
    """One import. Its rows are written and removed a few at a time, and only its state says whether they are seen."""

    class State(models.TextChoices):
        SAVING = "saving"
        SHOWN = "shown"
        REMOVING = "removing"

    club = models.ForeignKey("games.Club", models.CASCADE, related_name="imports")
    by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=8, choices=State, default=State.SHOWN, db_index=True)
    touched_at = models.DateTimeField(default=timezone.now)
    size = models.PositiveIntegerField(default=0)  # How many games it is to have, and how many it has so far.
    saved = models.PositiveIntegerField(default=0)
    advice = models.JSONField(default=dict)  # What its keeper said of the file, for when that comes again.

    objects = BatchQuerySet.as_manager()


class Draft(models.Model):
    """A file that is being looked over, so that a slow link need send it only once."""

    club = models.ForeignKey("games.Club", models.CASCADE, related_name="drafts")
    by = models.ForeignKey(Player, models.CASCADE, related_name="drafts")
    name = models.CharField(max_length=100, blank=True)
    content = models.BinaryField()
    made_at = models.DateTimeField(default=timezone.now)
    answers = models.JSONField(default=list)  # Each is some advice, in which None takes a key's back.
    is_afresh = models.BooleanField(default=False)  # Whether the advice of the club's earlier imports is ignored.
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="+")
    problem = models.TextField(blank=True)  # Why its games were not saved, if that was tried.

    def get_absolute_url(self) -> str:
        return reverse("club_draft", args=[self.club.code, self.pk])
