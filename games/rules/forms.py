"""The form on which a table's or a club's rules are chosen."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self

from django import forms
from django.db import transaction
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.common.forms import refusal_as_error
from games.engine import Rules, full_set, preset
from games.engine.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS, NAMES, PRESETS, SPANS, SuitedRules
from games.models import Game, Player, Preset, SavedRules
from games.models.names import name_key
from games.models.rules import MAX_SAVED_NAME
from games.players.words import TitleField
from games.rules.book import BOOK, SUITED
from games.rules.services import choose_clock, save_rules

CLASSIC = Rules()
HOUSE_RULES = list(NAMES)
_USUAL, _USUAL_AMONG_STRANGERS = _("As usual: no clock"), _("As usual: 45 seconds")


def _number_choice(label: Any, choices: list[tuple[Any, Any]]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, empty_value=None, required=False)


def rule_field(name: str) -> forms.Field:
    """Left empty, a rule is classic."""
    wording, classic = BOOK[name], getattr(CLASSIC, name)
    if name in CHOICES:
        choices = [(value, lazy(wording.line, str)(value)) for value in CHOICES[name]]
        kind: Any = type(classic)
        widget = forms.RadioSelect if wording.is_wordy else forms.Select
        return forms.TypedChoiceField(
            label=wording.question, choices=choices, coerce=kind, initial=classic, widget=widget, required=False
        )
    least, most = SPANS[name][0], SPANS[name][-1]
    span = {"question": wording.question, "least": least, "most": most}
    out_of_range = format_lazy(_("{question} Choose a number from {least} to {most}."), **span)
    return forms.IntegerField(
        label=wording.question,
        help_text=wording.hint,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), out_of_range),
        min_value=least,
        max_value=None if name == "rounds" else most,  # The set limits it, and `clean` says so.
        initial=None if wording.hint else classic,
        required=False,
    )


def is_unusual(field: forms.BoundField) -> bool:
    return str(field.value() or "") not in ("", str(getattr(CLASSIC, field.name)))


def _as_house_rules(name: str) -> Rules:
    """Those that deal as this preset does, at a table of any size."""
    rules = preset(name)
    return rules if rules == preset(name, MIN_PLAYERS) else SuitedRules.like(rules)


_RuleFields: Any = type("_RuleFields", (forms.Form,), {name: rule_field(name) for name in BOOK})


class NewTableForm(_RuleFields):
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
        help_text=_("A public or rated game usually has 45 seconds, and any other no clock."),
        required=False,
        widget=forms.Select(
            {"data-usual": _USUAL, "data-usual-among-strangers": _USUAL_AMONG_STRANGERS},
            choices=[
                ("", _USUAL),
                (0, _("No clock")),
                *((seconds, format_lazy(_("{} seconds"), seconds)) for seconds in (15, 30, 45, 60, 90, 120)),
            ],
        ),
    )
    capacity = _number_choice(
        _("Seats"), [("", _("As many as the tiles allow")), *((n, n) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1))]
    )

    suits_hand = forms.BooleanField(
        label=SUITED, help_text=_("The fewer who play, the more tiles each takes."), required=False
    )
    save_as = TitleField(_("To use these rules again, give them a name"), MAX_SAVED_NAME, required=False)
    replace_saved = forms.BooleanField(label=_("Replace the rules that have this name"), required=False)

    house_rules: Rules | None = None
    saved: Mapping[str, SavedRules] = {}  # By their values of `preset`.
    initial: dict[str, Any]
    is_name_taken = False  # By other saved rules.
    _player: Player | None = None
    _newly_saved: SavedRules | None = None

    def offering(self, player: Player) -> Self:
        """With their saved rules among the presets."""
        self._player, self.saved = player, {f"saved-{each.pk}": each for each in player.saved_rules.all()}
        self.fields["preset"].choices = [*Preset.choices[:-1], *self.saved.items(), Preset.choices[-1]]
        if self.initial.get("preset", Preset.CLASSIC) not in (*Preset.values, *self.saved):  # Since forgotten.
            self.initial = {**self.initial, "preset": Preset.CUSTOM}
        return self

    @contextmanager
    def saving_rules(self) -> Iterator[None]:
        """Around what a valid form is for. If it named its house rules, both are done or neither. Raises Refusal."""
        with transaction.atomic():
            yield
            name = self.cleaned_data.get("save_as")
            if name and self._player and self.house_rules and self["preset"].data == Preset.CUSTOM:
                self._newly_saved = save_rules(self._player, name, self.house_rules)

    @staticmethod
    def as_chosen(rules: Rules) -> dict[str, Any]:
        """Rules as this form's `initial`."""
        rounds = None if rules.rounds == rules.set + 1 else rules.rounds
        return {**rules.to_dict(), "rounds": rounds, "suits_hand": isinstance(rules, SuitedRules)}

    @property
    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in BOOK]

    @property
    def usual_fields(self) -> list[forms.BoundField]:
        return [field for field in self.house_rule_fields if not BOOK[field.name].is_rare]

    @property
    def rare_fields(self) -> list[forms.BoundField]:
        return [field for field in self.house_rule_fields if BOOK[field.name].is_rare]

    @property
    def has_rare_choice(self) -> bool:
        return any(field.errors or is_unusual(field) for field in self.rare_fields)

    @property
    def chosen_rules(self) -> Rules:
        """Those of a valid form."""
        return self.house_rules or _as_house_rules(self.cleaned_data["preset"])

    @property
    def terms(self) -> dict[str, Any]:
        """Those of a valid form, as a table's services take them."""
        table = {name: self.cleaned_data[name] for name in ("capacity", "clock_seconds")}
        return {"preset_name": self.cleaned_data["preset"], "house_rules": self.house_rules, **table}

    @property
    def saved_name(self) -> str:
        """That of the saved rules which a valid form picked, or has left as they were."""
        picked = self.saved.get(self["preset"].data)
        same = (each for each in self.saved.values() if each.house_rules == self.house_rules)
        return str(picked or next(same, ""))

    @property
    def choices(self) -> dict[str, Any]:
        """What a valid form was given, as the `initial` of the next. A clock left to the site stays left to it."""
        once = ("save_as", "replace_saved")
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in (None, "") and name not in once
        }
        if not self["clock_seconds"].data:
            del given["clock_seconds"]
        return {**given, "preset": f"saved-{self._newly_saved.pk}" if self._newly_saved else self["preset"].data}

    @property
    def preset_answers(self) -> dict[str, dict[str, Any]]:
        """What each preset and each of the saved rules would put in the fields, so that they can be adjusted."""
        blank = {name: None if BOOK[name].hint else getattr(CLASSIC, name) for name in BOOK}
        offered = {name: _as_house_rules(name) for name in PRESETS}
        offered |= {key: each.house_rules or each.rules for key, each in self.saved.items()}
        return {key: blank | self.as_chosen(rules) for key, rules in offered.items()}

    def clean_clock_seconds(self) -> int | None:
        with refusal_as_error(self, "clock_seconds"):
            return choose_clock(*(self.cleaned_data[name] for name in ("clock_seconds", "is_public", "is_rated")))
        return None

    def clean(self) -> None:
        name = self.cleaned_data.get("preset")
        if name == Preset.CUSTOM:
            self.house_rules = rules = self._clean_house_rules()
            self._ask_before_replacing()
        else:
            for hidden in (*HOUSE_RULES, "save_as"):
                self.errors.pop(hidden, None)
            if name in self.saved:
                self.house_rules, self.cleaned_data["preset"] = self.saved[name].house_rules, Preset.CUSTOM
            rules = self.chosen_rules if name else None
        capacity = self.cleaned_data.get("capacity")
        if rules and capacity and capacity > rules.max_players:
            reason = _("With %(tiles)d tiles and hands of %(hand)d, at most %(most)d can play. Choose fewer seats.")
            sums = {"tiles": len(full_set(rules.set)), "hand": rules.hand, "most": rules.max_players}
            self.add_error("capacity", reason % sums)

    def _ask_before_replacing(self) -> None:
        wanted = name_key(self.cleaned_data.get("save_as", ""))
        others = [each for each in self.saved.values() if each.house_rules != self.house_rules]
        self.is_name_taken = any(name_key(each.name) == wanted for each in others)
        if self.is_name_taken and not self.cleaned_data.get("replace_saved"):
            self.add_error("save_as", _("You have other rules by that name. Choose another, or tick the box below."))

    def _clean_house_rules(self) -> Rules | None:
        values = {name: self.cleaned_data[name] for name in HOUSE_RULES if self.cleaned_data.get(name)}
        highest = values.get("set", CLASSIC.set)
        if values.get("rounds", 1) > highest + 1:
            reason = _("Each round opens with a different double, and this set has only %(doubles)d.")
            self.add_error("rounds", reason % {"doubles": highest + 1})
        if self.cleaned_data.get("suits_hand"):
            self.errors.pop("hand", None)
        if self.errors.keys() & HOUSE_RULES:
            return None
        rules = Rules.from_dict(values)
        if self.cleaned_data.get("suits_hand"):
            return SuitedRules.like(rules)
        if rules.max_players < MIN_PLAYERS:
            reason = _("This set has %(tiles)d tiles and the yard needs one, so two hands can hold only %(most)d each.")
            self.add_error(
                "hand", reason % {"tiles": len(full_set(highest)), "most": rules.tiles_to_deal // MIN_PLAYERS}
            )
            return None
        return rules


class TableRulesForm(NewTableForm):
    """For a table that is already open, which stays as public and as rated as it was."""

    def __init__(self, game: Game, data: Mapping[str, Any] | None) -> None:
        kept = {name: getattr(game, name) for name in ("preset", "is_public", "is_rated", "clock_seconds")}
        capacity = None if game.capacity == game.rules.max_players else game.capacity
        super().__init__(data, initial={**self.as_chosen(game.house_rules or game.rules), **kept, "capacity": capacity})
        self.fields["is_public"].disabled = self.fields["is_rated"].disabled = True
