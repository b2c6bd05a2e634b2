"""Game night as a calendar's file, and the address at which a member's calendar follows it."""

from calendar import monthrange
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

import icalendar
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.common.formats import whole_number
from games.models import Club, Member, Night
from games.models.nights import NIGHT_LASTS, weeks_ahead

ALARM = timedelta(minutes=30)
_LOOK_AGAIN = timedelta(hours=1)
_YEARS_OF_ZONE = 8
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


def feed_path(member: Member) -> str:
    """A calendar has no cookie. This works for as long as they are a member."""
    return reverse("club_calendar_feed", args=[_key(member)])


def feed_owner(key: str) -> Member | None:
    found = Member.objects.active().filter(pk=whole_number(key.partition("-")[0]) or 0, club__is_closed=False)
    member = found.select_related("club").first()
    return member if member and constant_time_compare(key, _key(member)) else None


def _key(member: Member) -> str:
    digest = salted_hmac("calendar", f"{member.pk}:{member.club.code}", algorithm="sha256").hexdigest()
    return f"{member.pk}-{digest[:20]}"


def calendar(club: Club, url: str) -> bytes:
    """A weekly event that keeps the club's time across changes of the clocks, less and plus the nights that differ."""
    file = icalendar.Calendar.new(prodid="-//Chicken Foot//Clubs//EN", name=club.name, refresh_interval=_LOOK_AGAIN)
    stored = list(club.nights.recent())
    if first := next(weeks_ahead(club, stored), None):
        file.add_component(_zone(club, first.day.year))
        file.add_component(weekly := _event(club, url, first.usual_start))
        weekly.add("rrule", {"freq": "weekly", "byday": _WEEKDAYS[first.day.weekday()]})
        for night in stored:
            if night.day >= first.day:
                _add_exception(file, weekly, night, url)
    return bytes(file.to_ical())


def _add_exception(file: icalendar.Calendar, weekly: icalendar.Event, night: Night, url: str) -> None:
    if night.is_skipped:
        weekly.add("exdate", night.usual_start)
    elif night.moved_to:
        file.add_component(moved := _event(night.club, url, night.start))
        moved.add("recurrence-id", night.usual_start)


def _event(club: Club, url: str, start: datetime) -> icalendar.Event:
    alarm = icalendar.Alarm()
    for name, value in (("action", "DISPLAY"), ("description", club.name), ("trigger", -ALARM)):
        alarm.add(name, value)
    event = icalendar.Event.new(
        uid=f"{club.code}@{urlsplit(url).hostname}",
        summary=club.name,
        description=url,
        url=url,
        start=start,
        end=start + NIGHT_LASTS,
    )
    event.add("sequence", club.night_changes)
    event.add_component(alarm)
    return event


def _zone(club: Club, year: int) -> icalendar.Timezone:
    """Outlook reads only yearly rules, and the library lists dates. A zone that follows no such rule keeps them."""
    first, last = (datetime(each, 1, 1, tzinfo=UTC).date() for each in (year - 2, year + _YEARS_OF_ZONE))
    zone = icalendar.Timezone.from_tzid(club.time_zone, first_date=first, last_date=last)
    periods: list[Any] = zone.subcomponents
    changes = [each for each in periods if each.TZOFFSETFROM != each.TZOFFSETTO]
    rules = [_yearly_rule([each.DTSTART, *(start for start, _end in each.rdates)]) for each in changes]
    if changes and all(rules):
        zone.subcomponents = changes
        for change, rule in zip(changes, rules, strict=True):
            del change["rdate"]
            change.add("rrule", rule)
    return zone


def _yearly_rule(dates: list[datetime]) -> dict[str, object] | None:
    weeks = [{(each.day + 6) // 7, *[-1] * (each.day + 7 > monthrange(each.year, each.month)[1])} for each in dates]
    shared = set.intersection(*weeks)
    if len(dates) < _YEARS_OF_ZONE or not shared or len({(each.month, each.weekday()) for each in dates}) > 1:
        return None
    return {"freq": "yearly", "bymonth": dates[0].month, "byday": f"{min(shared)}{_WEEKDAYS[dates[0].weekday()]}"}
