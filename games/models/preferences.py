"""How a player likes their table."""

from django.db import models
from django.utils.translation import gettext_lazy as _

HAND_ORDERS = [("dealt", _("As dealt")), ("number", _("By number")), ("points", _("By points"))]
TILE_SIZES = [("small", _("Small")), ("medium", _("Medium")), ("large", _("Large"))]


class Preferences(models.Model):
    numerals = models.BooleanField(_("Large numerals instead of pips"), default=False)
    colours = models.BooleanField(_("A colour for each number"), default=True)
    sounds = models.BooleanField(_("Sounds"), default=True)
    auto_draw = models.BooleanField(_("Draw for me"), default=False)
    auto_play = models.BooleanField(_("Play my only move"), default=False)
    tile_size = models.CharField(_("Tile size"), max_length=6, choices=TILE_SIZES, default="medium")
    hand_order = models.CharField(_("Sort my hand"), max_length=6, choices=HAND_ORDERS, default="dealt")

    SWITCHES = ("numerals", "colours", "sounds", "auto_draw", "auto_play")
    CHOICES = {"tile_size": TILE_SIZES, "hand_order": HAND_ORDERS}

    class Meta:
        abstract = True

    @property
    def preferences(self) -> dict[str, bool | str]:
        return {name: getattr(self, name) for name in (*self.SWITCHES, *self.CHOICES)}

    @property
    def look(self) -> str:
        """The CSS classes that these call for."""
        classes = {"numerals": self.numerals, "plain": not self.colours, "silent": not self.sounds}
        return " ".join([f"tiles-{self.tile_size}", *(name for name, is_on in classes.items() if is_on)])
