"""A score pad. It has no deck, and none of the limits of `Rules`."""

from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.clubs import MAX_TITLE_LENGTH, Club, ClubGame, Evening, Member, Placing, Shown
from games.models.codes import LENGTH, new_code, spaced_code
from games.models.imports import Batch
from games.models.players import Player
from games.models.results import Outcome

MAX_SEATS, MAX_POINTS = 12, 9999


class Pad(models.Model):
    code = models.CharField(max_length=LENGTH, unique=True, default=new_code, editable=False)
    scorekeeper = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="pads")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="pads")
    entry = models.OneToOneField(ClubGame, models.SET_NULL, null=True, related_name="pad")
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="pads")
    fingerprint = models.CharField(max_length=32, blank=True)  # Of an imported game, as its file had it.

    set = models.PositiveSmallIntegerField(default=6)
    blanks = models.CharField(max_length=10, default="pips")
    order = models.CharField(max_length=4, default="down")
    target = models.PositiveSmallIntegerField(default=0)
    rounds = models.PositiveSmallIntegerField()  # 0 for a past game of which only the totals are known.
    doubles = models.JSONField()  # The whole set's, in the order in which they opened or are wanted.
    went_out = models.JSONField(default=dict)  # A seat's index, by round.
    lets_others = models.BooleanField(default=False)  # Whether players may enter their own scores.

    time_zone = models.CharField(max_length=64, default="UTC")  # Where it was played, for its date.
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    day = models.DateField(null=True)  # That on which it ended, there.
    ended_early = models.BooleanField(default=False)
    flaw = models.CharField(max_length=10, choices=ClubGame.Flaw, blank=True)  # As a club's own download marked it.
    is_hidden = models.BooleanField(_("hidden"), default=False)  # By a moderator.

    IMPORTED_BY = ("pk", "batch")
    objects = Shown["Pad"]()

    class Meta:
        verbose_name = _("score pad")
        verbose_name_plural = _("score pads")

    def __str__(self) -> str:
        return spaced_code(self.code)

    def get_absolute_url(self) -> str:
        return reverse("pad", args=[self.code])

    @property
    def evening(self) -> Evening | None:
        return self.entry.evening if self.entry else None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def group(self) -> str:
        return f"pad.{self.pk}"


class PadSeat(models.Model):
    """It has what tables/result/podium.html asks of an online game's seat."""

    pad = models.ForeignKey(Pad, models.CASCADE, related_name="seats", db_index=False)
    index = models.PositiveSmallIntegerField()
    written_name = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)  # Empty where it is the player's own.
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="pad_seats")  # Whose standings.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="pad_seats")  # Whose history.
    is_claimed = models.BooleanField(default=False)  # It is the player's by their own word alone.
    is_disowned = models.BooleanField(default=False)  # Out of their history.
    is_withdrawn = models.BooleanField(default=False)  # Out of the standings too, which a closed season's never is.
    # By round. Round 0 is a latecomer's agreed score, or the total of a past game. None is an empty cell.
    points = models.JSONField()
    joined_round = models.PositiveSmallIntegerField(null=True)
    left_round = models.PositiveSmallIntegerField(null=True)  # The first that they missed.
    mark = models.CharField(max_length=8, choices=Placing.Mark, blank=True)

    # Set as the game ends.
    total = models.PositiveIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    stand_in_moves = clock_moves = 0
    is_bot = False
    told_apart = ""  # From another of the same name on its pad.

    IMPORTED_BY = ("pad", "batch")
    objects = Shown["PadSeat"]()

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["pad", "index"], name="one_line_a_seat"),
            models.UniqueConstraint(fields=["pad", "player"], name="one_line_a_player"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.told_apart or (self.named.name if self.named else self.written_name or gettext("Former player"))

    short_name = name

    @property
    def named(self) -> Player | None:
        """The player whose own name it shows."""
        return None if self.is_claimed or (self.is_disowned and self.written_name) else self.player

    @property
    def face(self) -> str:
        return self.player.face if self.player else ""

    @property
    def opponents(self) -> list[str]:
        return [other.name for other in self.pad.seats.all() if other != self]

    @property
    def size(self) -> int:
        return len(self.pad.seats.all())

    @property
    def has_left(self) -> bool:
        return self.mark == Placing.Mark.LEFT

    @property
    def was_stood_in(self) -> bool:
        return self.mark == Placing.Mark.STOOD_IN

    def is_in(self, number: int) -> bool:
        """Whether it has a cell in this round."""
        if number == 0:
            return self.points[0] is not None
        return (self.joined_round or 1) <= number < (self.left_round or len(self.points))


class PadChange(models.Model):
    """Every entry ever made, so that none is lost to another and none is made twice."""

    class Kind(models.TextChoices):
        SCORE = "score"
        OUT = "out"
        OPENER = "opener"
        NAME = "name"
        DAY = "day"
        CARRY_ON = "on"

    class State(models.TextChoices):
        SAVED = "saved"
        HELD = "held"  # Its cell had changed, or the game had ended, so it waits for whoever can settle that.
        TAKEN = "taken"
        DECLINED = "declined"

    pad = models.ForeignKey(Pad, models.CASCADE, related_name="changes", db_index=False)
    key = models.CharField(max_length=32)  # Made up by the phone.
    by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=6, choices=Kind)
    round = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    old = models.PositiveSmallIntegerField(null=True)
    new = models.PositiveSmallIntegerField(null=True)
    old_text = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)  # A written name, or a day.
    old_player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")  # Whose name it was.
    is_after_end = models.BooleanField(default=False)
    state = models.CharField(max_length=8, choices=State, default=State.SAVED)
    settled_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["pad", "key"], name="one_change_a_key")]
