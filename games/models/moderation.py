"""Reports, sanctions, the log of what moderators did, and the notifications that tell players about it."""

from datetime import UTC, datetime
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.claims import Claim
from games.models.clubs import Club
from games.models.pads import Pad
from games.models.players import MAX_NAME_LENGTH, Kind, Player, Restriction
from games.models.tables import PUT_BY_AFTER, Game, Message

MODERATORS = "Moderators"
MAX_REASON_LENGTH = 300
_END = "→ %Y-%m-%d %H:%M UTC"


class Report(models.Model):
    class Reason(models.TextChoices):
        ABUSE = "abuse", _("Rude or hurtful")
        SPAM = "spam", _("Spam")
        NAME = "name", _("An offensive name")
        CHEATING = "cheating", _("Cheating or stalling")
        OTHER = "other", _("Something else")

    reporter = models.ForeignKey(Player, models.PROTECT, related_name="reports_made", verbose_name=_("reported by"))
    subject = models.ForeignKey(Player, models.PROTECT, null=True, related_name="reports", verbose_name=_("about"))
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="reports", verbose_name=_("game"))
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="+")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="reports")
    pad = models.ForeignKey(Pad, models.SET_NULL, null=True, related_name="reports")
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    note = models.CharField(_("note"), max_length=MAX_REASON_LENGTH, blank=True)
    evidence = models.JSONField()  # A copy, so that it outlives its subject's name and account.
    made_at = models.DateTimeField(_("when"), default=timezone.now)
    closed_at = models.DateTimeField(_("dealt with"), null=True, db_index=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return f"{self.get_reason_display()}: {self.subject or self.game or self.evidence['name']}"


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        return self.filter(models.Q(until=None) | models.Q(until__gt=timezone.now()), lifted_at=None)


class Sign(models.TextChoices):
    """What can show that a newcomer is someone under a sanction."""

    BROWSER = "browser", _("the same browser")
    ADDRESS = "address", _("the same e-mail address")
    CARER = "carer", _("the same carer")
    NAME = "name", _("the same name")
    NETWORK = "network", _("the same network")  # A whole household shares one, so it is only ever a hint.


class Sanction(models.Model):
    player = models.ForeignKey(Player, models.PROTECT, related_name="sanctions", verbose_name=_("player"))
    kind = models.CharField(_("sanction"), max_length=8, choices=Restriction, db_index=True)
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH)
    made_at = models.DateTimeField(_("when"), default=timezone.now)
    until = models.DateTimeField(_("until"), null=True)  # None is for good.
    lifted_at = models.DateTimeField(_("lifted"), null=True)
    # For a copy: the one that a moderator made, and the one, perhaps itself a copy, whose trace led here.
    carried_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="copies")
    passed_on_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    carried_by = models.CharField(max_length=8, choices=Sign, blank=True, default="")

    objects = SanctionQuerySet.as_manager()

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.player.name_for_moderators}"

    @property
    def origin_id(self) -> int:
        return self.carried_from_id or self.pk


class Trace(models.Model):
    """A keyed digest of something known about a sanctioned player. It goes when the sanction ends."""

    sanction = models.ForeignKey(Sanction, models.CASCADE, related_name="traces", db_index=False)
    sign = models.CharField(max_length=8, choices=Sign)
    digest = models.CharField(max_length=64, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sanction", "digest"], name="one_trace")]


class Likeness(models.Model):
    """A newcomer who came from a sanctioned player's network. It goes when the sanction ends."""

    sanction = models.ForeignKey(Sanction, models.CASCADE, related_name="likenesses", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="likenesses")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sanction", "player"], name="one_likeness")]


class Act(models.TextChoices):
    WARN = Restriction.WARN.value, Restriction.WARN.label
    MUTE = Restriction.MUTE.value, Restriction.MUTE.label
    BAN = Restriction.BAN.value, Restriction.BAN.label
    HIDE = Restriction.HIDE.value, Restriction.HIDE.label
    SUSPEND = Restriction.SUSPEND.value, Restriction.SUSPEND.label
    LIFT = "lift", _("Sanction lifted")
    RENAME = "rename", _("Renamed")
    UNDO_RENAME = "undo_rename", _("Name given back")
    RESET_LINK = "reset_link", _("Password-reset link made")
    APPOINT = "appoint", _("Made a moderator")
    STAND_DOWN = "stand_down", _("No longer a moderator")
    HIDE_MESSAGE = "hide_message", _("Message hidden")
    SHOW_MESSAGE = "show_message", _("Message shown again")
    PAUSE = "pause", _("Game paused")
    RESUME = "resume", _("Game resumed")
    NOTICE = "notice", _("Notice posted")
    STAND_IN = "stand_in", _("Seat given to a stand-in")
    GIVE_BACK = "give_back", _("Seat given back")
    ABORT = "abort", _("Game aborted")
    VOID = "void", _("Result voided")
    RESTORE = "restore", _("Result restored")
    RENAME_CLUB = "rename_club", _("Club renamed")
    UNDO_RENAME_CLUB = "undo_rename_club", _("Club’s name given back")
    CLOSE_CLUB = "close_club", _("Club closed")
    REOPEN_CLUB = "reopen_club", _("Club reopened")
    HIDE_PAD = "hide_pad", _("Score pad hidden")
    SHOW_PAD = "show_pad", _("Score pad shown again")
    CLOSE_REPORT = "close_report", _("Report dealt with")
    REOPEN_REPORT = "reopen_report", _("Report reopened")
    BECOME_HOST = "become_host", _("Became the site’s host")
    CHANGE_SITE = "change_site", _("Site settings changed")
    DOWNLOAD_BACKUP = "download_backup", _("Backup downloaded")


# Each pair undo one another.
OPPOSITES = (
    (Act.PAUSE, Act.RESUME),
    (Act.STAND_IN, Act.GIVE_BACK),
    (Act.VOID, Act.RESTORE),
    (Act.HIDE_MESSAGE, Act.SHOW_MESSAGE),
    (Act.CLOSE_CLUB, Act.REOPEN_CLUB),
    (Act.HIDE_PAD, Act.SHOW_PAD),
    (Act.APPOINT, Act.STAND_DOWN),
)


class LogQuerySet(models.QuerySet["LogEntry"]):
    def standing(self, act: Act, undoing: Act) -> "LogEntry | None":
        """The latest such ruling that has not been undone."""
        stack: list[LogEntry] = []
        for entry in self.filter(act__in=(act, undoing)).order_by("pk"):
            stack = [*stack, entry] if entry.act == act else stack[:-1]
        return stack[-1] if stack else None


class LogEntry(models.Model):
    moderator = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("moderator"))
    act = models.CharField(_("what"), max_length=16, choices=Act)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="log", verbose_name=_("player"))
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="log", verbose_name=_("game"))
    report = models.ForeignKey(Report, models.PROTECT, null=True, related_name="log", verbose_name=_("report"))
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="log")
    pad = models.ForeignKey(Pad, models.SET_NULL, null=True, related_name="log")
    detail = models.CharField(_("detail"), max_length=MAX_REASON_LENGTH, blank=True)
    reason = models.CharField(_("reason"), max_length=MAX_REASON_LENGTH)
    deleted_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, default="")  # Of `player`, once gone.
    is_own_game = models.BooleanField(_("ruled on their own game"), default=False)
    made_at = models.DateTimeField(_("when"), default=timezone.now)

    objects = LogQuerySet.as_manager()

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("log")
        permissions = [("moderate", "Can moderate")]

    def __str__(self) -> str:
        return self.get_act_display()

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("the log is only ever added to")
        super().save(*args, **kwargs)

    @property
    def who(self) -> str:
        return _("%(name)s (deleted)") % {"name": self.deleted_name} if self.deleted_name else str(self.player or "")

    @property
    def until(self) -> datetime | None:
        """A sanction's end is its detail, which pages show in the reader's own time."""
        is_timed = self.act in Restriction.values and self.detail
        return datetime.strptime(self.detail, _END).replace(tzinfo=UTC) if is_timed else None

    @until.setter
    def until(self, moment: datetime | None) -> None:
        self.detail = moment.astimezone(UTC).strftime(_END) if moment else ""


class News(models.TextChoices):
    """What a notification can be about, besides a moderator's `Act`."""

    CLAIM = "claim"
    LET_IN = "let_in"
    MADE_KEEPER = "made_keeper"
    INVITED = "invited"
    DECLINED = "declined"
    SEAT_FREED = "seat_freed"


_ABOUT_A_TABLE = (News.INVITED, News.DECLINED, News.SEAT_FREED)


class Notification(models.Model):
    """Tells a player of a moderator's `Act`, or of `News`. It shows on every page until they have read it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notifications")
    act = models.CharField(max_length=16, choices=[*Act.choices, *News.choices])
    claim = models.ForeignKey(Claim, models.CASCADE, null=True, related_name="notifications")
    # Whom it is about, if not its reader: someone whom they look after, or the other side of an invitation.
    person = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    detail = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)
    until = models.DateTimeField(null=True)
    made_at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    @property
    def is_sanction(self) -> bool:
        return self.act in Restriction.values

    @property
    def is_in_force(self) -> bool:
        return self.is_sanction and (self.until is None or self.until > timezone.now())

    @property
    def is_good(self) -> bool:
        return self.act in (News.MADE_KEEPER, *_ABOUT_A_TABLE, Act.CLOSE_REPORT, Act.LIFT)

    @property
    def is_lapsed(self) -> bool:
        """Nobody is waiting at that table any longer."""
        return self.act in _ABOUT_A_TABLE and timezone.now() - self.made_at > PUT_BY_AFTER

    @property
    def carried_by(self) -> str:
        return str(Sign(self.detail).label) if self.is_sanction and self.detail else ""

    @property
    def about(self) -> str:
        if self.act == Act.CLOSE_REPORT:
            return self.detail or str(_("Former player"))
        return str(Restriction(self.detail).label) if self.act == Act.LIFT else self.detail

    @property
    def is_new_login(self) -> bool:
        is_new_name = self.act in (Act.RENAME, Act.UNDO_RENAME) and bool(self.detail) and not self.person_id
        return is_new_name and self.player.kind == Kind.ACCOUNT

    @property
    def is_quote(self) -> bool:
        """Whether the detail is something said at a table, which may be long."""
        return self.act in (Act.NOTICE, Act.HIDE_MESSAGE, Act.SHOW_MESSAGE)
