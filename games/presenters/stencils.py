"""Templates for what changes on every move, rendered once and then only filled in.

Django takes milliseconds over a table, and a move needs one for each seat. So a template in `templates/stencils/` is
rendered once for each language and combination of `facts`, with markers where its `blanks` go.
"""

import html
import re
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple, cast

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from games.presenters import _blanks
from games.presenters._markup import line_by_line
from games.presenters.lines import Lines

_Facts = tuple[tuple[str, Hashable], ...]
_MARKER = re.compile(r"\0(\w+)\0")


class _Cut(NamedTuple):
    lines: Lines
    patterns: list[tuple[int, str]]  # The lines with blanks in them, by number.
    gaps: list[tuple[int, str]]  # The lines that give way to other Lines, last first.


class Stencils(NamedTuple):
    language: str

    def __call__(self, template: str, blanks: Mapping[str, object] | None = None, /, **facts: Hashable) -> Lines:
        """The template may branch on `facts`, which should take few values. It may only print `blanks`.

        A blank takes Lines, or any other value, which is escaped unless it is safe. Raises TemplateSyntaxError if
        the template tests, filters or looks into a blank.
        """
        if not blanks:
            return _cut(template, self.language, (), (), tuple(facts.items())).lines
        values = {
            name: value if type(value) in (int, SafeString) else html.escape(str(value)).replace("\n", " ")
            for name, value in blanks.items()
            if type(value) is not Lines
        }
        cut = _cut(template, self.language, tuple(blanks), tuple(values), tuple(facts.items()))
        lines = list(cut.lines)
        for number, pattern in cut.patterns:
            lines[number] = pattern % values
        for number, name in cut.gaps:
            lines[number : number + 1] = cast(Lines, blanks[name])
        return Lines(lines)


def stencils() -> Stencils:
    """In the active language."""
    return Stencils(translation.get_language() or "en")


@lru_cache(maxsize=8192)
def _cut(template: str, language: str, blanks: tuple[str, ...], inline: tuple[str, ...], facts: _Facts) -> _Cut:
    path = f"stencils/{template}.html"
    markers = {name: _blanks.Blank(path, name) for name in blanks}
    with translation.override(language):
        text: str = render_to_string(path, {**dict(facts), **markers})
    for name, blank in markers.items():
        text = blank.replace_in(text, f"\0{name}\0" if name in inline else f"\f\0{name}\0\f")
    cut = _Cut(Lines(line for piece in text.split("\f") for line in line_by_line(piece)), [], [])
    for number, line in enumerate(cut.lines):
        if (alone := _MARKER.fullmatch(line)) and alone[1] not in inline:
            cut.gaps.insert(0, (number, alone[1]))
        elif "\0" in line:
            cut.patterns.append((number, _MARKER.sub(r"%(\1)s", line.replace("%", "%%"))))
    return cut
