"""A club's results for one day, and its table for that day's week."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from games.clubs.queries import everyone
from games.common.formats import listed
from games.daily.queries import Try, counted, tries
from games.engine import places
from games.models import Club, Member

DAYS_THAT_COUNT = 5
_WEEK = timedelta(weeks=1)


class DayRow(NamedTuple):
    member: Member
    place: int | None = None  # These two only for a viewer who has played.
    attempt: Try | None = None


class WeekRow(NamedTuple):
    member: Member
    place: int
    days: int
    eggs: int


class ClubResults(NamedTuple):
    club: Club
    day: list[DayRow]
    week: list[WeekRow]
    is_today_held_back: bool
    last_weeks_best: str

    @property
    def have_played(self) -> str:
        return listed([str(row.member) for row in self.day])


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def club_results(club: Club, viewer_id: int, day: date, today: date) -> ClubResults:
    """A day's totals are for those who have played it. Its eggs join the week's for them, or once it is over."""
    members = {member.person.pk: member for member in everyone(club) if member.is_active}
    monday = monday_of(day)
    first = counted(tries(members, monday - _WEEK))
    scored = [each for each in first.values() if each.is_scored]
    shown = [each for each in scored if each.day < today or (viewer_id, each.day) in first]
    on_the_day = [each for each in scored if each.day == day]
    if (viewer_id, day) in first:
        ranks = places([each.total or 0 for each in on_the_day])
        rows = [DayRow(members[each.player_id], rank, each) for rank, each in zip(ranks, on_the_day, strict=True)]
    else:
        rows = [DayRow(members[each.player_id]) for each in on_the_day]
    return ClubResults(
        club,
        sorted(rows, key=lambda row: row.place or 0),
        _week(members, shown, monday),
        is_today_held_back=len(shown) < len(scored) and monday == monday_of(today),
        last_weeks_best=listed([str(row.member) for row in _week(members, shown, monday - _WEEK) if row.place == 1]),
    )


def _week(members: Mapping[int, Member], scored: Sequence[Try], monday: date) -> list[WeekRow]:
    eggs: dict[int, list[int]] = {}
    for each in scored:
        if monday_of(each.day) == monday:
            eggs.setdefault(each.player_id, []).append(each.eggs)
    sums = {pk: sum(sorted(eggs[pk])[-DAYS_THAT_COUNT:]) for pk in members if pk in eggs}
    ranked = zip(sums.items(), places([-total for total in sums.values()]), strict=True)
    rows = [WeekRow(members[pk], place, len(eggs[pk]), total) for (pk, total), place in ranked]
    return sorted(rows, key=lambda row: row.place)
