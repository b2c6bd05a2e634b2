import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.common.forms import day_field
from games.common.refusals import Refusal
from games.models import Member, PadChange
from games.models.pads import MAX_POINTS, MAX_SEATS
from games.players.words import MAX_TYPED
from games.rules.forms import CLASSIC, is_unusual, rule_field
from games.sheets import MAX_BYTES
from games.sheets.advice import Advice, RowUse, Use, digest
from games.sheets.files import MAX_CELL, tidy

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
        typed = (name.strip() for name in re.split(r"[\n\r,;\t]", self.cleaned_data["names"]))
        return [*(self._known[pk] for pk in self.cleaned_data["members"]), *filter(None, typed)]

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
    """Each field comes with what it showed, so that one left alone undoes nobody else's correction."""

    day = day_field(_("Date"))

    def changed(self, name: str) -> bool:
        return bool(self.data.get(name, "").strip()) and self.data[name] != self.data.get(f"was_{name}")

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


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("A spreadsheet: .xlsx, .xls, .ods, CSV or TSV"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )
    pasted = forms.CharField(
        label=_("Or paste its cells"), required=False, strip=False, widget=forms.Textarea({"rows": 5})
    )

    name, content = "", b""

    def clean(self) -> None:
        if file := self.cleaned_data.get("file"):
            self.name, self.content = tidy(file.name)[:100], file.read(MAX_BYTES + 1)
        elif self.cleaned_data.get("pasted", "").strip():
            self.content = self.cleaned_data["pasted"].encode()
        elif not self.errors:
            raise forms.ValidationError(_("Choose a file, or paste some cells."))


class AnswerForm(forms.Form):
    """The whole preview is one form, so that no button loses what was chosen or typed elsewhere on it."""

    answer = forms.RegexField(r"^(?!undated|year)[a-z]+(:[0-9a-f]{1,16}){0,2}=\w{0,20}\Z", required=False)
    # Where it is, its key, its column's, and a digest of its text.
    cell = forms.RegexField(
        r"^[0-9.]{5,20} [0-9a-f]{16}:[0-9]{1,5} column:[0-9]{1,5}:[0-9a-f]{16} \w+\Z", required=False
    )
    text = forms.CharField(max_length=MAX_CELL, required=False)
    row_use = forms.ChoiceField(choices=[(use, use) for use in RowUse], required=False)
    column_use = forms.ChoiceField(choices=[(use, use) for use in Use], required=False)
    year = forms.IntegerField(label=_("Year"), min_value=1900, max_value=2199, required=False)
    year_of = forms.RegexField(r"^[0-9a-f]{16}\Z", required=False)
    undated = day_field(_("The date of games that have none"))

    @property
    def at(self) -> str:
        return str(self.cleaned_data["cell"].partition(" ")[0])

    def on_the_grid(self, so_far: Advice) -> dict[str, str | None]:
        if not self.cleaned_data["cell"]:
            if {"mend", "blank", "restore", "set_row", "set_column"} & self.data.keys():
                raise Refusal(gettext("Choose a cell first."))
            return {}
        _at, key, column, shown = self.cleaned_data["cell"].split()
        text = tidy(self.cleaned_data["text"])
        advice: dict[str, str | None] = {f"cell:{key}": text} if text and digest(text) != shown else {}
        if "blank" in self.data or "restore" in self.data:
            advice[f"cell:{key}"] = "" if "blank" in self.data else None
        elif "set_column" in self.data:
            advice[column] = self.cleaned_data["column_use"] or None
        elif "set_row" in self.data and self.cleaned_data["row_use"]:
            advice[f"row:{key}"] = self.cleaned_data["row_use"]
        elif "set_row" in self.data:
            advice |= dict.fromkeys(each for each in so_far if each.startswith(f"row:{key.partition(':')[0]}:"))
        return advice

    def of_the_file(self) -> dict[str, str]:
        key, _equals, value = self.cleaned_data["answer"].partition("=")
        year, sheet = self.cleaned_data["year"], self.cleaned_data["year_of"]
        return ({key: value} if key else {}) | ({f"year:{sheet}": str(year)} if year and sheet else {})

    def of_the_club(self, so_far: Advice) -> dict[str, str]:
        """Who is who, where that was changed, and the date of games that have none."""
        chosen = {
            key: value
            for key, value in self.data.items()
            if re.fullmatch(r"name:[0-9a-f]{16}=\w{1,20}", f"{key}={value}")
        }
        advice = {key: value for key, value in chosen.items() if value != self.data.get(f"was_{key}")}
        day = self.cleaned_data["undated"]
        return advice | ({"undated": str(day)} if day and str(day) != so_far.get("undated") else {})
