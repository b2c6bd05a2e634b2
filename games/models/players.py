"""People, and what makes two names the same name."""

import unicodedata
from datetime import datetime
from typing import Any, ClassVar, NamedTuple

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.bots import BOT_NAMES
from games.models.preferences import Preferences

MAX_NAME_LENGTH = 24
_NAME_PUNCTUATION = " .-_'’@+"
_BLANK_LETTERS = "\u115f\u1160\u034f"  # Letters and marks to Unicode, nothing at all to the eye.


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, or the way a keyboard encodes them."""
    return tidy_name(tidy_name(name).casefold()).replace("’", "'")


def validate_name(name: str) -> None:
    name = tidy_name(name)
    for letter in name:
        if letter in _BLANK_LETTERS or (
            unicodedata.category(letter)[0] not in "LMN" and letter not in _NAME_PUNCTUATION
        ):
            raise ValidationError(_("A name can have letters, digits, spaces and . - _ ' @ + only."))
    if not any(letter.isalnum() for letter in name):
        raise ValidationError(_("A name needs at least one letter or digit."))
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(_("A name can be at most %(most)d characters long.") % {"most": MAX_NAME_LENGTH})
    if name_key(name) in map(name_key, BOT_NAMES):
        raise ValidationError(_("One of our bots has that name. Please choose another."))


class Restriction(models.TextChoices):
    WARN = "warn", _("Warned")
    MUTE = "mute", _("Muted")
    BAN = "ban", _("Banned from play")
    HIDE = "hide", _("Hidden from leaderboards")
    SUSPEND = "suspend", _("Suspended")


class InForce(NamedTuple):
    until: datetime | None
    reason: str


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        return self.none() if "\0" in name else self.filter(name_key=name_key(name))

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=username, **fields)
        player.set_password(password)
        player.save(using=self._db)
        return player

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin, Preferences):
    username = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    name_key = models.CharField(max_length=4 * MAX_NAME_LENGTH, unique=True, editable=False)
    email = models.EmailField(_("e-mail"), blank=True)
    is_staff = models.BooleanField(_("staff"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    time_zone = models.CharField(max_length=64, blank=True)  # Blank follows the browser.
    # A copy of the sanctions in force, as {kind: [until, reason]}, so that checking each action costs no query.
    restrictions = models.JSONField(default=dict, editable=False)
    is_deleted = models.BooleanField(default=False, editable=False)
    is_sample = models.BooleanField(default=False, editable=False)  # Made by `chickenfoot demo`.

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [models.Index(fields=["id"], condition=models.Q(is_deleted=True), name="deleted_players")]

    def __str__(self) -> str:
        return gettext("Former player") if self.is_deleted else self.username

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = tidy_name(self.username)
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    @property
    def is_moderator(self) -> bool:
        return self.has_perm("games.moderate")

    def restriction(self, kind: Restriction) -> InForce | None:
        if kind not in self.restrictions:
            return None
        until, reason = self.restrictions[kind]
        sanction = InForce(until and datetime.fromisoformat(until), reason)
        return sanction if sanction.until is None or sanction.until > timezone.now() else None
