"""A club's usual day and time."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit

import icalendar
from django.utils import timezone

from games.clubs._models import Club

_LASTS = timedelta(hours=2)


def next_night(club: Club) -> datetime | None:
    """In the club's zone. One that has begun is still the next until it would be over."""
    if club.night_day is None or club.night_time is None:
        return None
    since = (timezone.now() - _LASTS).astimezone(club.zone)
    night = datetime.combine(
        since.date() + timedelta((club.night_day - since.weekday()) % 7), club.night_time, club.zone
    )
    return night if night > since else night + timedelta(weeks=1)


def calendar(club: Club, first: datetime, url: str) -> bytes:
    """A weekly event that keeps the club's time across changes of the clocks."""
    event = icalendar.Event.new(
        uid=f"{club.code}@{urlsplit(url).hostname}",
        summary=club.name,
        description=url,
        url=url,
        start=first,
        end=first + _LASTS,
    )
    event.add("rrule", {"freq": "weekly"})
    file = icalendar.Calendar.new(prodid="-//Chicken Foot//Clubs//EN", subcomponents=[event])
    file.add_missing_timezones(first_date=first.date() - timedelta(days=366))
    return bytes(file.to_ical())
