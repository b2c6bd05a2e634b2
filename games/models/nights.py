"""A club's weekly game night, one week at a time, and who is coming."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta

from django.db import models
from django.utils import timezone

from games.models.clubs import Club, Member

NIGHT_LASTS = timedelta(hours=2)
DOORS_OPEN = timedelta(hours=1)  # Before it begins. Its reminder goes, and the home page leads to the table.
FURTHEST_MOVE = timedelta(days=6)
_EXPECTED_FROM = timedelta(hours=2)  # Before it begins.
_WEEK = timedelta(weeks=1)


class NightQuerySet(models.QuerySet["Night"]):
    def recent(self) -> "NightQuerySet":
        """All that may not be over."""
        return self.filter(day__gte=timezone.localdate() - 2 * _WEEK)


class Night(models.Model):
    """A week has a row only once somebody has answered for it, or it has been moved or skipped."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights", db_index=False)
    day = models.DateField()  # The usual one, in the club's zone.
    moved_to = models.DateTimeField(null=True)
    is_skipped = models.BooleanField(default=False)

    objects = NightQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "day"], name="one_night_a_week")]

    @property
    def usual_start(self) -> datetime:
        assert self.club.night_time
        return datetime.combine(self.day, self.club.night_time, self.club.zone)

    @property
    def start(self) -> datetime:
        return self.moved_to.astimezone(self.club.zone) if self.moved_to else self.usual_start

    @property
    def key(self) -> str:
        """Changes when it moves, so that nobody answers for a time that they did not see."""
        return str(int(self.start.timestamp()))

    @property
    def gathers_from(self) -> datetime:
        """From then on, whoever said yes is expected at the club's table."""
        return self.start - _EXPECTED_FROM

    @property
    def is_near(self) -> bool:
        return self.gathers_from <= timezone.now()


class Answer(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="answers", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="answers")
    is_coming = models.BooleanField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="one_answer_a_night")]


def weeks_ahead(club: Club, stored: Iterable[Night] | None = None) -> Iterator[Night]:
    """Each night that is not over, skipped or not, without end. `stored` is its `recent` ones, if they are at hand."""
    if club.night_day is None or club.night_time is None:
        return
    known = {night.day: night for night in (club.nights.recent() if stored is None else stored)}
    day: date = timezone.localdate(timezone=club.zone) - _WEEK
    day += timedelta((club.night_day - day.weekday()) % 7)
    while True:
        night = known.get(day) or Night(day=day)
        night.club = club
        if night.start > timezone.now() - NIGHT_LASTS:
            yield night
        day += _WEEK


def next_night(club: Club, stored: Iterable[Night] | None = None) -> Night | None:
    """One that has begun is still the next until it would be over."""
    return next((night for night in weeks_ahead(club, stored) if not night.is_skipped), None)


def answered_tonight(club: Club) -> Night | None:
    """The next one, if it is near and has a row, without which it has no answers."""
    night = next_night(club)
    return night if night and night.pk and night.is_near else None
