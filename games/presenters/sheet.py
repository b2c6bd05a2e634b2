"""The score sheet: a row for each player, and a column for each double."""

from typing import Any

from games.queries.table import Table


def score_sheet(table: Table, latest: int) -> dict[str, Any]:
    """`latest` is the double whose column stands out."""
    doubles = range(table.game.rules.set + 1)
    return {
        "is_long": len(doubles) > 7,
        "columns": [{"double": double, "is_latest": double == latest} for double in doubles],
        "rows": [
            {
                "name": seat.name,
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
            for seat, total in zip(table.seats, table.totals, strict=True)
        ],
    }
