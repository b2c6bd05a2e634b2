"""Choosing a file of old scores, and answering for it in the preview."""

import re

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.common.forms import day_field, was_changed
from games.common.refusals import Refusal
from games.sheets import MAX_BYTES
from games.sheets.advice import Advice, RowUse, Use, digest
from games.sheets.files import MAX_CELL, tidy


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
        advice = {key: value for key, value in chosen.items() if was_changed(self, key)}
        day = self.cleaned_data["undated"]
        return advice | ({"undated": str(day)} if day and str(day) != so_far.get("undated") else {})
