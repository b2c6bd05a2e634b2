from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.common import zones
from games.models import Site
from games.models.hosting import MAX_LINE_LENGTH, MAX_PROSE_LENGTH, MAX_SITE_NAME_LENGTH
from games.players.words import TitleField, one_line


def _zones() -> list[tuple[str, Any]]:
    """Without "the same as this device". A browser can report one that the list leaves out, such as Etc/GMT+8."""
    current = Site.current().time_zone
    return sorted({**dict(zones.choices()[1:]), current: current.replace("_", " ")}.items())


class SiteForm(forms.Form):
    name = TitleField(
        _("The site’s name"),
        MAX_SITE_NAME_LENGTH,
        help_text=_("At the top of the players’ pages, such as “The Miller Coop”."),
        required=False,
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("The daily deal changes at midnight there. Weeks begin on Monday, and months on the 1st."),
        choices=_zones,
        widget=zones.Select,
    )
    is_by_invitation = forms.TypedChoiceField(
        label=_("Who may sign up or play as a guest"),
        help_text=_("An invitation is the link to a club, or to a private table or score pad that is still open."),
        choices=[(False, _("Anyone")), (True, _("Only people with an invitation"))],
        coerce=lambda value: value == "True",
    )
    is_daily_off = forms.BooleanField(
        label=_("Turn off the daily deal"), help_text=_("Its results are kept, and come back with it."), required=False
    )


class _PlainText(forms.CharField):
    def __init__(self, label: Any, help_text: Any, *, rows: int = 0) -> None:
        box = forms.Textarea({"rows": rows}) if rows else forms.TextInput({"autocomplete": "off"})
        longest = MAX_PROSE_LENGTH if rows else MAX_LINE_LENGTH
        errors = {"max_length": _("This can be at most %(limit_value)d characters long, and it is %(show_value)d.")}
        super().__init__(
            label=label, help_text=help_text, widget=box, max_length=longest, required=False, error_messages=errors
        )
        self.widget.attrs["form"] = "site"  # The settings' form, from further down the host's page.
        del self.widget.attrs["maxlength"]  # A browser would cut pasted text short without a word.
        self._parting = "\n" if rows else " "

    def to_python(self, value: Any) -> str:
        return self._parting.join(map(one_line, str(value or "").splitlines())).strip()


class BannerForm(forms.Form):
    banner = _PlainText(
        _("A banner for everyone"),
        _("Such as “Down at nine for an upgrade”. It shows at once, at tables too. Empty it to take it down."),
    )


class AboutForm(forms.Form):
    about = _PlainText(_("Who runs this site"), _("In your own words."), rows=4)
    contact = _PlainText(_("How to reach you"), _("An e-mail address, a link or a sentence. Anyone can read it."))
    conduct = _PlainText(_("Rules of conduct"), _("Leave it empty for the usual ones."), rows=5)
    privacy = _PlainText(
        _("More about privacy"),
        _("The page already says what the site stores. Add what only you know, such as where it is kept."),
        rows=3,
    )


class TestMailForm(forms.Form):
    address = forms.EmailField(label=_("Send a test to"), max_length=254)
