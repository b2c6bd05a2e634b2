from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from games.common import zones
from games.common.forms import Choice, Filters, day_field
from games.engine.rules import MIN_PLAYERS
from games.models import Club, Game, Ranking
from games.models.clubs import MAX_TITLE_LENGTH
from games.models.players import FACES
from games.players.words import TitleField
from games.rules.forms import NewTableForm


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
    night_time = forms.TimeField(
        label=_("At what time"),
        required=False,
        input_formats=["%H:%M", "%H:%M:%S", "%Hh%M", "%Hh", "%H.%M", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p"],
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )

    _OWN = ("name", "face", "time_zone", "night_day", "night_time")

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


class DrawForm(forms.Form):
    table_size = forms.TypedChoiceField(label=_("At most this many at a table"), coerce=int)
    after_draw = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sizes = {size: str(size) for size in range(MIN_PLAYERS, club.rules.max_players + 1)}
        self.fields["table_size"].choices = {**sizes, 2: _("2, or 3 if one is left over")}  # type: ignore[attr-defined]


class GameFilters(Filters):
    SHOWN = {
        "wins": _("Wins"),
        "podiums": _("Podiums"),
        "ahead": _("Ahead"),
        "behind": _("Behind"),
        "streak": _("Longest streak"),
        "left_out": _("Left out"),
    }

    member = forms.IntegerField(label=_("Player"), required=False)
    against = forms.IntegerField(label=_("Opponent"), required=False)
    show = Choice(_("Result"), SHOWN.items())
