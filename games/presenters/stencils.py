"""Templates for what changes on every move, rendered once and then only filled in.

Django takes milliseconds over a table, and a move needs one for each seat. So a stencil's template is rendered once
for each language and combination of `facts`, with markers where its `blanks` go, and after that it is lines to fill.
"""

import html
import re
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from games.presenters.lines import Lines

_Facts = tuple[tuple[str, Hashable], ...]
_MARKER = re.compile(r"\0(\w+)\0")


class _Cut(NamedTuple):
    lines: Lines
    patterns: list[tuple[int, str]]  # The lines with blanks in them, by number.
    gaps: list[tuple[int, str]]  # The lines that are one blank and nothing else, last first.


class Stencils(NamedTuple):
    language: str

    def __call__(self, template: str, blanks: Mapping[str, object] | None = None, /, **facts: Hashable) -> Lines:
        """The template may branch on `facts`, which should take few values. It may only print `blanks`.

        A blank on a line of its own takes Lines. Any other takes a value, which is escaped unless it is safe.
        """
        cut = _cut(template, self.language, tuple(blanks or ()), tuple(facts.items()))
        if not blanks:
            return cut.lines
        lines = list(cut.lines)
        if cut.patterns:
            values = {
                name: value if type(value) in (int, SafeString) else html.escape(str(value)).replace("\n", " ")
                for name, value in blanks.items()
                if type(value) is not Lines
            }
            for number, pattern in cut.patterns:
                lines[number] = pattern % values
        for number, name in cut.gaps:
            filling = blanks[name]
            assert type(filling) is Lines, f"{name} has a line to itself in {template}"
            lines[number : number + 1] = filling
        return Lines(lines)


def stencils() -> Stencils:
    """In the active language."""
    return Stencils(translation.get_language() or "en")


@lru_cache(maxsize=8192)
def _cut(template: str, language: str, blanks: tuple[str, ...], facts: _Facts) -> _Cut:
    with translation.override(language):
        text = render_to_string(f"table/{template}.html", {**dict(facts), **{name: f"\0{name}\0" for name in blanks}})
    cut = _Cut(Lines(filter(None, map(str.strip, text.split("\n")))), [], [])
    for number, line in enumerate(cut.lines):
        if alone := _MARKER.fullmatch(line):
            cut.gaps.insert(0, (number, alone[1]))
        elif "\0" in line:
            cut.patterns.append((number, _MARKER.sub(r"%(\1)s", line.replace("%", "%%"))))
    return cut
