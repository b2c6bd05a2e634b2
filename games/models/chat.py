"""What is said at a table, and who does not want to hear whom."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.games import Game
from games.models.players import Player

MAX_MESSAGE_LENGTH = 300
# Stored by key, so that each reader gets their own language.
PHRASES = {
    "hello": _("Hello!"),
    "nice": _("Nice one!"),
    "oh_no": _("Oh no!"),
    "your_go": _("Your go!"),
    "back_soon": _("Back in a minute"),
    "good_game": _("Good game!"),
}


class Message(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="messages", verbose_name=_("game"))
    # None is a notice from the moderators.
    author = models.ForeignKey(
        Player, models.PROTECT, null=True, verbose_name=_("player"), related_name="messages", db_index=False
    )
    text = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    phrase = models.CharField(max_length=16, blank=True)
    key = models.CharField(max_length=32, blank=True)  # From its sender, who may send it again over a bad link.
    is_hidden = models.BooleanField(_("hidden"), default=False)
    sent_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("message")
        verbose_name_plural = _("messages")
        indexes = [
            models.Index(fields=["author", "sent_at"]),
            models.Index(fields=["author", "key"], name="said_before"),
        ]

    def __str__(self) -> str:
        return self.text or str(PHRASES.get(self.phrase, self.phrase))


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="one_block")]
