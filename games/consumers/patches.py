"""Sending only the lines of a page that this socket has not already been sent.

Most of a table is the same after a move. This is both smaller and cheaper than compressing it for each seat.
"""

from functools import lru_cache

Patch = list[str | list[int]]  # New lines, and [start, end] runs of old ones. static/js/socket.js applies it.


@lru_cache(maxsize=64)  # The seats of one table ask for the same patch of what they share, one after another.
def patch(old: str, new: str) -> Patch:
    if not old:
        return [new]
    known = old.split("\n")
    places = dict(zip(known, range(len(known)), strict=True))
    known.append("\n")  # No line is this, so a run ends here without a test of its length.
    steps: Patch = []
    run = [-1, -1]
    for line in new.split("\n"):
        if known[run[1]] == line:
            run[1] += 1
        elif line in places:
            steps.append(run := [places[line], places[line] + 1])
        else:
            steps.append(line)
            run = [-1, -1]
    return steps
