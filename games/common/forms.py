"""What forms share: fields for filters, which may come from a typed address, and showing a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from games.common.refusals import Refusal


class Choice(forms.ChoiceField):
    """An optional choice that forgives letter case and spaces in a typed address."""

    def __init__(self, label: Any, choices: Any) -> None:
        super().__init__(label=label, choices=choices, required=False)

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


def day_field(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d"],  # What a date picker sends. 01/02/2026 could mean either of two days.
        error_messages={"invalid": _("Write a date as year-month-day, such as 2026-12-25.")},
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
    )


class Filters(forms.Form):
    @property
    def problems(self) -> list[str]:
        return [f"{self[name].label}: {error}" for name, errors in self.errors.items() for error in errors]


@contextmanager
def refusal_as_error(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))


def was_changed(form: forms.Form, name: str) -> bool:
    """For a field that is sent with what it showed, so that one left alone undoes no change made elsewhere."""
    return form.data.get(name) != form.data.get(f"was_{name}")
