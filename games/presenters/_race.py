"""The graph of a game: how far each player was behind the leader, round by round."""

from itertools import accumulate
from operator import add
from typing import Any

from django.utils.translation import gettext as _

from games.presenters._standings import in_order
from games.presenters.charts import ticks_between
from games.queries.table import Table

_WIDTH, _HEIGHT = 360, 190
_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 12, 12, 24


def running_totals(table: Table) -> list[tuple[int, ...]]:
    """Each seat's total after each round, in the order played."""
    return list(accumulate(table.scores.values(), lambda totals, points: tuple(map(add, totals, points))))


def race(table: Table) -> dict[str, Any] | None:
    """What parts/race.html draws. Totals all climb together and would tangle, so it shows the gaps between them."""
    gaps = [[total - min(totals) for total in totals] for totals in [(0,) * len(table.seats), *running_totals(table)]]
    rounds = len(gaps) - 1
    if rounds < 2:
        return None
    ticks = ticks_between(0, max(map(max, gaps)))

    def across(number: int) -> str:
        return str(round(_LEFT + (_WIDTH - _LEFT - _RIGHT) * number / rounds))

    def down(gap: int) -> str:
        return str(round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * gap / ticks[-1]))

    return {
        "caption": _("The race: points behind the leader after each round"),
        "width": _WIDTH,
        "height": _HEIGHT,
        "left": _LEFT,
        "right": _WIDTH - _RIGHT,
        "ticks": [{"value": f"+{tick}" if tick else "0", "y": down(tick)} for tick in ticks],
        "rounds": [{"number": number, "x": across(number)} for number in range(1, rounds + 1)],
        "lines": [
            {
                "index": seat.index,
                "name": seat.name,
                "path": "M" + "L".join(f"{across(n)} {down(gap[seat.index])}" for n, gap in enumerate(gaps)),
                "end": down(gaps[-1][seat.index]),
            }
            for seat in in_order(table)
        ],
    }
