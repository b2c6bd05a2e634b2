"""Line charts as SVG."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format

_RIGHT, _TOP, _BOTTOM = 12, 12, 24
Points = Sequence[tuple[int, float]]


class Plot(NamedTuple):
    """Steps run across it from `first` to `last`. Coordinates are text, so that no language adds a comma."""

    width: int
    height: int
    first: int
    last: int
    ticks: range
    is_low_on_top: bool = False
    sign: str = ""
    left: int = 40  # Room for the ticks' figures.

    def across(self, step: int) -> str:
        part = (step - self.first) / (self.last - self.first)
        return str(round(self.left + (self.width - self.left - _RIGHT) * part))

    def down(self, value: float) -> str:
        part = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return str(round(_TOP + (self.height - _TOP - _BOTTOM) * (part if self.is_low_on_top else 1 - part)))

    def places(self, points: Points) -> list[str]:
        return [f"{self.across(step)} {self.down(value)}" for step, value in points]

    def grid(self) -> dict[str, Any]:
        ticks = [{"value": f"{self.sign}{tick}" if tick else "0", "y": self.down(tick)} for tick in self.ticks]
        return {**self._asdict(), "right": self.width - _RIGHT, "ticks": ticks}

    def race(self, caption: str, steps: Iterable[int], lines: Iterable[tuple[int, str, Points]]) -> dict[str, Any]:
        """What common/race.html draws. Each line has its colour's number, and a name."""
        drawn = [
            {"index": index, "name": name, "path": "M" + "L".join(self.places(points)), "end": self.down(points[-1][1])}
            for index, name, points in lines
        ]
        rounds = [{"number": str(step), "x": self.across(step)} for step in steps]
        return {**self.grid(), "caption": caption, "rounds": rounds, "lines": drawn}


def chart(series: Sequence[tuple[datetime, int]]) -> dict[str, Any] | None:
    """What common/chart.html draws, with one point for each game. One game is no trend."""
    if len(series) < 2:
        return None
    values, day_name = [value for _, value in series], cache(date_format)
    plot = Plot(360, 170, 0, len(values) - 1, ticks_between(min(values), max(values)))
    line, days = plot.places([*enumerate(values)]), [day_name(timezone.localdate(moment)) for moment, _ in series]
    paths = {"line": "M" + "L".join(line), "dots": "".join(f"M{point}h0" for point in line)}
    rows = list(zip(days, map(str, values), strict=True))
    return {**plot.grid(), **paths, "rows": rows, "first_day": days[0], "last_day": days[-1]}


def ticks_between(low: int, high: int) -> range:
    """Up to five round numbers that span the values."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= 3)
    first = low // step * step
    return range(first, max(math.ceil(high / step) * step, first + step) + 1, step)
