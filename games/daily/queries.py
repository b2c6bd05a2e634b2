"""Who has played which deals, and what each try is worth."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta
from itertools import count
from typing import NamedTuple

from django.db.models import F

from games.models import Seat
from games.models.daily import TryKind

CATCH_UP_DAYS = 7
MOST_EGGS = 10


def open_days(today: date) -> list[date]:
    """Those whose deals can be begun, oldest first."""
    return [today - timedelta(back) for back in range(CATCH_UP_DAYS, -1, -1)]


class Try(NamedTuple):
    player_id: int
    day: date
    game_id: int
    code: str
    kind: str
    touched_at: datetime
    ended_at: datetime | None
    total: int | None  # None unless it was finished.
    is_void: bool
    best: int
    worst: int

    @property
    def is_scored(self) -> bool:
        return self.total is not None and not self.is_void

    @property
    def eggs(self) -> int:
        """1 for the worst that was possible, and 10 only for the best, so that a hard day counts as an easy one."""
        if self.total is None or self.is_void:
            return 0
        if self.total == self.best:
            return MOST_EGGS
        return 1 + (MOST_EGGS - 1) * (self.worst - self.total) // (self.worst - self.best)


def tries(player_ids: Collection[int], since: date = date.min) -> list[Try]:
    """In the order in which they ended, and then those under way."""
    seats = Seat.objects.filter(player__in=player_ids, game__deal__day__gte=since)
    seats = seats.order_by(F("game__ended_at").asc(nulls_last=True), "pk")
    columns = (
        "player",
        "game__deal__day",
        "game",
        "game__code",
        "game__try_kind",
        "game__touched_at",
        "game__ended_at",
    )
    rows = seats.values_list(*columns, "total", "game__is_void", "game__deal__best", "game__deal__worst")
    return list(map(Try._make, rows))


def counted(found: Iterable[Try]) -> dict[tuple[int, date], Try]:
    """By player and day, the first that ended. Two guests who turn out to be one person may each have had one."""
    first: dict[tuple[int, date], Try] = {}
    for each in found:
        if each.ended_at:
            first.setdefault((each.player_id, each.day), each)
    return first


def streak(theirs: Iterable[Try], today: date) -> int:
    """Days in a row whose deal was begun on the day, and finished. Today does not break it until it is over."""
    on_time = {each.day for each in counted(theirs).values() if each.is_scored and each.kind == TryKind.ON_THE_DAY}
    last = today if today in on_time else today - timedelta(1)
    return next(back for back in count() if last - timedelta(back) not in on_time)
