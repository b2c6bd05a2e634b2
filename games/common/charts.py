"""A line chart as SVG, with one point for each game."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format

WIDTH, HEIGHT = 360, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 10, 10, 26


def chart(series: Sequence[tuple[datetime, int]]) -> dict[str, Any] | None:
    """What common/chart.html draws. Coordinates are whole numbers or text, so that no language adds a comma."""
    if not series:
        return None
    ticks = ticks_between(min(value for _, value in series), max(value for _, value in series))

    def height(value: int) -> int:
        return round(_TOP + (HEIGHT - _TOP - _BOTTOM) * (ticks[-1] - value) / (ticks[-1] - ticks[0]))

    def across(index: int) -> int:
        return round(_LEFT + (WIDTH - _LEFT - _RIGHT) * (index / (len(series) - 1) if len(series) > 1 else 0.5))

    line = [f"{across(index)} {height(value)}" for index, (_, value) in enumerate(series)]
    days = [timezone.localdate(moment) for moment, _ in series]
    names = {day: date_format(day) for day in set(days)}
    return {
        "width": WIDTH,
        "height": HEIGHT,
        "left": _LEFT,
        "right": WIDTH - _RIGHT,
        "line": "M" + "L".join(line),
        "dots": "".join(f"M{point}h0" for point in line),
        "ticks": [{"value": str(tick), "y": str(height(tick))} for tick in ticks],
        "rows": [(names[day], str(value)) for day, (_, value) in zip(days, series, strict=True)],
        "first_day": names[days[0]],
        "last_day": names[days[-1]],
    }


def ticks_between(low: int, high: int) -> range:
    """Up to five round numbers that span the values."""
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= 3)
    first = low // step * step
    return range(first, max(math.ceil(high / step) * step, first + step) + 1, step)
