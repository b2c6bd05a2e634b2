"""How a try went, as daily/result.html shows it."""

from datetime import date
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.daily import lines
from games.daily.lines import Slip
from games.engine import Tile
from games.models.daily import PERSON
from games.replays.records import Played, played_through
from games.replays.steps import link
from games.tables.render.board import LIVE_FRAME, board_svg
from games.tables.render.words import you_played
from games.tables.snapshot import Table


class RoundRow(NamedTuple):
    opener: Tile
    points: int
    best: int
    best_line: str  # Where it parts from theirs, if it does.


def rounds_of(table: Table) -> list[Played]:
    """For a try that was finished."""
    rounds = list(table.game.rounds.all())
    return [played_through(table, rounds, each.number) for each in rounds]


def how_it_went(table: Table) -> dict[str, Any]:
    assert table.deal
    deal, mine = table.deal, rounds_of(table)
    slips, path = lines.slips(deal, mine), reverse("daily_best", args=[deal.day])
    first_slips = {slip.round: path + link(slip.round, slip.move + 1) for slip in reversed(slips)}
    rows = [
        RoundRow(line.positions[0].board.opener, line.positions[-1].points[PERSON], best, first_slips.get(number, ""))
        for number, (line, best) in enumerate(zip(mine, deal.best_by_round, strict=True), 1)
    ]
    costliest = max(slips, key=lambda slip: slip.points, default=None)
    return {"rounds": rows, "verdict": _verdict(rows), "costliest": costliest and _costliest(table, costliest)}


def _verdict(rows: list[RoundRow]) -> str:
    above = sum(row.points - row.best for row in rows)
    if not above:
        return _("The best that was possible!")
    sentence = ngettext("%(points)d point off the best possible.", "%(points)d points off the best possible.", above)
    return sentence % {"points": above}


def _costliest(table: Table, slip: Slip) -> dict[str, Any]:
    sentence = ngettext(
        "%(tile)s on %(target)s could have saved %(points)d point.",
        "%(tile)s on %(target)s could have saved %(points)d points.",
        slip.points,
    )
    board = slip.position.board.lay(slip.better)
    return {
        "round": slip.round,
        "played": you_played(slip.played),
        "better": sentence % {**slip.better._asdict(), "points": slip.points},
        "board": board_svg(board, slip.position.rules, _("The board, with the better move"), frame=LIVE_FRAME),
        "hand": slip.position.hands[PERSON],
        "path": reverse("replay", args=[table.game.code]) + link(slip.round, slip.move),
    }


def days_in_a_row(days: int) -> str:
    return ngettext("%(days)d day in a row", "%(days)d days in a row", days) % {"days": days} if days > 1 else ""


def line_to_share(day: date, rows: list[RoundRow], streak: int, site_url: str) -> str:
    """A full star is a round at its best. It has no tile and no total, so it does not even say what can be had."""
    title = _("Chicken Foot, %(day)s") % {"day": date_format(day, "j F")}
    parts = [
        title,
        "".join("★" if row.points == row.best else "☆" for row in rows),
        _verdict(rows),
        days_in_a_row(streak) and f"{days_in_a_row(streak)}.",
    ]
    return " ".join([*filter(None, parts), site_url + reverse("daily", args=[day])])
