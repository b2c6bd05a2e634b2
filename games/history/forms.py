"""The filters on the history and leaderboard pages."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.common.forms import Choice, Filters, day_field
from games.history.queries import Opponent, Wanted, house_rules_played, opponents_called, pad_seats
from games.models import Outcome, Player, Preset, Standing
from games.models.names import bot_names_in_every_language, name_key
from games.rules.book import in_brief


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
        played = [(rules.key, in_brief(rules)) for rules in house_rules_played(player)]
        self.fields["rules"].choices += played  # type: ignore[attr-defined]

    @property
    def chosen(self) -> dict[str, Any]:
        """The filters that were given and understood."""
        return {name: value for name, value in self.cleaned_data.items() if value and name != "page"}

    @property
    def wanted(self) -> Wanted:
        return Wanted(**self.chosen)

    def clean_opponent(self) -> Opponent:
        name = self.cleaned_data["opponent"]
        if not name:
            return None
        # People first, since someone may have had a name before a bot was given it in another language.
        if people := opponents_called(self.player, name):
            return people
        bots = {name_key(shown): stored for shown, stored in bot_names_in_every_language().items()}
        bot = bots.get(name_key(name))
        if pad_seats(self.player, Wanted(opponent=name)).exists():
            return bot if bot and name_key(bot) == name_key(name) else str(name)
        if bot is None:
            raise forms.ValidationError(_("No other player is called “%(name)s”."), params={"name": name})
        return bot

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
