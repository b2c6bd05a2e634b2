"""Sending only the lines of a page that this socket has not already been sent.

Most of a table is the same after a move. This is both smaller and cheaper than compressing it for each seat.
"""

from functools import lru_cache
from json.encoder import encode_basestring_ascii as quoted

from games.presenters.lines import Lines


@lru_cache(maxsize=32)  # The seats of one table ask for the same patch of what they share, one after another.
def patch(old: Lines, new: Lines) -> str:
    """A JSON list of new lines, and of [start, end] runs of old ones. static/js/live/patches.js applies it."""
    places = dict(zip(old, range(len(old)), strict=True))
    known = (*old, None)  # No line is None, so a run ends there without a test of its length.
    steps = []
    start = end = 0
    for line in new:
        if known[end] == line:
            end += 1
            continue
        if start < end:
            steps.append(f"[{start},{end}]")
        if line in places:
            start = places[line]
            end = start + 1
        else:
            steps.append(quoted(line))
            start = end
    if start < end:
        steps.append(f"[{start},{end}]")
    return f"[{','.join(steps)}]"
