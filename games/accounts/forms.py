import re
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.forms import SetPasswordForm
from django import forms
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.accounts import addresses
from games.accounts.services import before_reset, confirm_name
from games.common import zones
from games.common.refusals import Refusal
from games.models import Player
from games.models.players import MAX_NAME_LENGTH, TILE_SIZES
from games.players import sanctions, traces
from games.players.permissions import Can, may
from games.players.words import MAX_TYPED

_EMAIL_HELP = _("In case you forget your password. Other players never see it.")
_PASSWORD_HELP = _("At least 8 characters. A few words work well.")


def _name_field(help_text: Any = "") -> forms.CharField:
    """Longer than any name, so that the rules for names are what refuse one."""
    box = forms.TextInput({"autocomplete": "username"})
    return forms.CharField(label=_("Your name"), help_text=help_text, max_length=254, widget=box)


def _relabel(field: forms.Field, label: Any, help_text: Any = "") -> None:
    field.label, field.help_text = label, help_text
    field.widget.attrs.pop("placeholder", None)


def label_new_password(form: forms.Form) -> None:
    _relabel(form.fields["password1"], _("New password"), _PASSWORD_HELP)
    _relabel(form.fields["password2"], _("New password again"))


class NameTaken(Exception):
    """The name turned out not to be free, as when two sign up in the same instant. The form now holds the error."""


class SignupForm(allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = _name_field(_("What the other players will see, so not your e-mail address."))
        _relabel(self.fields["password1"], _("Password"), _PASSWORD_HELP)
        _relabel(self.fields["password2"], _("Password again"))
        _relabel(self.fields["email"], _("E-mail (optional)"), _EMAIL_HELP)

    def save(self, request: HttpRequest) -> Any:
        address = self.cleaned_data.pop("email")  # allauth would trust it at once.
        try:
            with transaction.atomic():
                player = super().save(request)
                confirm_name(player)
                sanctions.receive(request, player)
                traces.require_name_not_held(player, player.username)
                addresses.change(player, address)
                return player
        except (IntegrityError, Refusal) as error:
            taken = get_adapter().validation_error("username_taken")
            self.add_error("username", str(error) if isinstance(error, Refusal) else taken)
            raise NameTaken from None


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = _name_field()
        _relabel(self.fields["password"], _("Password"))

    def clean_login(self) -> str:
        name: str = super().clean_login()
        # Browsers once cut a long name short at sign-up, and its owner may never have noticed.
        cut = Player.objects.named(name[:MAX_NAME_LENGTH]).first() if len(name) > MAX_NAME_LENGTH else None
        return cut.username if cut and not Player.objects.named(name).exists() else name

    def clean(self) -> Any:
        try:
            return super().clean()
        except forms.ValidationError as error:
            if error.code == "username_password_mismatch" and (hint := self._hint()):
                raise forms.ValidationError(hint) from None
            raise

    def _hint(self) -> str:
        name, password = self.cleaned_data["login"], self.cleaned_data["password"]
        for player in Player.objects.once_named(name):
            if player.check_password(password):
                sentence = gettext("Your name has been changed to “%(name)s”. Sign in with that name.")
                return sentence % {"name": player}
        if re.fullmatch(r".+@.+\..+", name) and not Player.objects.named(name).exists():
            return gettext("That looks like an e-mail address. Sign in with your name, as the other players see it.")
        return ""


class NewPasswordForm(allauth.ResetPasswordKeyForm):
    """What a reset link opens."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        label_new_password(self)

    def save(self) -> None:
        before_reset(self.user)
        super().save()


class ChangePasswordForm(allauth.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _relabel(self.fields["oldpassword"], _("Your password now"))
        label_new_password(self)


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

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(player, *args, **kwargs)
        if not may(player, Can.USE_PASSWORD):
            del self.fields["password"]


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=zones.choices, widget=zones.Select, required=False)

    class Meta:
        model = Player
        fields = [*Player.SWITCHES, *Player.CHOICES, "time_zone"]


def _child_field() -> forms.BooleanField:
    help_text = _("No public page, private tables only, and chat in the ready-made phrases only.")
    return forms.BooleanField(label=_("This is a child"), help_text=help_text, required=False)


class AddForm(forms.Form):
    name = forms.CharField(label=_("Their name"), max_length=MAX_TYPED, widget=forms.TextInput({"autocomplete": "off"}))
    is_child = _child_field()


class NameForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=MAX_TYPED, widget=forms.TextInput({"autocomplete": "off"}))


class CareForm(forms.Form):
    name = forms.CharField(label=_("Their name"), max_length=MAX_TYPED, required=False)
    numerals = forms.BooleanField(label=_("Large numerals instead of pips"), required=False)
    tile_size = forms.ChoiceField(label=_("Size of tiles and words"), choices=TILE_SIZES)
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
