"""A game as it is stored, with its chat and who has it open. The position is the deck with the moves replayed."""

from datetime import timedelta
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import Tile
from games.engine.record import fingerprint
from games.models.codes import LENGTH, new_code, spaced_code
from games.models.daily import Deal, TryKind
from games.models.names import STAND_IN, shown_name
from games.models.players import MAX_NAME_LENGTH, BotLevel, Player
from games.models.rules import ChosenRules

PUT_BY_AFTER = timedelta(hours=1)  # With no move for so long, nobody is playing it just now.
ABANDONED_AFTER = timedelta(days=30)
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
# Phrases too, which show as a picture at the sender's seat.
REACTIONS = {"love": _("Well played!"), "laugh": _("Ha ha!"), "gasp": _("Oh my!")}


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting for players")
    PLAYING = "playing", _("Playing")
    BETWEEN = "between", _("Between rounds")
    PAUSED = "paused", _("Paused")
    FINISHED = "finished", _("Finished")
    ABORTED = "aborted", _("Closed")


class Closing(models.TextChoices):
    """Why a game was closed before its end."""

    EVERYONE_LEFT = "left", _("Everyone left the table.")
    ABANDONED = "abandoned", _("Nobody came back to it for 30 days.")
    MODERATOR = "moderator", _("A moderator closed it.")
    OUT_OF_TIME = "time", _("The evening moved on before a round was finished.")


class Origin(models.TextChoices):
    """How a table came to be, where that changes how it fills."""

    PICKUP = "pickup"  # By "Play people". It has no host: `Game.host` is merely someone seated.
    INVITATION = "invitation"


LIVE = (Status.PLAYING, Status.BETWEEN)
OPEN = (Status.WAITING, *LIVE, Status.PAUSED)


class GameQuerySet(models.QuerySet["Game"]):
    def open_for(self, player: Player) -> "GameQuerySet":
        """The games, not yet over, that this player has a seat in and has not left."""
        return self.filter(status__in=OPEN, seats__player=player, seats__has_left=False)

    def seen_by(self, player_id: int | None, *, to_relive: bool = False) -> "GameQuerySet":
        """A try at a daily deal is for its own player. Once over, it can be relived by those who have played."""
        allowed = models.Q(deal=None) | models.Q(host=player_id)
        if to_relive:
            played = Game.objects.filter(deal=models.OuterRef("deal"), host=player_id, ended_at__isnull=False)
            allowed |= models.Q(models.Exists(played), ended_at__isnull=False)
        return self.filter(allowed)

    def between_people(self) -> "GameQuerySet":
        """Those with more than one person, counting any who have left."""
        people = Seat.objects.filter(game=models.OuterRef("pk"), player__isnull=False).order_by()
        crowded = people.values("game").annotate(count=models.Count("pk")).filter(count__gt=1)
        return self.filter(models.Exists(crowded))

    def kept(self) -> "GameQuerySet":
        """Those that wait for their players however long it takes. A public waiting room holds only strangers."""
        return self.between_people().exclude(status=Status.WAITING, is_public=True)


class Game(ChosenRules):
    code = models.CharField(max_length=LENGTH, unique=True, default=new_code, editable=False)
    host = models.ForeignKey(Player, models.PROTECT, related_name="hosted_games")
    barred = models.ManyToManyField(Player, related_name="+", blank=True)
    invited = models.ManyToManyField(Player, related_name="invitations", blank=True)  # A rematch keeps their seats.
    watchers = models.ManyToManyField(Player, related_name="watched", blank=True)  # Let into a private table's chat.
    origin = models.CharField(max_length=10, choices=Origin, blank=True, default="")
    is_public = models.BooleanField(default=False)
    is_rated = models.BooleanField(default=False)
    has_hints = models.BooleanField(default=False)
    clock_seconds = models.PositiveSmallIntegerField(default=0)  # 0 is no clock.
    capacity = models.PositiveSmallIntegerField()

    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.WAITING)
    version = models.PositiveIntegerField(default=0)
    position_version = models.PositiveIntegerField(default=0)  # The version of the latest move or deal.
    chat_version = models.PositiveIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(null=True)  # A copy, so that lists need not replay each game.
    turn_began_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True)  # When the server next has something to do.
    # None in a paused game means a moderator.
    paused_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+", db_index=False)
    paused_at = models.DateTimeField(null=True)
    closing = models.CharField(max_length=10, choices=Closing, blank=True)
    ended_early = models.BooleanField(default=False)  # By agreement. It is finished, and has a winner.
    has_requests = models.BooleanField(default=False)  # Spares every other table the query for them.
    is_void = models.BooleanField(_("voided"), default=False)
    ruling = models.CharField(max_length=300, blank=True)  # A moderator's reason for aborting or voiding it.
    deal = models.ForeignKey(Deal, models.PROTECT, null=True, related_name="tries")  # Its host is its one person.
    try_kind = models.CharField(max_length=8, choices=TryKind, blank=True, default="")  # As it was begun.
    offered_level = models.CharField(max_length=8, choices=BotLevel, blank=True, default="")  # To a steady winner.
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch_of")

    created_at = models.DateTimeField(_("created"), default=timezone.now)
    touched_at = models.DateTimeField(_("last activity"), default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [models.Index(fields=["status", "is_public"])]

    def __str__(self) -> str:
        return spaced_code(self.code)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def is_pickup(self) -> bool:
        return self.origin == Origin.PICKUP


class Seat(models.Model):
    class StandIn(models.TextChoices):
        """Why a bot is minding a person's seat, until they take it back."""

        HANDED_OVER = "handed"
        TIMED_OUT = "clock"
        MODERATOR = "moderator"  # Only a moderator can undo this one.

    class Hold(models.TextChoices):
        """What this seat has done with the countdown to the next round."""

        HOLDING = "holding"
        USED = "used"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    index = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    bot_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    bot_level = models.CharField(max_length=8, choices=BotLevel, blank=True)
    is_ready = models.BooleanField(default=False)
    hold = models.CharField(max_length=8, choices=Hold, blank=True)
    has_left = models.BooleanField(default=False)  # For good: a stand-in finishes the game, and the seat ranks last.
    stand_in = models.CharField(max_length=10, choices=StandIn, blank=True)
    timeouts = models.PositiveSmallIntegerField(default=0)  # In a row.
    pauses = models.PositiveSmallIntegerField(default=0)
    # Until this round ends a stand-in plays the hand unseen, since whoever is signed in may not be its owner.
    is_sealed = models.BooleanField(default=False)
    wants_to_start = models.BooleanField(default=False)  # And is being asked about those who are still expected.
    wants_to_finish = models.BooleanField(default=False)
    kept_for = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, default="")  # A bot minds it until they come.
    # Whose name that was when the seat was kept. They alone need nobody's leave to take it after the deal.
    kept_for_account = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    joined_round = models.PositiveSmallIntegerField(null=True)  # For a latecomer, who took the seat from a bot.
    # Whose device it is played on, if not its own player's.
    device = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    taken_at = models.DateTimeField(null=True)  # So that a pickup table can wait for a page that is loading.
    uncovered_for = models.CharField(max_length=12, blank=True, default="")  # The turn for which its owner tapped.

    # Set as the game ends.
    total = models.PositiveIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    stand_in_moves = models.PositiveIntegerField(default=0)
    clock_moves = models.PositiveIntegerField(default=0)
    was_stood_in = models.BooleanField(default=False)  # For most of its moves, so the seat takes no place.

    TIMEOUTS_FOR_STAND_IN = 2
    is_known = False  # A guest at a table of their own club, who needs no mark. Set by the snapshot.

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["game", "index"], name="one_sitter_a_seat"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return self.name

    def was_there_for(self, round_number: int) -> bool:
        return round_number >= (self.joined_round or 1)

    @property
    def name(self) -> str:
        if self.kept_for:
            return gettext("The computer for %(name)s") % {"name": self.kept_for}
        return str(self.player) if self.player and not self.is_known else self.short_name

    @property
    def short_name(self) -> str:
        """Without the mark of a guest or a stand-in."""
        return self.player.name if self.player else self.kept_for or shown_name(self.recorded_bot)

    @property
    def recorded_bot(self) -> str:
        """What results call a seat that has no player. One that was kept for someone is not a bot's."""
        return STAND_IN if self.kept_for or self.was_stood_in else self.bot_name

    @property
    def face(self) -> str:
        return self.player.face if self.player else ""

    @property
    def is_bot(self) -> bool:
        return self.player_id is None

    @property
    def is_automatic(self) -> bool:
        """Whether a bot makes this seat's moves just now."""
        return self.is_bot or self.has_left or self.is_sealed or bool(self.stand_in)


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()  # From 1.
    deck = models.TextField()  # Secret while the round is in play, and so is the salt.
    salt = models.CharField(max_length=32)
    double = models.PositiveSmallIntegerField()
    went_out = models.PositiveSmallIntegerField(null=True)  # The seat. Scoring 0 is not the same: 0-0 scores 0.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_deal_a_round")]

    def __str__(self) -> str:
        return f"round {self.number}"

    @property
    def tiles(self) -> list[Tile]:
        return [Tile.parse(tile) for tile in self.deck.split(",")]

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.salt, self.tiles)


class Move(models.Model):
    class By(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        SERVER = "server"  # A forced pass, or a draw run off.
        TIMEOUT = "timeout"
        STAND_IN = "stand_in"
        IMPOSED = "imposed"  # By a stand-in that a ruling put there, which is not the player's absence.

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


class JoinRequest(models.Model):
    """Someone without a seat asks the host for a bot's, or to read the chat."""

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
        return self.text or str((PHRASES | REACTIONS).get(self.phrase, self.phrase))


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
