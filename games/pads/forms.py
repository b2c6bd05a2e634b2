"""Starting a pad, scoring on it, and entering a past game."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.common.forms import day_field, was_changed
from games.models import Member, PadChange
from games.models.pads import MAX_POINTS, MAX_SEATS
from games.players.words import MAX_TYPED
from games.rules.forms import CLASSIC, is_unusual, rule_field

_SETS = {
    6: _("Double-six, 28 tiles"),
    9: _("Double-nine, 55 tiles"),
    12: _("Double-twelve, 91 tiles"),
    15: _("Double-fifteen, 136 tiles"),
    18: _("Double-eighteen, 190 tiles"),
}
_Kind = PadChange.Kind
_HOUSE_RULES = ("blanks", "rounds", "target", "order")  # Those that a scorekeeper needs.


def _points(label: Any, **options: Any) -> forms.IntegerField:
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
    return forms.IntegerField(label=label, min_value=0, max_value=MAX_POINTS, widget=widget, **options)


def _name(label: Any, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"list": "known-names", "autocomplete": "off"})
    return forms.CharField(label=label, max_length=MAX_TYPED, widget=widget, **options)


def names_in(typed: str) -> list[str]:
    return [name for each in re.split(r"[\n\r,;\t]", typed) if (name := each.strip())]


class NewPadForm(forms.Form):
    members = forms.TypedMultipleChoiceField(coerce=int, required=False, widget=forms.CheckboxSelectMultiple)
    names = forms.CharField(
        label=_("Players’ names, one on each line"),
        required=False,
        max_length=MAX_SEATS * MAX_TYPED,
        widget=forms.Textarea({"rows": 4, "autocapitalize": "words"}),
    )
    set = forms.TypedChoiceField(label=_("Set"), choices=_SETS.items(), coerce=int, required=False)
    blanks, rounds, target, order = map(rule_field, _HOUSE_RULES)

    def __init__(self, known: Mapping[Member, str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._known = {member.pk: member for member in known}
        self.fields["members"].choices = [(each.pk, label) for each, label in known.items()]  # type: ignore[attr-defined]
        if known:
            self.fields["names"].label = _("Anyone else, one name on each line")
            self.fields["names"].widget.attrs["rows"] = 2

    def clean(self) -> None:
        highest = self.cleaned_data["set"] = self.cleaned_data.get("set") or 6
        if (self.cleaned_data.get("rounds") or 0) > highest + 1:
            reason = _("Each round opens with a different double, and this set has only %(doubles)d.")
            self.add_error("rounds", reason % {"doubles": highest + 1})

    @property
    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _HOUSE_RULES]

    @property
    def has_house_rules(self) -> bool:
        return any(map(is_unusual, self.house_rule_fields))

    @property
    def line_up(self) -> list[Member | str]:
        return [*(self._known[pk] for pk in self.cleaned_data["members"]), *names_in(self.cleaned_data["names"])]

    @property
    def rules(self) -> dict[str, Any]:
        """As `pads.start` takes them."""
        chosen = self.cleaned_data
        rules = {name: chosen[name] or getattr(CLASSIC, name) for name in _HOUSE_RULES}
        return {**rules, "highest": chosen["set"], "rounds": chosen["rounds"] or chosen["set"] + 1}


class EntryForm(forms.Form):
    key = forms.RegexField(r"^[0-9A-Za-z]{1,32}\Z")
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in (_Kind.SCORE, _Kind.OUT, _Kind.OPENER)])
    round = forms.IntegerField(min_value=0, max_value=99)
    seat = forms.IntegerField(min_value=0, max_value=99)
    value = _points(_("Points"), required=False)
    was = _points("", required=False)
    was_out = forms.IntegerField(min_value=0, max_value=99, required=False)
    was_over = forms.BooleanField(required=False)
    is_sure = forms.BooleanField(required=False)


class LatecomerForm(forms.Form):
    name = _name(_("Their name"))
    agreed = _points(_("The score that they start on"))
    number = forms.IntegerField(min_value=1, max_value=99)


class CorrectionsForm(forms.Form):
    day = day_field(_("Date"))

    def changed(self, name: str) -> bool:
        return bool(self.data.get(name, "").strip()) and was_changed(self, name)

    @property
    def names(self) -> dict[int, str]:
        return {
            index: self.data[f"name{index}"][:MAX_TYPED] for index in range(MAX_SEATS) if self.changed(f"name{index}")
        }


class PastGameForm(forms.Form):
    day = day_field(_("Date"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["day"].required = True
        for number in range(MAX_SEATS):
            self.fields[f"name{number}"] = _name(_("Player %(number)d") % {"number": number + 1}, required=False)
            self.fields[f"total{number}"] = _points(_("Total"), required=False)

    @property
    def lines(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name{number}"], self[f"total{number}"]) for number in range(MAX_SEATS)]

    def clean(self) -> None:
        for name, total in self.lines:
            has_name, has_total = bool(self.cleaned_data.get(name.name)), self.cleaned_data.get(total.name) is not None
            if has_name != has_total and not (name.errors or total.errors):
                self.add_error(total.name if has_name else name.name, _("Each player needs both a name and a total."))

    @property
    def totals(self) -> list[tuple[str, int]]:
        found = [(self.cleaned_data[name.name], self.cleaned_data[total.name]) for name, total in self.lines]
        return [line for line in found if line[0]]
