"""A player's report, and a moderator's ruling."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Report
from games.models.moderation import MAX_REASON_LENGTH


class ReportForm(forms.Form):
    reason = forms.ChoiceField(choices=Report.Reason.choices, widget=forms.RadioSelect)
    note = forms.CharField(
        label=_("Anything to add? (optional)"),
        required=False,
        max_length=MAX_REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )


class RulingForm(forms.Form):
    remedy = forms.CharField(error_messages={"required": _("Choose what to do.")})
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)  # The latest ruling that the page showed.
    hours = forms.TypedChoiceField(
        label=_("For how long"),
        choices=[(1, _("An hour")), (24, _("A day")), (168, _("A week")), (720, _("30 days")), (0, _("For good"))],
        coerce=int,
        initial=24,
        required=False,
        empty_value=None,
    )
    text = forms.CharField(label=_("The new name, or the notice"), required=False, max_length=MAX_REASON_LENGTH)
    reason = forms.CharField(
        label=_("Why"),
        help_text=_("It goes in the log, and the players affected will read it. The sender of a report will not."),
        max_length=MAX_REASON_LENGTH,
        error_messages={"required": _("Please give a reason.")},
    )

    def clean(self) -> dict[str, Any]:
        hours = self.cleaned_data.get("hours")
        hours = self.fields["hours"].initial if hours is None else hours
        return {**self.cleaned_data, "length": timedelta(hours=hours) if hours else None}
