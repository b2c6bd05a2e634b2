"""Rules as a game, a club or a player keeps them."""

from functools import lru_cache
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine.rules import Rules, SuitedRules
from games.models.players import Player

MAX_SAVED_NAME = 40


class Preset(models.TextChoices):
    CLASSIC = "classic", _("Classic")
    QUICK = "quick", _("Quick")
    DOUBLE_NINE = "double_nine", _("Double-nine")
    DOUBLE_TWELVE = "double_twelve", _("Double-twelve")
    CUSTOM = "custom", _("House rules")


@lru_cache(maxsize=256)
def _rules(*values: tuple[str, Any]) -> Rules:
    return Rules(**dict(values))


class ChosenRules(models.Model):
    preset = models.CharField(max_length=16, choices=Preset)
    rule_values = models.JSONField()  # Not the preset alone, so that a change to one never rewrites history.
    suits_hand = models.BooleanField(default=False)  # The hand is settled at each table's deal.

    class Meta:
        abstract = True

    @property
    def rules(self) -> Rules:
        return _rules(*self.rule_values.items())

    @property
    def house_rules(self) -> Rules | None:
        """As they were chosen, for another table. None under a preset."""
        if self.preset != Preset.CUSTOM:
            return None
        return SuitedRules.like(self.rules) if self.suits_hand else self.rules

    def rules_for(self, players: int) -> Rules:
        """As they would be dealt to so many."""
        return (self.house_rules or engine.preset(self.preset, players)).for_players(players)

    def take_rules(self, preset: str, rules: Rules) -> None:
        self.preset, self.rule_values, self.suits_hand = preset, rules.to_dict(), isinstance(rules, SuitedRules)


class SavedRules(ChosenRules):
    player = models.ForeignKey(Player, models.CASCADE, related_name="saved_rules")
    name = models.CharField(max_length=MAX_SAVED_NAME)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
