"""The score sheet: a row for each player, and a column for each double."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.models import Status
from games.presenters._standings import in_order
from games.queries.table import Table


def score_sheet(table: Table, latest: int, *, is_ranked: bool = False) -> dict[str, Any]:
    """`latest` is the double whose column stands out. The rows are in the order of the seats, or of the standings."""
    points = [{double: scores[seat.index] for double, scores in table.scores.items()} for seat in table.seats]
    sheet = sheet_of(_doubles(table), latest, list(zip(table.names, points, table.totals, strict=True)))
    return {**sheet, "rows": [sheet["rows"][seat.index] for seat in in_order(table)]} if is_ranked else sheet


def sheet_of(
    doubles: Sequence[int], latest: int | None, lines: Sequence[tuple[str, Mapping[int, int | None], int | str]]
) -> dict[str, Any]:
    """What parts/sheet.html shows. Each line is a name, its points by double, and its total."""
    return {
        "is_long": len(doubles) > 7,
        "columns": [{"double": double, "is_latest": double == latest} for double in doubles],
        "rows": [
            {
                "name": name,
                "index": index,
                "total": total,
                "cells": [{"points": points.get(double), "is_latest": double == latest} for double in doubles],
            }
            for index, (name, points, total) in enumerate(lines)
        ],
    }


def _doubles(table: Table) -> Sequence[int]:
    """The classic sheet always has 0 to 6. A bigger one leaves out the doubles that will never open a round."""
    rules = table.game.rules
    if rules.set > 6 and table.game.status == Status.FINISHED:
        return sorted(table.scores)
    return sorted(rules.doubles[: rules.rounds] if rules.set > 6 and rules.opener != "highest_held" else rules.doubles)
