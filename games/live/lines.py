"""HTML a line at a time, so that a socket is sent only the lines that it has not had."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain
from json.encoder import encode_basestring_ascii as quoted

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

_BEFORE_A_TAG = re.compile(r"\n\s*(?=<\w)")
_LINE_BREAK = re.compile(r"\s*\n\s*")


class Lines(tuple[str, ...]):
    """Safe HTML, with no line break inside any line."""

    __slots__ = ()

    @property
    def html(self) -> SafeString:
        return SafeString("\n".join(self))


def lines_of(html: SafeString) -> Lines:
    return Lines(html.split("\n") if html else ())


def joined(parts: Iterable[Lines]) -> Lines:
    return Lines(chain.from_iterable(parts))


def line_by_line(html: str) -> Lines:
    """A line for each one that begins with an opening tag, so that wrapping and indenting a template costs nothing."""
    return Lines(filter(None, (_LINE_BREAK.sub(" ", line.strip()) for line in _BEFORE_A_TAG.split(html))))


def render_lines(template: str, context: Mapping[str, object]) -> Lines:
    return line_by_line(render_to_string(template, context))


@lru_cache(maxsize=32)  # The seats of one table ask for the same patch of what they share, one after another.
def patch(old: Lines, new: Lines) -> str:
    """A JSON list of new lines, and of [start, end] runs of old ones. static/live/patches.js applies it."""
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
