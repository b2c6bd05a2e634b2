"""What a person has said about a file, as keys and values.

A key names its subject by a digest of what is written there. So it holds no names, and still fits when the file comes
again with more games in it.

| key | value |
| --- | --- |
| `dates`, `captions`, `running`, `empty`, `short`, `repeats` | The answer to a question about the whole file |
| `crosses`, `merged`, `carried` | Likewise, to one of `doubts.py` |
| `sheet:SHEET`, `table:ROW:COLUMN`, `game:GAME` | `in` or `out` |
| `counts:SHEET`, `year:SHEET` | `rounds` or `games`; and the year of dates that have none |
| `row:ROW:COLUMN`, `label:TEXT` | A `RowUse`, for a row of the table at that column, or for all with that label |
| `column:COLUMN:HEADING` | A `Use`, for every column in that position with that heading |
| `cell:ROW:COLUMN` | What it should say. Nothing leaves it out |
| `running:GAME`, `line:GAME:NAME` | `yes` or `no`; and `left`, `zero` or `total` |
"""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from hashlib import blake2b

Advice = Mapping[str, str]
IN, OUT, YES, NO = "in", "out", "yes", "no"


class Use(StrEnum):
    """What a column is. The first four say whose each row is, and the next four hold points."""

    NAMES = "names"
    DATES = "dates"
    GAMES = "games"
    ROUNDS = "rounds"
    PLAYER = "player"
    ROUND = "round"
    GAME = "game"
    TOTAL = "total"
    OUT = "out"


class RowUse(StrEnum):
    HEADINGS = "headings"
    SCORES = "scores"
    FIRST = "first"  # Scores that begin a game, with or without headings above them.
    TOTAL = "total"
    OUT = "out"


def digest(*texts: object) -> str:
    return blake2b(repr(texts).encode(), digest_size=8).hexdigest()


def unique_digest(seen: Counter[str], *texts: object) -> str:
    """Things that read the same are told apart by their order."""
    seen[key := digest(*texts)] += 1
    return key if seen[key] == 1 else digest(key, seen[key])
