from typing import Any

from allauth.account.forms import SetPasswordForm
from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.accounts import label_new_password
from games.models.preferences import TILE_SIZES
from games.services import _guests
from games.services.refusals import Refusal


def _child_field() -> forms.BooleanField:
    help_text = _("No public page, private tables only, and chat in the ready-made phrases only.")
    return forms.BooleanField(label=_("This is a child"), help_text=help_text, required=False)


class AddForm(forms.Form):
    name = forms.CharField(
        label=_("Their name"), max_length=_guests.MAX_TYPED, widget=forms.TextInput({"autocomplete": "off"})
    )
    is_child = _child_field()

    def clean_name(self) -> str:
        try:
            return _guests.valid_name(self.cleaned_data["name"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class CareForm(forms.Form):
    numerals = forms.BooleanField(label=_("Large numerals instead of pips"), required=False)
    tile_size = forms.ChoiceField(label=_("Tile size"), choices=TILE_SIZES)
    is_child = _child_field()
    may_take_over = forms.BooleanField(
        label=_("They may take the account over"),
        help_text=_("Once they set a password, it is an ordinary account and you no longer look after it."),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.initial["is_child"]:
            self.fields["may_take_over"].widget = forms.HiddenInput()


class TakeOverForm(SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        label_new_password(self)
