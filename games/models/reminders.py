"""Who has asked to be called when the site is closed, and what they have been sent."""

from django.db import models
from django.utils import timezone

from games.models.clubs import new_token
from games.models.players import Player

MAX_ENDPOINT_LENGTH = 2000


class _Recipient(models.Model):
    language = models.CharField(max_length=8)
    time_zone = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Subscription(_Recipient):
    """A browser that takes Web Push, for as long as it stays signed in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="subscriptions")
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)


class Mailbox(_Recipient):
    """Apart from the account's own address, since someone with no password can have one, and it resets nothing."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="mailbox")
    address = models.EmailField()
    token = models.CharField(max_length=20, unique=True, default=new_token)  # Sent only to that address.
    site_url = models.CharField(max_length=300)  # For a site that has not been told its own address.
    is_on = models.BooleanField(default=False)


class Reminder(models.Model):
    """Written before it is sent, so that of several workers one sends it."""

    class About(models.TextChoices):
        NIGHT = "night"
        GATHERING = "gathering"
        TURN = "turn"
        REPORTS = "reports"

    player = models.ForeignKey(Player, models.CASCADE, related_name="reminders", db_index=False)
    about = models.CharField(max_length=10, choices=About)
    key = models.CharField(max_length=60)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "about", "key"], name="reminded_once")]
