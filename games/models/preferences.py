"""How a player likes their table."""

from django.db import models
from django.utils.translation import gettext_lazy as _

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


class Preferences(models.Model):
    numerals = models.BooleanField(_("Large numerals instead of pips"), default=False)
    colours = models.BooleanField(_("A colour for each number"), default=True)
    sounds = models.BooleanField(_("Sounds"), default=True)
    auto_draw = models.BooleanField(_("Draw for me"), default=False)
    auto_play = models.BooleanField(_("Play my only move"), default=False)
    undo = models.BooleanField(_("Two seconds to undo a move"), default=False)
    tile_size = models.CharField(_("Tile size"), max_length=6, choices=TILE_SIZES, default="medium")
    hand_order = models.CharField(_("Sort my hand"), max_length=6, choices=HAND_ORDERS, default="dealt")
    face = models.CharField(_("My face"), max_length=8, choices=FACES, blank=True, default="")
    table_choices = models.JSONField(default=dict, editable=False)  # The new-table form, as they last filled it in.

    SWITCHES = ("numerals", "colours", "sounds", "auto_draw", "auto_play", "undo")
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
