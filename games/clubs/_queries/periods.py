"""Years, seasons and all time, each as a span of moments."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs._models import Club, Season

ALL_TIME = "all"


class Period(NamedTuple):
    key: str
    title: str
    since: datetime | None
    until: datetime | None
    ranking: str
    min_games: int
    tiles: str = ""  # "real" or "online" narrows it to those games.

    @property
    def query(self) -> str:
        return f"period={self.key}&tiles={self.tiles}" if self.tiles else f"period={self.key}"

    @property
    def span(self) -> Q:
        bounds = {"ended_at__gte": self.since, "ended_at__lt": self.until}
        kind = Q(is_real=self.tiles == "real") if self.tiles else Q()
        return kind & Q(**{test: moment for test, moment in bounds.items() if moment})


class Periods(NamedTuple):
    """Each list has the newest first."""

    seasons: list[Period]
    years: list[Period]
    all_time: Period

    @property
    def all(self) -> list[Period]:
        return [self.all_time, *self.seasons, *self.years]

    @property
    def current(self) -> Period:
        return next((season for season in self.seasons if not season.until), self.years[0])

    @property
    def past(self) -> list[Period]:
        now = timezone.now()
        over = [each for each in (*self.seasons, *self.years) if each.until and each.until <= now]
        return sorted(over, key=lambda each: each.until or now, reverse=True)

    def find(self, key: str) -> Period | None:
        """The current one, if no key is given."""
        key = key.strip().lower() or self.current.key
        return next((each for each in self.all if each.key == key), None)


def periods(club: Club) -> Periods:
    now, zone = timezone.now(), club.zone
    first = club.games.exclude(ended_at=None).order_by("ended_at").values_list("ended_at", flat=True).first() or now
    years = range(now.astimezone(zone).year, min(first, now).astimezone(zone).year - 1, -1)

    def year(number: int) -> Period:
        since, until = (datetime(each, 1, 1, tzinfo=zone) for each in (number, number + 1))
        return Period(str(number), str(number), since, until, club.ranking, club.min_games)

    def season(it: Season) -> Period:
        ranked = it if it.closed_at else club
        return Period(f"s{it.pk}", it.name, it.opened_at, it.closed_at, ranked.ranking, ranked.min_games)

    all_time = Period(ALL_TIME, _("All time"), None, None, club.ranking, club.min_games)
    return Periods(list(map(season, club.seasons.all())), list(map(year, years)), all_time)
