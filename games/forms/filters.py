"""The filters on the history, leaderboard and replay pages."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from games._rule_book import in_brief
from games.models import Outcome, Player, Standing, bot_names
from games.models.games import Preset
from games.models.players import name_key
from games.queries import history
from games.queries._all_games import real_rows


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


class HistoryFilters(Filters):
    opponent = forms.CharField(
        label=_("Opponent"), required=False, max_length=100, widget=forms.TextInput({"list": "rivals"})
    )
    rules = Choice(_("Rules"), [("", _("Any")), *Preset.choices])
    result = Choice(_("Result"), [("", _("Any")), *Outcome.choices])
    tiles = Choice(_("Played"), [("", _("Any")), ("online", _("Online")), ("real", _("Real tiles"))])
    since = day_field(_("From"))
    until = day_field(_("To"))
    page = forms.IntegerField(label=_("Page"), required=False, min_value=1)

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player
        played = [(rules.key, in_brief(rules)) for rules in history.house_rules_played(player)]
        self.fields["rules"].choices += played  # type: ignore[attr-defined]

    @property
    def chosen(self) -> dict[str, Any]:
        """The filters that were given and understood."""
        return {name: value for name, value in self.cleaned_data.items() if value and name != "page"}

    def clean_opponent(self) -> Player | str | None:
        name = self.cleaned_data["opponent"]
        if not name:
            return None
        # People first, since someone may have had a name before a bot was given it in another language.
        if person := Player.objects.named(name).exclude(pk=self.player.pk).first() or self._guest_called(name):
            return person
        bots = {name_key(shown): stored for shown, stored in bot_names.in_every_language().items()}
        bot = bots.get(name_key(name))
        if any(rows.exists() for _feature, rows in real_rows(self.player, name)):
            return bot if bot and name_key(bot) == name_key(name) else str(name)
        if bot is None:
            raise forms.ValidationError(_("No other player is called “%(name)s”."), params={"name": name})
        return bot

    def _guest_called(self, name: str) -> Player | None:
        guests = history.guest_opponents(self.player)
        return next((guest for guest in guests if name_key(name) in (name_key(guest.name), name_key(str(guest)))), None)

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The last day comes before the first."))


class LeaderboardFilters(Filters):
    board = Choice(
        _("Board"), [(name, name) for name in (Standing.RATING, Standing.WINS, Standing.AVERAGE, Standing.BOTS)]
    )
    period = Choice(_("Period"), [("all", _("All time")), ("month", _("This month")), ("week", _("This week"))])
    among = Choice(_("Players"), [("everyone", _("Everyone")), ("family", _("People I have played"))])
    size = forms.IntegerField(label=_("Table size"), required=False, min_value=2, max_value=5)


class ReplayFilters(Filters):
    round = forms.IntegerField(label=_("Round"), required=False, min_value=1)
    move = forms.IntegerField(label=_("Move"), required=False, min_value=0)
