from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.forms import zones
from games.models import Player

_EMAIL_HELP = _("Only used if you forget your password.")


def _relabel(field: forms.Field, label: Any, help_text: Any = "") -> None:
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)


class NameTaken(Exception):
    """Someone else signed up under the same name in the same instant. The form now holds the error."""


class SignupForm(allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self.fields["username"], _("Your name"), _("What the other players will see."))
        _relabel(self.fields["password1"], _("Password"), _("At least 8 characters. A few words work well."))
        _relabel(self.fields["password2"], _("Password again"))
        _relabel(self.fields["email"], _("E-mail (optional)"), _EMAIL_HELP)

    def save(self, request: HttpRequest) -> Any:
        try:
            with transaction.atomic():
                return super().save(request)
        except IntegrityError:
            self.add_error("username", get_adapter().validation_error("username_taken"))
            raise NameTaken from None


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(max_length=100, widget=forms.TextInput({"autocomplete": "username"}))
        _relabel(self.fields["login"], _("Your name"))
        _relabel(self.fields["password"], _("Password"))


class PasswordCheckForm(forms.Form):
    """For changes that someone passing an open tablet should not be able to make."""

    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.player, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(PasswordCheckForm):
    email = forms.EmailField(label=_("E-mail"), help_text=_EMAIL_HELP, required=False, max_length=254)

    field_order = ["email", "password"]


class DeleteAccountForm(PasswordCheckForm):
    is_sure = forms.BooleanField(label=_("I understand that this cannot be undone"))


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zones.choices, required=False)

    class Meta:
        model = Player
        fields = [*Player.SWITCHES, *Player.CHOICES, "time_zone"]
