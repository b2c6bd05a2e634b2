from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from games.common import zones
from games.common.forms import Choice, Filters, day_field
from games.models import Club, Game, Ranking
from games.models.clubs import MAX_CALL_URL_LENGTH, MAX_TITLE_LENGTH
from games.models.players import FACES
from games.players.words import TitleField
from games.rules.forms import NewTableForm


def _time_field() -> forms.TimeField:
    return forms.TimeField(
        label=_("At what time"),
        required=False,
        input_formats=["%H:%M", "%H:%M:%S", "%Hh%M", "%Hh", "%H.%M", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p"],
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )


class ClubForm(NewTableForm):
    name = TitleField(_("The club’s name"), MAX_TITLE_LENGTH)
    face = forms.ChoiceField(choices=FACES, required=False, widget=forms.RadioSelect)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Game night, days and years are counted in it."),
        choices=lambda: zones.choices()[1:],
        widget=zones.Select,
        required=False,
    )
    night_day = forms.TypedChoiceField(
        label=_("Game night"),
        choices=[("", _("No usual day")), *WEEKDAYS.items()],
        coerce=int,
        empty_value=None,
        required=False,
    )
    night_time = _time_field()
    call_url = forms.URLField(
        label=_("A link to your video call"),
        help_text=_("Members see it at the club’s tables."),
        required=False,
        max_length=MAX_CALL_URL_LENGTH,
        assume_scheme="https",
        validators=[URLValidator(["https", "http"])],
        error_messages={"invalid": _("That is not a link. Copy it whole from the call, beginning with https://")},
        widget=forms.TextInput({"inputmode": "url", "autocomplete": "off"}),
    )

    _OWN = ("name", "face", "time_zone", "night_day", "night_time", "call_url")

    def __init__(self, data: Mapping[str, Any] | None, like: Club | Game | None, zone: str) -> None:
        initial: dict[str, Any] = {"time_zone": zone, "face": ""}
        if like:
            initial |= {name: getattr(like, name) for name in ("preset", "is_rated", "clock_seconds")}
            initial |= self.as_chosen(like.house_rules) if like.house_rules else {}
        if isinstance(like, Club):
            initial |= {name: getattr(like, name) for name in self._OWN}
        super().__init__(data, initial=initial)
        self.fields["is_public"].disabled = self.fields["capacity"].disabled = True
        self.fields["is_rated"].label = _("Make its games rated")
        self.fields["is_rated"].help_text = _("They then count towards skill ratings, with no guests, bots or pauses.")

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.initial["time_zone"])

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("night_day") is not None and not (
            self.cleaned_data.get("night_time") or self["night_time"].errors
        ):
            self.add_error("night_time", _("Game night needs a time as well as a day."))

    @property
    def settings(self) -> dict[str, Any]:
        """As `clubs.make` and `clubs.change` take them."""
        names = (*self._OWN, "preset", "is_rated", "clock_seconds")
        return {"house_rules": self.house_rules, **{name: self.cleaned_data[name] for name in names}}


class RankingForm(forms.Form):
    ranking = forms.ChoiceField(label=_("What ranks"), choices=Ranking.choices)
    min_games = forms.IntegerField(label=_("Fewest games to be ranked"), min_value=1, max_value=1000)


class SeasonForm(forms.Form):
    name = TitleField(_("The season’s name"), MAX_TITLE_LENGTH)
    first_day = day_field(_("First day, if before today"))


class MoveForm(forms.Form):
    day = day_field(_("Day"))
    at = _time_field()

    def clean(self) -> None:
        if not self.errors and None in self.cleaned_data.values():
            raise forms.ValidationError(_("Game night needs a time as well as a day."))


class GameFilters(Filters):
    SHOWN = {
        "wins": _("Wins"),
        "ahead": _("Ahead"),
        "behind": _("Behind"),
        "streak": _("Longest streak"),
        "left_out": _("Left out"),
    }

    member = forms.IntegerField(label=_("Player"), required=False)
    against = forms.IntegerField(label=_("Opponent"), required=False)
    show = Choice(_("Result"), SHOWN.items())
