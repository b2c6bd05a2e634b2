"""The field for a name that is no account's."""

from typing import Any

from django import forms

from games.services._guests import MAX_TYPED
from games.services.refusals import Refusal
from games.services.titles import valid_title


class TitleField(forms.CharField):
    def __init__(self, label: Any, longest: int, **options: Any) -> None:
        super().__init__(label=label, max_length=MAX_TYPED, widget=forms.TextInput({"autocomplete": "off"}), **options)
        self._longest = longest

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return valid_title(typed, self._longest) if typed else ""
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
