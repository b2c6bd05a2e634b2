"""The form for a new table."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.engine import Rules, full_set, preset
from games.engine.rules import HAND_SIZES, MAX_PLAYERS, MIN_PLAYERS
from games.models.games import Game, Preset
from games.services.lobby import choose_clock
from games.services.refusals import Refusal

CLASSIC = Rules()
HOUSE_RULES = list(CLASSIC.to_dict())


def _number_choice(label: Any, choices: list[tuple[Any, Any]]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, empty_value=None, required=False)


class NewTableForm(forms.Form):
    preset = forms.ChoiceField(choices=Preset.choices, initial=Preset.CLASSIC, widget=forms.RadioSelect)
    is_public = forms.BooleanField(
        label=_("List this table publicly"),
        help_text=_("Otherwise only people with the link or the code can find it."),
        required=False,
    )
    is_rated = forms.BooleanField(
        label=_("Make it a rated game"), help_text=_("It counts towards skill ratings. No bots."), required=False
    )
    clock_seconds = forms.IntegerField(
        label=_("Turn clock"),
        required=False,
        widget=forms.Select(
            choices=[
                ("", _("None, or 45 seconds if public or rated")),
                (0, _("No clock")),
                *((seconds, format_lazy(_("{} seconds"), seconds)) for seconds in (15, 30, 45, 60, 90, 120)),
            ]
        ),
    )
    capacity = _number_choice(
        _("Seats"), [("", _("As many as the tiles allow")), *((n, n) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1))]
    )

    set = _number_choice(
        _("Set"), [(6, _("Double-six, 28 tiles")), (9, _("Double-nine, 55 tiles")), (12, _("Double-twelve, 91 tiles"))]
    )
    hand = forms.IntegerField(
        label=_("Tiles dealt to each player"),
        min_value=HAND_SIZES[0],
        max_value=HAND_SIZES[-1],
        initial=CLASSIC.hand,
        required=False,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), help_text=_("Leave empty for one round for each double."), min_value=1, required=False
    )
    opening_sides = _number_choice(
        _("The opening double takes"), [(4, _("Four tiles, one a side")), (6, _("Six tiles, a foot each side"))]
    )
    opener = forms.ChoiceField(
        label=_("A round opens with"),
        choices=[("highest_held", _("The highest unused double held")), ("in_order", _("Each double in order"))],
        required=False,
    )
    blanks = forms.ChoiceField(
        label=_("Blanks left in hand"),
        choices=[
            ("pips", _("Cost nothing")),
            ("double_50", _("The double blank costs 50")),
            ("each_25", _("Every blank half costs 25")),
        ],
        required=False,
    )
    blocked = forms.ChoiceField(
        label=_("When nothing can fit"),
        choices=[("draw_out", _("Draw until the yard is empty")), ("stop", _("The round stops at once"))],
        required=False,
    )

    house_rules: Rules | None = None

    @staticmethod
    def as_chosen(rules: Rules) -> dict[str, Any]:
        """Rules as this form's `initial`."""
        return {**rules.to_dict(), "rounds": None if rules.rounds == rules.set + 1 else rules.rounds}

    @property
    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in HOUSE_RULES]

    @property
    def choices(self) -> dict[str, Any]:
        """What a valid form was given, as the `initial` of the next. A clock left to the site stays left to it."""
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        if not self["clock_seconds"].data:
            del given["clock_seconds"]
        return given

    def clean_clock_seconds(self) -> int | None:
        try:
            return choose_clock(
                self.cleaned_data["clock_seconds"], self.cleaned_data["is_public"], self.cleaned_data["is_rated"]
            )
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> None:
        name = self.cleaned_data.get("preset")
        if name == Preset.CUSTOM:
            self.house_rules = rules = self._clean_house_rules()
        else:
            for hidden in HOUSE_RULES:
                self.errors.pop(hidden, None)
            rules = preset(name) if name else None
        capacity = self.cleaned_data.get("capacity")
        if rules and capacity and capacity > rules.max_players:
            reason = _("With %(tiles)d tiles and hands of %(hand)d, at most %(most)d can play. Choose fewer seats.")
            sums = {"tiles": len(full_set(rules.set)), "hand": rules.hand, "most": rules.max_players}
            self.add_error("capacity", reason % sums)

    def _clean_house_rules(self) -> Rules | None:
        values = {name: self.cleaned_data[name] for name in HOUSE_RULES if self.cleaned_data.get(name)}
        highest = values.get("set", CLASSIC.set)
        if values.get("rounds", 1) > highest + 1:
            reason = _("Each round opens with a different double, and this set has only %(doubles)d.")
            self.add_error("rounds", reason % {"doubles": highest + 1})
        tiles = len(full_set(highest))
        if values.get("hand", CLASSIC.hand) * MIN_PLAYERS >= tiles:
            reason = _("This set has %(tiles)d tiles and the yard needs one, so even two hands can hold only %(most)d.")
            self.add_error("hand", reason % {"tiles": tiles, "most": (tiles - 1) // MIN_PLAYERS})
        return None if self.errors.keys() & HOUSE_RULES else Rules.from_dict(values)


class TableRulesForm(NewTableForm):
    """For a table that is already open, which stays as public and as rated as it was."""

    def __init__(self, game: Game, data: Mapping[str, Any] | None) -> None:
        kept = {name: getattr(game, name) for name in ("preset", "is_public", "is_rated", "clock_seconds")}
        capacity = None if game.capacity == game.rules.max_players else game.capacity
        super().__init__(data, initial={**self.as_chosen(game.rules), **kept, "capacity": capacity})
        self.fields["is_public"].disabled = self.fields["is_rated"].disabled = True
