from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.common import zones
from games.models import Site
from games.models.hosting import MAX_SITE_NAME_LENGTH
from games.players.words import TitleField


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


class TestMailForm(forms.Form):
    address = forms.EmailField(label=_("Send a test to"), max_length=254)
