"""The score sheet: a row for each player, and a column for each double."""

from collections.abc import Sequence
from typing import Any

from games.queries.table import Table


def score_sheet(table: Table, latest: int) -> dict[str, Any]:
    """`latest` is the double whose column stands out."""
    doubles = _doubles(table)
    return {
        "is_long": len(doubles) > 7,
        "columns": [{"double": double, "is_latest": double == latest} for double in doubles],
        "rows": [
            {
                "name": name,
                "index": seat.index,
                "total": total,
                "cells": [
                    {
                        "points": table.scores[double][seat.index] if double in table.scores else None,
                        "is_latest": double == latest,
                    }
                    for double in doubles
                ],
            }
            for seat, name, total in zip(table.seats, table.names, table.totals, strict=True)
        ],
    }


def _doubles(table: Table) -> Sequence[int]:
    """The classic sheet always has 0 to 6. A bigger one leaves out the doubles that will never open a round."""
    rules = table.game.rules
    if rules.set > 6 and (table.game.ended_early or len(table.scores) == rules.rounds):
        return sorted(table.scores)
    return range(rules.set + 1 - rules.rounds if rules.set > 6 and rules.opener == "in_order" else 0, rules.set + 1)
