"""A pad as one person sees it."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine import Tile
from games.engine.scoring import places
from games.live.html import render
from games.models import Pad, PadSeat
from games.pads import changes
from games.pads.permissions import Role
from games.pads.queries import Scores, costs, guests_on, possible, scores_of
from games.rules.book import BOOK
from games.tables.render.result import podium, sheet_of
from games.tables.render.tiles import lone_tile


class _Row(NamedTuple):
    seat: PadSeat
    place: int | None
    total: int
    points: int | None
    is_in: bool
    is_out: bool
    may_write: bool
    can_be_freed: bool
    seen: str  # What an entry made from this page says that it saw.


def pad_lines(scores: Scores, role: Role, number: int | None = None) -> SafeString:
    """`number` is the round to show, if not the current one. With scripts, the page shows any from `data`."""
    pad, seats, totals = scores.pad, scores.seats, scores.totals
    first = 0 if any(seat.is_in(0) for seat in seats) else 1
    is_asked_for = number is not None
    number = scores.current_round if number is None or not first <= number <= pad.rounds else number
    ranks = places(totals, {seat.index for seat in seats if seat.has_left})
    out = pad.went_out.get(str(number))
    rows = [
        _Row(
            seat,
            ranks[seat.index],
            totals[seat.index],
            seat.points[number],
            seat.is_in(number),
            out == seat.index,
            role.may_write(seat),
            seat.is_claimed and seat.index != role.seat,
            urlencode([each for each in (("was_out", out), ("was", seat.points[number])) if each[1] is not None]),
        )
        for seat in seats
    ]
    held = list(changes.held(scores, role))
    mine = None if role.seat is None else seats[role.seat]
    context = {
        "pad": pad,
        "role": role,
        "day": pad.day and date_format(pad.day),
        "mine": None if mine and role.is_shut_out and not mine.is_claimed else mine,
        "unclaimed": [seat for seat in seats if seat.written_name and not seat.player_id],
        "guests": () if role.keeps_score else guests_on(scores),
        "rows": rows,
        "target": pad.target and BOOK["target"].line(pad.target),
        "number": number,
        "is_asked_for": is_asked_for,
        "before": number - 1 if number > first else None,
        "after": number + 1 if number < pad.rounds else None,
        "opener": pad.doubles[number - 1] if number else None,
        "doubles": sorted(pad.doubles),
        "has_claims": any(row.can_be_freed for row in rows),
        "can_write": any(row.may_write for row in rows),
        "sheet": pad.rounds and sheet(scores),
        "changes": list(changes.corrections(scores)),
        "held": held,
        "uncontested": changes.uncontested(held),
        "next_to_join": min(scores.next_to_join, pad.rounds),
        "to_join": sorted({scores.current_round, min(scores.next_to_join, pad.rounds)}),
        "highest_total": max(totals),
        "data": json.dumps({**_data(scores, first), "keepsScore": role.keeps_score}),
        **(podium(seats, [seat.name for seat in seats]) if any(seat.place for seat in seats) else {}),
    }
    return render("pads/live.html", **context)


def on_screen(scores: Scores) -> SafeString:
    """For a television. At an evening it stays with its table, from one game to the next."""
    if (entry := scores.pad.entry) and entry.evening_id:
        at_table = Pad.objects.filter(entry__evening=entry.evening_id, entry__table_number=entry.table_number)
        scores = scores_of(at_table.filter(is_hidden=False).order_by("pk").last() or scores.pad)
    pad, seats, totals = scores.pad, scores.seats, scores.totals if scores.pad.ended_at else scores.settled_totals
    ranks = (
        [seat.place for seat in seats]
        if pad.ended_at
        else places(totals, {seat.index for seat in seats if seat.has_left})
    )
    double = None if pad.ended_at else pad.doubles[scores.current_round - 1]
    is_scored = bool(pad.ended_at or scores.full_rounds)
    rows = [(ranks[seat.index] if is_scored else None, seat, totals[seat.index]) for seat in seats]
    return render(
        "pads/screen.html",
        pad=pad,
        number=scores.current_round,
        double=double,
        tile=None if double is None else lone_tile(Tile(double, double), False),
        seated=[seat.name for seat in seats if not seat.has_left],
        rows=sorted(rows, key=lambda row: row[0] or len(seats) + 1),
        headline=podium(seats, [seat.name for seat in seats])["headline"] if any(seat.place for seat in seats) else "",
    )


def sheet(scores: Scores) -> SafeString:
    pad = scores.pad
    played = sorted(pad.doubles[number - 1] for number in scores.counted_rounds)
    totals = scores.totals
    lines = [(_sheet_name(seat), scores.by_double(seat), totals[seat.index]) for seat in scores.seats]
    return sheet_of(played, None if pad.ended_at else pad.doubles[scores.current_round - 1], lines)


def _sheet_name(seat: PadSeat) -> str:
    """An agreed score has no column, and without it the line would not add up."""
    agreed = seat.points[0]
    return _("%(name)s (started on %(points)d)") % {"name": seat.name, "points": agreed} if agreed else seat.name


def blank_sheet(doubles: Sequence[int], names: list[str]) -> SafeString:
    return sheet_of(doubles, None, [(name, {}, "") for name in [*names, *[""] * 8][: max(8, len(names))]])


def _data(scores: Scores, first: int) -> dict[str, Any]:
    """All that static/pads/ needs to go on with no signal."""
    pad, numbers = scores.pad, range(scores.pad.rounds + 1)
    return {
        "version": pad.version,
        "first": first,
        "rounds": pad.rounds,
        "doubles": pad.doubles,
        "out": pad.went_out,
        "counted": [0, *scores.counted_rounds],
        "isOver": bool(pad.ended_at),
        "seats": [
            {"name": seat.name, "points": seat.points, "isIn": list(map(seat.is_in, numbers)), "hasLeft": seat.has_left}
            for seat in scores.seats
        ],
        **possible(pad.set, pad.blanks)._asdict(),
    }


@cache
def tiles(highest: int, blanks: str) -> list[tuple[Tile, int, SafeString]]:
    """For the keypad: each with its cost and its face."""
    return [(tile, cost, lone_tile(tile, False)) for tile, cost in costs(highest, blanks).items()]
