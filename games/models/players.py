"""People, their names, and how they like their table."""

import unicodedata
from datetime import datetime, timedelta
from functools import reduce
from operator import or_
from typing import Any, ClassVar, NamedTuple

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.codes import LENGTH
from games.models.names import JOINERS, bot_names_in_every_language, look_alike, name_key, shapes, tidy_name

HAND_ORDERS = [("dealt", _("As dealt")), ("number", _("By number")), ("points", _("By points"))]
TILE_SIZES = [("small", _("Small")), ("medium", _("Medium")), ("large", _("Large"))]
FACES = [
    ("", _("My initial")),
    ("cat", _("Cat")),
    ("dog", _("Dog")),
    ("cow", _("Cow")),
    ("pig", _("Pig")),
    ("sheep", _("Sheep")),
    ("fox", _("Fox")),
    ("owl", _("Owl")),
    ("frog", _("Frog")),
    ("rabbit", _("Rabbit")),
]
MAX_NAME_LENGTH = 24
FORMER_NAME_HELD_FOR = timedelta(days=90)  # One that a moderator took away is held for good.
_NAME_PUNCTUATION = " .-_'’@+\u00b7\u30fb\u05be\u05f3\u05f4\u0f0b"  # With Catalan, Japanese, Hebrew and Tibetan marks.
_BLANK_LETTERS = "\u115f\u1160\u034f"  # Letters and marks to Unicode, nothing at all to the eye.


class BotLevel(models.TextChoices):
    EASY = "easy", _("Chick (easy)")
    MEDIUM = "medium", _("Hen (medium)")
    HARD = "hard", _("Rooster (hard)")


class Preferences(models.Model):
    numerals = models.BooleanField(_("Large numerals instead of pips"), default=False)
    colours = models.BooleanField(_("A colour for each number"), default=True)
    sounds = models.BooleanField(_("Sounds"), default=True)
    auto_draw = models.BooleanField(_("Draw for me"), default=False)
    auto_play = models.BooleanField(_("Play my only move"), default=False)
    undo = models.BooleanField(_("Two seconds to undo a move"), default=False)
    quick_pace = models.BooleanField(_("Quicker bots when I play alone"), default=False)
    bot_level = models.CharField(max_length=8, choices=BotLevel, default=BotLevel.EASY)  # For "Play bots now".
    tile_size = models.CharField(_("Size of tiles and words"), max_length=6, choices=TILE_SIZES, default="medium")
    hand_order = models.CharField(_("Sort my hand"), max_length=6, choices=HAND_ORDERS, default="dealt")
    face = models.CharField(_("My face"), max_length=8, choices=FACES, blank=True, default="")
    table_choices = models.JSONField(default=dict, editable=False)  # The new-table form, as they last filled it in.

    SWITCHES = ("numerals", "colours", "sounds", "auto_draw", "auto_play", "undo", "quick_pace")
    CHOICES = {"tile_size": TILE_SIZES, "hand_order": HAND_ORDERS, "face": FACES}

    class Meta:
        abstract = True

    @property
    def preferences(self) -> dict[str, bool | str]:
        return {name: getattr(self, name) for name in (*self.SWITCHES, *self.CHOICES)}

    @property
    def look(self) -> str:
        """The CSS classes that these call for."""
        classes = {"numerals": self.numerals, "plain": not self.colours, "silent": not self.sounds, "undo": self.undo}
        return " ".join([f"tiles-{self.tile_size}", *(name for name, is_on in classes.items() if is_on)])


def validate_name(name: str) -> None:
    name = tidy_name(name)
    if not all(map(_may_follow, " " + name, name)):
        raise ValidationError(_("A name can have letters, digits, spaces and . - _ ' @ + only."))
    if not any(letter.isalnum() for letter in name):
        raise ValidationError(_("A name needs at least one letter or digit."))
    if len(name) > MAX_NAME_LENGTH:
        reason = _("A name can be at most %(most)d characters long, and that one has %(length)d.")
        raise ValidationError(reason % {"most": MAX_NAME_LENGTH, "length": len(name)})
    if any(look_alike(name, bot) for bot in bot_names_in_every_language()):
        raise ValidationError(_("One of our bots has that name. Please choose another."))
    if _passes_for_the_site(name):
        raise ValidationError(_("The site itself uses that name. Please choose another."))


def _may_follow(before: str, letter: str) -> bool:
    if letter in JOINERS:
        return not before.isascii() and unicodedata.category(before)[0] in "LM"
    return letter not in _BLANK_LETTERS and (unicodedata.category(letter)[0] in "LMN" or letter in _NAME_PUNCTUATION)


def _passes_for_the_site(name: str) -> bool:
    """Whether it begins with words that the site prints where a name would be, however accented or punctuated."""

    def bare(text: str) -> dict[str, str]:
        return shapes("".join(filter(str.isalnum, unicodedata.normalize("NFD", text))))

    reserved = []
    for language, _title in settings.LANGUAGES:
        with translation.override(language):
            reserved += [gettext("Moderator"), gettext("moderator"), gettext("Former player"), gettext("The clock")]
            reserved += [gettext("A stand-in"), gettext("The computer for %(name)s") % {"name": ""}]
    mine = bare(name)
    return any(mine[kind].startswith(shape) for words in reserved for kind, shape in bare(words).items())


def _looks_like(name: str) -> models.Q:
    return reduce(or_, [models.Q(pair) for pair in shapes(name).items()])


class _Shaped(models.Model):
    """Not unique, since some look-alikes are older than the rule against them."""

    shape = models.TextField(default="", editable=False, db_index=True)
    shape_in_capitals = models.TextField(default="", editable=False, db_index=True)

    class Meta:
        abstract = True


class Restriction(models.TextChoices):
    WARN = "warn", _("Warned")
    MUTE = "mute", _("Muted")
    BAN = "ban", _("Banned from play")
    HIDE = "hide", _("Hidden from leaderboards")
    SUSPEND = "suspend", _("Suspended")


class Kind(models.TextChoices):
    ACCOUNT = "account", _("Account")
    GUEST = "guest", _("Guest")
    LOOKED_AFTER = "looked_after", _("Looked after")
    CHILD = "child", _("Child")  # Looked after too.


UNLISTED = (Kind.GUEST, Kind.CHILD)  # They have no public page, and no part in public tables or leaderboards.


class InForce(NamedTuple):
    until: datetime | None
    reason: str
    carried_by: str = ""  # The `Sign` by which it followed them from another player.


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """The one player, if any, whom this spelling means. Among old look-alikes it must be exact but for case."""
        if "\0" in name:
            return self.none()
        exact, alike = models.Q(name_key=name_key(name)), models.Q(shape_in_capitals=shapes(name)["shape_in_capitals"])
        rivals = self.filter(exact | alike).exclude(pk=models.OuterRef("pk"))
        return self.filter(exact | (alike & ~models.Exists(rivals)))

    def with_page(self, name: str) -> models.QuerySet["Player"]:
        """As `named`, among those whom a stranger may look up."""
        return self.named(name).filter(is_deleted=False).exclude(kind__in=UNLISTED)

    def once_named(self, name: str) -> models.QuerySet["Player"]:
        """Those for whom this former name, or one that looks like it, is still held."""
        if "\0" in name:
            return self.none()
        is_held = models.Q(given_up_at=None) | models.Q(given_up_at__gt=timezone.now() - FORMER_NAME_HELD_FOR)
        held = FormerName.objects.filter(_looks_like(name), is_held, was_a_guests=False)
        return self.filter(pk__in=held.values("player"))

    def superusers(self) -> models.QuerySet["Player"]:
        return self.filter(is_superuser=True, is_active=True)

    def why_taken(self, name: str, asker: "Player | None" = None) -> str:
        """Why this valid name is not free, or nothing if it is. The asker's own names, past and present, are free."""
        others = self.exclude(pk=asker.pk) if asker else self.all()
        if others.filter(name_key=name_key(name)).exists():
            return gettext("Someone already has that name. Try adding an initial.")
        if others.filter(_looks_like(name)).exists():
            return gettext("Someone already has that name, or one that looks just like it. Try adding an initial.")
        if others.filter(pk__in=self.once_named(name)).exists():
            return gettext("That name has been withdrawn. Please choose another.")
        return ""

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=username, **fields)
        player.set_password(password)
        player.save(using=self._db)
        return player

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin, Preferences, _Shaped):
    username = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    name_key = models.CharField(max_length=4 * MAX_NAME_LENGTH, unique=True, editable=False)
    email = models.EmailField(_("e-mail"), blank=True)
    unconfirmed_email = models.EmailField(blank=True, default="")  # It is sent nothing but the link that confirms it.
    is_staff = models.BooleanField(_("staff"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    came_back_on = models.DateField(null=True, blank=True)  # The last day on which a sign-in of theirs was renewed.
    time_zone = models.CharField(max_length=64, blank=True)  # Blank follows the browser.
    # A copy of the sanctions in force, as {kind: InForce}, so that checking each action costs no query.
    restrictions = models.JSONField(default=dict, editable=False)
    is_deleted = models.BooleanField(default=False, editable=False)
    is_sample = models.BooleanField(default=False, editable=False)  # Made by `chickenfoot demo`.

    kind = models.CharField(_("kind"), max_length=12, choices=Kind, default=Kind.ACCOUNT, db_index=True)
    # Many guests may share one, so a guest's `username` is a placeholder that nobody could sign up with.
    guest_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, default="")
    # Who looks after them, or for a guest, who seats them at a shared device.
    carer = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="dependants")
    # A guest who turned out to be that person, and has a game left that could not move. It is deleted with them.
    same_as = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="other_halves")
    link_used_at = models.DateTimeField(null=True, blank=True)  # Or a device was added in another way.
    link_offered_in = models.CharField(max_length=LENGTH, blank=True, default="")  # The game whose result offers it.
    is_link_withheld = models.BooleanField(default=False)  # From their carer: see `accounts/services.py`.
    may_take_over = models.BooleanField(default=False)  # A child's carer has agreed to it.
    called_to = models.CharField(max_length=LENGTH, blank=True, default="", db_index=True)  # A table to go to.

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [models.Index(fields=["id"], condition=models.Q(is_deleted=True), name="deleted_players")]

    def __str__(self) -> str:
        """No name may hold a bracket, so a guest and an account holder never read the same."""
        return gettext("%(name)s (guest)") % {"name": self.name} if self.is_guest and not self.is_deleted else self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = tidy_name(self.username)
        keys = {"name_key": name_key(self.username), **shapes(self.username)}
        if self.guest_name:  # For moderators' searches.
            keys["name_key"] = f"{self.username} {name_key(self.guest_name)}"[: 4 * MAX_NAME_LENGTH]
        vars(self).update(keys)
        if {"username", "guest_name"} & set(kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], *keys}
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    @property
    def name(self) -> str:
        """As `str`, without the mark of a guest."""
        if self.is_deleted:
            return gettext("Former player")
        return (self.guest_name or gettext("Visitor")) if self.is_guest else self.username

    @property
    def name_for_moderators(self) -> str:
        """The log goes on saying whom a ruling was against."""
        entry = self.log.exclude(deleted_name="").first() if self.is_deleted else None
        return entry.who if entry else str(self)

    @property
    def is_guest(self) -> bool:
        return self.kind == Kind.GUEST

    @property
    def is_child(self) -> bool:
        return self.kind == Kind.CHILD

    @property
    def is_looked_after(self) -> bool:
        return self.kind in (Kind.LOOKED_AFTER, Kind.CHILD)

    @property
    def is_new(self) -> bool:
        """They have yet to play a game or a daily deal to its end."""
        return not (self.results.exists() or self.seats.filter(total__isnull=False).exists())

    @property
    def is_nameless(self) -> bool:
        """A guest who began against the bots, and was never asked."""
        return self.is_guest and not (self.guest_name or self.is_deleted)

    @property
    def has_own_device(self) -> bool:
        """A guest of someone's device cannot sign in."""
        return not (self.is_guest and self.carer_id)

    @property
    def can_be_claimed(self) -> bool:
        """Anyone else who has lost every device has a password or a carer to turn to."""
        return self.is_guest and not (self.is_deleted or self.same_as_id)

    @property
    def has_page(self) -> bool:
        return not (self.is_deleted or self.kind in UNLISTED)

    @property
    def is_moderator(self) -> bool:
        return self.has_perm("games.moderate")

    def restriction(self, kind: Restriction) -> InForce | None:
        if kind not in self.restrictions:
            return None
        until, *rest = self.restrictions[kind]
        sanction = InForce(until and datetime.fromisoformat(until), *rest)
        return sanction if sanction.until is None or sanction.until > timezone.now() else None


class FormerName(_Shaped):
    """While it is held nobody else may take it, and with their password it leads its owner back in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.CharField(max_length=4 * MAX_NAME_LENGTH)
    given_up_at = models.DateTimeField(null=True)  # None if a moderator changed it.
    was_a_guests = models.BooleanField(default=False)  # So it was never theirs alone.

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        vars(self).update(shapes(self.name), name_key=name_key(self.name))
        super().save(*args, **kwargs)


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="one_block")]
