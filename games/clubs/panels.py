"""What a member sees of their club just now, on its page and on their home page."""

from datetime import datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format, time_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.clubs.now import ClubNow
from games.clubs.presenters import standings_table
from games.clubs.standings import periods, standings, trophy
from games.clubs.steps import Urgency, club_steps
from games.common.formats import listed
from games.live.html import NOTHING, fragment, joined, render
from games.models import Club, Member
from games.tables.render.listings import card_of, listing_line

LEADERS = 8


def day_of(moment: datetime) -> str:
    """In the active zone."""
    day = timezone.localdate(moment)
    near = {0: _("Today"), 1: _("Tomorrow")}
    return near.get((day - timezone.localdate()).days) or date_format(day, "l j F")


def when(moment: datetime) -> str:
    time = time_format(timezone.localtime(moment)).replace(" ", "\u00a0")
    return _("%(day)s at %(time)s") % {"day": day_of(moment), "time": time}


def night_card(now: ClubNow, player_id: int, *, is_named: bool = False, is_linked: bool = False) -> SafeString:
    """The next game night and its answers, in the active language and zone."""
    if now.night is None:
        return NOTHING
    return fragment(
        "clubs/night.html",
        club=now.club.name if is_named else "",
        is_linked=is_linked,
        path=reverse("club_nights", args=[now.club.code]),
        when=when(now.night.start),
        key=now.night.key,
        has_begun=now.night.start <= timezone.now(),
        is_moved=bool(now.night.moved_to),
        skipped=listed([date_format(timezone.localdate(night.start), "l j F") for night in now.skipped]),
        answer=now.answer_of(player_id),
        coming=listed([str(each.member) for each in now.answers if each.is_coming]),
        not_coming=listed([str(each.member) for each in now.answers if not each.is_coming]),
    )


def club_panel(now: ClubNow, player_id: int) -> SafeString:
    first, *others = club_steps(now, player_id)
    dealt = [
        table for table in now.tables if not (table.is_waiting or table.seats(player_id) or table.is_of(now.evening))
    ]
    return fragment(
        "clubs/now.html",
        step=first,
        detail="" if first.detail == now.club.name else first.detail,
        other=others[0] if others else None,
        listings=joined([listing_line(card_of(table.listing)) for table in dealt]),
        evening=now.evening.get_absolute_url() if now.evening and first.urgency != Urgency.EVENING else "",
        night=NOTHING if now.evening else night_card(now, player_id, is_linked=True),
    )


class Leaders:
    """The top of the current standings and the trophy, read once for all who are shown them."""

    def __init__(self, club: Club, members: dict[int, Member]) -> None:
        self._club, self._period = club, periods(club).current
        self._rows = standings(members, self._period)[:LEADERS]
        self._trophy = trophy(club, members)

    def trophy_card(self) -> SafeString:
        return render("clubs/trophy.html", trophy=self._trophy) if self._trophy else NOTHING

    def panel(self, player_id: int) -> SafeString:
        if not self._rows:
            return NOTHING
        me = next((row.member for row in self._rows if row.member.player_id == player_id), None)
        ranks = standings_table(self._club, self._period, self._rows, is_brief=True)
        return render("clubs/leaders.html", period=self._period, ranks=ranks, me=me)
