"""The daily deal as the home page's button."""

from collections.abc import Sequence
from datetime import date

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.steps import Step, Urgency
from games.daily.queries import Try, counted
from games.models.tables import PUT_BY_AFTER


def daily_step(lately: Sequence[Try], today: date, *, gives_way: bool) -> Step:
    """`lately` is one person's tries since yesterday. If it `gives_way`, it comes only before a game with bots."""
    played = {each.day: each for each in counted(lately).values()}
    urgency = Urgency.MEANWHILE if gives_way else Urgency.DAILY
    for each in lately:
        is_fresh = timezone.now() - each.touched_at < PUT_BY_AFTER
        if each.day not in played and (is_fresh or each.day == today):
            return Step(urgency, _("Carry on the daily deal"), "", reverse("table", args=[each.code]))
    if today in played:
        return Step(Urgency.MEANWHILE, _("See today’s results"), _("A new deal comes tomorrow."), reverse("daily"))
    return Step(
        urgency, _("Play today’s deal"), _("Five minutes. Everyone gets the same tiles."), reverse("daily"), "daily"
    )
